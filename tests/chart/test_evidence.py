import pytest
import pytest_asyncio

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_ADMIN, ROLE_ATTORNEY, ROLE_PARALEGAL
from proofchart.v1.chart_pb2 import ASSESSMENT_STATE_OUTDATED
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
)
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.source_pb2 import ListPassagesRequest
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS
from tests.chart.steps import (
    DENIAL,
    PAYMENT,
    cite,
    describe,
    edit,
    judge,
    list_charts,
    on_shared_server,
    promised,
    reselect,
    statuses,
    sync,
    update_case,
)
from tests.support.office import CONTRACT, PROMISE, claim, refused

pytestmark = on_shared_server

REFUSAL = "Northmill did not accept the revised delivery schedule.\n"


@pytest_asyncio.fixture(loop_scope="module", autouse=True)
async def contract(office):
    await office.upload("contract.txt", CONTRACT)


async def test_each_status_follows_from_the_approved_evidence(office):
    await office.upload("letter.txt", DENIAL)
    against = [("letter.txt", DENIAL)]
    chart = await office.create(
        claim("Nothing"),
        claim("Only against", contradicts=against),
        promised(contradicts=against),
        promised(gaps=["No signed copy"]),
        promised(),
    )
    settled = ["unsupported", "contradicted", "disputed", "partial"]
    assert statuses(chart) == [*settled, "pending"]
    assessed = await office.assess()
    assert statuses(assessed) == [*settled, "supported"]
    assert (assessed.revision, assessed.etag) == (chart.revision, chart.etag)


async def test_an_edit_leaves_only_its_own_claim_pending(office):
    await office.create(promised(), promised())
    await office.assess()
    chart = await edit(office, cite("contract.txt", quote=PAYMENT))
    assert statuses(chart) == statuses(await office.read()) == ["pending", "supported"]
    assert chart.assessment.state == ASSESSMENT_STATE_OUTDATED
    assert not any(item.acceptable or item.strength_score for item in chart.claims[0].evidence)


async def test_evidence_is_acceptable_from_the_cases_minimum_up(office):
    await office.create(promised())
    score = (await office.assess()).claims[0].evidence[0].strength_score
    await update_case(office, policy={"minimum_score": score + 0.1})
    assert statuses(await office.read()) == ["pending"]
    assert statuses(await office.assess()) == ["partial"]
    await update_case(office, policy={"minimum_score": score})
    assert statuses(await office.assess()) == ["supported"]


@pytest.mark.parametrize(
    ("quality", "status"), [(0, "partial"), (39, "partial"), (40, "supported")]
)
async def test_a_source_of_low_quality_gives_no_acceptable_evidence(office, quality, status):
    await describe(office, "contract.txt", quality_score=quality)
    await office.create(promised())
    assert statuses(await office.assess()) == [status]


async def test_rejected_evidence_counts_for_nothing(office):
    await office.create(promised())
    await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    chart = await office.assess()
    assert statuses(chart) == ["unsupported"]
    assert not chart.claims[0].evidence[0].acceptable


async def test_the_sources_words_are_stored_not_the_clients(office):
    await office.upload("memo.txt", "She wrote that Northmill’s yard\nwas closed – all week.\n")
    typed = "Northmill's  yard was closed - all week"
    [item] = (
        (await office.create(claim("Closed", supports=[("memo.txt", typed)]))).claims[0].evidence
    )
    request = ListPassagesRequest(case_id=office.case_id, source="memo.txt")
    [passage] = (await office.client.sources.ListPassages(request)).passages
    assert item.quote == passage.text[item.start : item.end]
    assert item.quote.split() == ["Northmill’s", "yard", "was", "closed", "–", "all", "week"]


async def test_words_left_out_of_a_typed_quote_are_stored_too(office):
    typed = "Northmill shall deliver 400 steel beams . . . by March 3, 2025."
    chart = await office.create(claim("Promised", supports=[("contract.txt", typed)]))
    assert chart.claims[0].evidence[0].quote == PROMISE


