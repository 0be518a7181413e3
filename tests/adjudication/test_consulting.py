from contextlib import asynccontextmanager

import pytest

from proofchart.adjudication.servicer import AdjudicationServicer
from proofchart.adjudication.verdict import adjudicate
from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.settings.limits import Limits
from proofchart.v1 import adjudication_pb2 as pb
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from proofchart.v1.deliberation_pb2 import AGENTS_BUILTIN, AGENTS_LLM
from tests.adjudication.requests import branch, con, pro
from tests.support.scripted_model import NAME, STALL, failure, garbage, reply, scripted_model

STALLS = ("stall", "both jobs stalls the report")
STARTS = ("cron", "start at 02:00")
IDLE = ("idle", "was not busy")


def incident(agents=AGENTS_LLM):
    lock = branch(
        "Two jobs hold one lock",
        pro("Running both jobs stalls the report", 0.9, fact="stall", kind="reproduction"),
        pro("Both jobs start at 02:00", 0.7, fact="cron", approved=True),
        con("The database was not busy at 02:00", 0.1, fact="idle", addressed="They were waiting"),
        investigator="Scheduler team",
    )
    return pb.AdjudicateRequest(question="Why are reports late?", branches=[lock], agents=agents)


def draft(*supported_by, against=(), hypothesis="The jobs exhaust memory"):
    def citations(pairs):
        return [{"fact": fact, "quote": quote, "confidence": 1} for fact, quote in pairs]

    return {
        "hypothesis": hypothesis,
        "supported_by": citations(supported_by),
        "contradicted_by": citations(against),
    }


@asynccontextmanager
async def served(model):
    servicer = AdjudicationServicer(Limits(), model)
    services = [service(pb.DESCRIPTOR.services_by_name["AdjudicationService"], servicer)]
    async with (
        serving(services, service_key=None) as address,
        Connection(address, peer="adjudication") as connection,
    ):
        yield connection.stub(AdjudicationServiceStub)


async def verdict_after(*replies, **options):
    async with scripted_model(*replies) as script, served(script.model) as stub:
        return await stub.Adjudicate(incident(), **options)


async def test_a_credible_draft_lowers_the_leader_and_enters_the_tree_under_the_models_name():
    result = await verdict_after(draft(STALLS, STARTS, STARTS, against=[IDLE]))
    leader, alternative = result.hypotheses
    assert leader.confidence == pytest.approx(adjudicate(incident()).confidence - 0.1)
    assert (leader.author, alternative.author, result.model) == ("", NAME, NAME)
    assert (alternative.net, result.tokens_used) == (1.5, 100)
    assert NAME in result.alternative_causes[-1].reason
    assert NAME in result.adversarial_pass.other_explanations
    assert not result.dropped


async def test_a_draft_borrows_no_reproduction_answer_or_approval():
    alternative = (await verdict_after(draft(STALLS, STARTS, against=[IDLE]))).hypotheses[1]
    facts = [*alternative.supporting, *alternative.disconfirming]
    assert {(each.kind, each.addressed, each.approved) for each in facts} == {
        ("observation", "", False)
    }
    assert alternative.confidence == 0.69


async def test_a_draft_that_is_not_credible_is_mentioned_and_changes_no_score():
    result = await verdict_after(draft(STARTS))
    assert result.hypotheses == adjudicate(incident()).hypotheses
    assert f"(drafted by the model {NAME})" in result.adversarial_pass.other_explanations


@pytest.mark.parametrize(
    ("offered", "reason", "quote"),
    [
        (draft(STALLS, ("cron", "start at 03:00")), "not verified", "start at 03:00"),
        (draft(STALLS, ("cron", STALLS[1])), "not verified", STALLS[1]),
        (draft(STALLS, ("cron", "")), "not verified", ""),
        (draft(STALLS, against=[("idle", "database was … busy")]), "not verified", "was … busy"),
        (draft(STALLS, ("oom", "Out of memory")), "not a known fact", "Out of memory"),
        (draft(STALLS, hypothesis='The log says "out of memory"'), "quotes words", "out of memory"),
        (draft(STALLS, hypothesis="It's in 'swap', it says"), "quotes words", "swap"),
        (draft(STALLS, hypothesis="two jobs hold one lock."), "repeats", ""),
        (draft(STALLS, hypothesis="2 jobs are holding one lock"), "repeats", ""),
        (draft(STALLS, hypothesis="The report stalls running both jobs"), "repeats a finding", ""),
        (draft(STALLS, against=[STALLS]), "both for and against", ""),
        (draft(STALLS, hypothesis="Memory " * 100), "longer", ""),
        (draft(), "no fact", ""),
    ],
)
async def test_a_draft_that_does_not_verify_is_dropped_and_reported(offered, reason, quote):
    result = await verdict_after(offered)
    (dropped,) = result.dropped
    assert reason in dropped.reason
    assert dropped.quote.endswith(quote)
    assert "was dropped" in result.summary
    assert result.hypotheses == adjudicate(incident()).hypotheses


async def test_a_model_may_find_no_alternative():
    result = await verdict_after(draft(hypothesis=""))
    assert "offered no alternative" in result.summary
    assert (result.model, len(result.dropped), len(result.hypotheses)) == (NAME, 0, 1)


@pytest.mark.parametrize("replies", [[failure()], [garbage(), garbage()], [STALL]])
async def test_a_models_failure_fails_the_call(replies):
    with pytest.raises(ProofchartError, match=NAME) as raised:
        await verdict_after(*replies, timeout=3)
    assert raised.value.reason is Reason.MODEL_FAILED


async def test_asking_for_a_model_that_is_not_configured_is_refused():
    async with served(None) as stub:
        with pytest.raises(ProofchartError) as raised:
            await stub.Adjudicate(incident())
    assert raised.value.reason is Reason.MODEL_NOT_CONFIGURED


async def test_a_model_is_sent_nothing_unless_a_valid_request_asks_and_has_a_leader():
    unassessed = pb.AdjudicateRequest(branches=[branch("A hunch")], agents=AGENTS_LLM)
    async with scripted_model() as script, served(script.model) as stub:
        assert not (await stub.Adjudicate(incident(AGENTS_BUILTIN))).model
        assert not (await stub.Adjudicate(unassessed)).model
        with pytest.raises(ProofchartError, match=r"requests\[1\].agents"):
            await stub.BatchAdjudicate(
                pb.BatchAdjudicateRequest(requests=[incident(), incident(agents=9)])
            )
    assert not script.requests


async def test_the_model_sees_the_facts_and_not_who_backs_them():
    async with scripted_model(draft(STALLS)) as script, served(script.model) as stub:
        await stub.Adjudicate(incident())
    material = script.requests[0].material
    assert material["strongest_facts"] == ["stall"]
    assert [each["fact"] for each in material["facts"]] == ["stall", "cron", "idle"]
    assert "Scheduler team" not in str(script.requests[0].body)


async def test_a_batch_asks_only_for_those_who_want_it_and_shares_one_budget():
    batch = pb.BatchAdjudicateRequest(requests=[incident(), incident(AGENTS_BUILTIN), incident()])
    replies = (draft(STALLS), draft(STALLS), reply(draft(STALLS), tokens=4_900))
    async with (
        scripted_model(*replies, llm_token_budget=5_000) as script,
        served(script.model) as stub,
    ):
        verdicts = (await stub.BatchAdjudicate(batch)).responses
        assert [each.tokens_used for each in verdicts] == [100, 0, 100]
        with pytest.raises(ProofchartError, match=r"requests\[2\].*TOKEN_BUDGET"):
            await stub.BatchAdjudicate(batch)
