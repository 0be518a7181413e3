import math

import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.settings.limits import Limits
from proofchart.v1 import deliberation_pb2 as pb
from tests.deliberation.records import CLAUSE, PROMISED, against, item
from tests.deliberation.served import served_court

LIMIT = 100
CONTRACT = item(CLAUSE, "contract")
PATH = {"type": pb.PATH_TYPE_LITERAL, "base_score": 1}
CRITIQUE = {"id": "c1", "target": pb.PATH_TYPE_LITERAL, "severity": 0.5, "content": "Unsigned"}
DEFENSE = {"response_to": "c1", "defense": "It is signed", "evidence": "Page 9", "strength": 0.5}


@pytest.fixture
async def court():
    async with served_court(Limits(max_arguments=LIMIT)) as stub:
        yield stub


def request(**fields):
    return pb.DeliberateRequest(**{"question": PROMISED, "evidence": [CONTRACT]} | fields)


async def test_a_claim_is_judged_from_its_record(court):
    response = await court.Deliberate(request())

    assert response.best_path == pb.PATH_TYPE_LITERAL
    assert response.paths[0].solidity_score == CONTRACT.merit


async def test_the_stream_gives_each_turn_in_order_and_then_the_whole_result(court):
    asked = request(critiques=[CRITIQUE], defenses=[DEFENSE])

    stream = court.StreamDeliberation(pb.StreamDeliberationRequest(request=asked))
    *turns, last = [event async for event in stream]

    assert last.result == await court.Deliberate(asked)
    assert [event.turn for event in turns] == list(last.result.exchange)


async def test_a_defense_whose_critique_is_gone_can_be_left_unheard(court):
    response = await court.Deliberate(request(defenses=[DEFENSE], skip_unmatched_defenses=True))

    assert response == await court.Deliberate(request())


async def test_a_model_is_refused_when_none_is_configured(court):
    with pytest.raises(ProofchartError, match="PROOFCHART_LLM_URL") as refusal:
        await court.Deliberate(request(config={"agents": pb.AGENTS_LLM}))

    assert refusal.value.reason == Reason.MODEL_NOT_CONFIGURED


async def test_a_large_batch_is_answered_in_order(court):
    merits = [step / LIMIT for step in range(LIMIT)]
    requests = [request(evidence=[item(CLAUSE, merit=merit)]) for merit in merits]

    batch = await court.BatchDeliberate(pb.BatchDeliberateRequest(requests=requests))

    assert [response.paths[0].base_score for response in batch.responses] == merits


async def test_a_refusal_in_a_batch_names_the_request(court):
    with pytest.raises(ProofchartError) as refusal:
        await court.BatchDeliberate(
            pb.BatchDeliberateRequest(requests=[request(), request(question=" ")])
        )

    assert refusal.value.field == "requests[1].question"


@pytest.mark.parametrize(
    ("fields", "field", "named"),
    [
        ({"critiques": [CRITIQUE | {"severity": 85}]}, "critiques[0].severity", "85"),
        ({"critiques": [CRITIQUE | {"severity": math.nan}]}, "critiques[0].severity", "nan"),
        ({"critiques": [CRITIQUE | {"severity": None}]}, "critiques[0].severity", "required"),
        ({"critiques": [CRITIQUE | {"target": 9}]}, "critiques[0].target", "9"),
        ({"critiques": [CRITIQUE | {"id": "builtin:x"}]}, "critiques[0].id", "builtin:x"),
        ({"critiques": [CRITIQUE, CRITIQUE]}, "critiques[1].id", "c1"),
        ({"critiques": [CRITIQUE | {"item_ids": ["e9"]}]}, "critiques[0].item_ids[0]", "e9"),
        (
            {"paths": [PATH], "critiques": [CRITIQUE | {"target": pb.PATH_TYPE_PROCEDURAL}]},
            "critiques[0].target",
            "procedural",
        ),
        ({"defenses": [DEFENSE | {"response_to": "c404"}]}, "defenses[0].response_to", "c404"),
        ({"defenses": [DEFENSE | {"strength": -1}]}, "defenses[0].strength", "-1"),
        ({"defenses": [DEFENSE | {"strength": None}]}, "defenses[0].strength", "required"),
        ({"paths": [PATH, PATH]}, "paths[1].type", "literal"),
        ({"paths": [{}]}, "paths[0].type", "missing"),
        ({"paths": [PATH | {"base_score": math.inf}]}, "paths[0].base_score", "inf"),
        (
            {"evidence": [against("No")], "paths": [PATH | {"item_ids": ["contrary"]}]},
            "paths[0].item_ids[0]",
            "contradicts",
        ),
        ({"evidence": [CONTRACT, CONTRACT]}, "evidence[1].id", "contract"),
        ({"evidence": [item(CLAUSE, merit=75)]}, "evidence[0].merit", "75"),
        ({"evidence": [item(CLAUSE, stance=0)]}, "evidence[0].stance", "missing"),
        ({"config": {"min_solidity": 60}}, "config.min_solidity", "60"),
        ({"config": {"max_critiques": 0}}, "config.max_critiques", "0"),
        ({"leads": [{"text": "Late"}]}, "leads[0].source", "required"),
        ({"leads": [{"source": "a.txt", "start": -4}]}, "leads[0].start", "-4"),
        ({"config": {"agents": 7}}, "config.agents", "7"),
    ],
)
async def test_bad_input_is_refused_by_field_and_value(court, fields, field, named):
    with pytest.raises(ProofchartError) as refusal:
        await court.Deliberate(request(**fields))

    assert (refusal.value.reason, refusal.value.field) == (Reason.INVALID_FIELD, field)
    assert named in refusal.value.message


@pytest.mark.parametrize("field", ["evidence", "critiques", "defenses", "leads"])
async def test_too_many_arguments_are_refused_with_the_setting_to_change(court, field):
    with pytest.raises(ProofchartError, match="PROOFCHART_MAX_ARGUMENTS") as refusal:
        await court.Deliberate(request(**{field: [{}] * (LIMIT + 1)}))

    assert (refusal.value.reason, refusal.value.field) == (Reason.LIMIT_EXCEEDED, field)