async def test_one_misquote_saves_nothing_and_is_located(office):
    wrong = claim("Payment", supports=[("contract.txt", PAYMENT.replace("30", "13"))])
    with refused(Reason.QUOTE_NOT_VERIFIED, "contract.txt") as caught:
        await office.create(promised(), wrong)
    assert caught.value.field == "chart.claims[1].supports[0].quote"
    assert not await list_charts(office)


async def test_a_passage_can_be_narrowed_to_an_excerpt(office):
    await office.create(claim("Promised"))
    chart = await edit(office, cite("contract.txt", passage=1, source_version=1))
    whole = chart.claims[0].evidence[0]
    start = CONTRACT.index("400 steel beams")
    chart = await edit(office, reselect("e1", source_version=1, start=start, end=start + 15))
    [narrow] = chart.claims[0].evidence
    assert PROMISE in whole.quote
    assert (narrow.id, narrow.quote, narrow.passage) == ("e1", "400 steel beams", 1)
    assert narrow.fingerprint != whole.fingerprint


async def test_spans_count_code_points_after_an_emoji(office):
    text = "Thanks 👍🏽 and 𝒜 too. The beams arrived late.\n"
    await office.upload("chat.txt", text)
    await office.create(claim("Late", contradicts=[("chat.txt", "The beams arrived")]))
    start = text.index("The beams")
    chart = await edit(office, cite("chat.txt", source_version=1, start=start, end=start + 17))
    assert [(item.start, item.quote) for item in chart.claims[0].evidence] == [
        (start, "The beams arrived")
    ] * 2


async def test_a_fingerprint_binds_the_version_and_details_of_the_same_words(office):
    chart = await office.create(promised(), promised())
    first, same = (each.evidence[0].fingerprint for each in chart.claims)
    assert first == same
    assert len(bytes.fromhex(first)) == 32
    await describe(office, "contract.txt", title="Supply contract", url="https://example.com/c")
    item = (await edit(office, reselect("e1", quote=PROMISE))).claims[0].evidence[0]
    assert item.fingerprint != first
    assert (item.source_title, item.source_version) == ("Supply contract", 2)
    assert item.source_details.url == "https://example.com/c"


async def test_an_excerpt_that_drops_a_negation_waits_for_a_person_to_confirm_it(office):
    await office.upload("order.txt", REFUSAL)
    await office.create(claim("Agreed", supports=[("order.txt", "accept the revised delivery")]))
    chart = await office.assess()
    [item] = chart.claims[0].evidence
    assert item.cautions
    assert (item.verified, item.acceptable, statuses(chart)) == (False, False, ["partial"])
    assert (await edit(office, judge("e1", EVIDENCE_STATE_APPROVED))).revision == 1
    await edit(office, judge("e1", EVIDENCE_STATE_APPROVED, confirm_wording=True))
    assert statuses(await office.assess()) == ["supported"]
    await edit(office, reselect("e1", quote="accept the revised delivery schedule"))
    assert statuses(await office.assess()) == ["partial"]


async def test_confirming_fair_wording_ahead_of_time_confirms_nothing(office):
    await office.create(promised())
    chart = await edit(office, judge("e1", EVIDENCE_STATE_APPROVED, confirm_wording=True))
    assert not chart.claims[0].evidence[0].wording_confirmed


@pytest.mark.parametrize(
    ("selection", "reason"),
    [
        ({}, Reason.INVALID_FIELD),
        ({"quote": "beams", "passage": 1}, Reason.INVALID_FIELD),
        ({"start": 0, "end": 9}, Reason.INVALID_FIELD),
        ({"start": 0, "end": 9, "source_version": 2}, Reason.CONFLICT),
        ({"start": 0, "end": 5, "source_version": 1}, Reason.INVALID_FIELD),
        ({"start": 9, "end": 10, "source_version": 1}, Reason.INVALID_FIELD),
        ({"start": -1, "end": 9, "source_version": 1}, Reason.INVALID_FIELD),
        ({"start": 9, "end": 0, "source_version": 1}, Reason.INVALID_FIELD),
        ({"start": 0, "end": 2**31 - 1, "source_version": 1}, Reason.INVALID_FIELD),
        ({"passage": -1, "source_version": 1}, Reason.INVALID_FIELD),
        ({"quote": "..."}, Reason.QUOTE_NOT_VERIFIED),
        ({"quote": "\0"}, Reason.QUOTE_NOT_VERIFIED),
        ({"quote": "beams", "note": "n" * 4001}, Reason.INVALID_FIELD),
    ],
)
async def test_a_bad_selection_is_refused_with_its_field(office, selection, reason):
    await office.create(claim("Promised"))
    with refused(reason, r"^edits\[0\]\.add_evidence\.selection"):
        await edit(office, cite("contract.txt", **selection))


async def test_an_agents_evidence_counts_only_once_a_person_approves_it(office):
    agent = await office.colleague("bot", ROLE_ATTORNEY, agent=True)
    await agent.create(promised())
    chart = await office.assess()
    [item] = chart.claims[0].evidence
    assert statuses(chart) == ["unsupported"]
    assert (item.state, item.added_by, item.judged_by) == (EVIDENCE_STATE_PROPOSED, "bot", "")
    await edit(office, judge("e1", EVIDENCE_STATE_APPROVED))
    chart = await office.assess()
    assert (statuses(chart), chart.claims[0].evidence[0].judged_by) == (["supported"], "ada")


async def test_a_person_citing_what_an_agent_proposed_approves_it(office):
    agent = await office.colleague("bot", ROLE_PARALEGAL, agent=True)
    await office.create(promised())
    await edit(agent, cite("contract.txt", stance=STANCE_CONTRADICTS, quote=PAYMENT))
    chart = await edit(
        office, cite("contract.txt", stance=STANCE_CONTRADICTS, quote=PAYMENT, note="Read it")
    )
    assert statuses(chart) == ["disputed"]
    assert [item.note for item in chart.claims[0].evidence] == ["", "Read it"]


async def test_an_agent_cannot_bring_back_rejected_evidence(office):
    agent = await office.colleague("bot", ROLE_PARALEGAL, agent=True)
    await office.create(promised())
    rejected = await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    assert await edit(agent, cite("contract.txt", quote=PROMISE)) == rejected


async def test_an_agent_cannot_clear_a_blocker_by_any_route(office):
    agent = await office.colleague("bot", ROLE_ADMIN, agent=True)
    against = [("contract.txt", PAYMENT)]
    before = await office.create(promised(contradicts=against, gaps=["No note"]))
    for edits in (
        [judge("e2", EVIDENCE_STATE_REJECTED)],
        [judge("e1", EVIDENCE_STATE_APPROVED, confirm_wording=True)],
        [reselect("e2", quote="steel beams")],
        [Edit(remove_evidence={"evidence_id": "e2"})],
        [
            Edit(remove_evidence={"evidence_id": "e2"}),
            cite("contract.txt", stance=STANCE_CONTRADICTS, quote=PAYMENT),
        ],
        [Edit(remove_gap={"gap_id": "g1"})],
        [Edit(remove_claim={"claim_id": "c1"}), Edit(add_claim={"claim": promised()})],
        [Edit(update_claim={"claim_id": "c1", "text": "Something else"})],
    ):
        with refused(Reason.PERSON_REQUIRED):
            await edit(agent, *edits)
    for claims in ([], [promised(gaps=["No note"])], [promised(contradicts=against)]):
        with refused(Reason.PERSON_REQUIRED):
            await sync(agent, *claims, overwrite=True)
    assert await office.read() == before


async def test_an_agent_cannot_clear_contrary_evidence_by_replacing_its_source(office):
    agent = await office.colleague("bot", ROLE_PARALEGAL, agent=True)
    await office.upload("letter.txt", DENIAL)
    await office.create(promised(contradicts=[("letter.txt", DENIAL)]))
    await agent.upload("letter.txt", "Nothing to see.")
    assert statuses(await office.assess()) == ["disputed"]
