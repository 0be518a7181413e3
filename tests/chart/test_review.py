import random
import time

import pytest

from proofchart.errors import Reason
from proofchart.v1.chart_pb2 import (
    REVIEW_STATE_CURRENT,
    REVIEW_STATE_NONE,
    REVIEW_STATE_STALE,
    Review,
    ReviewChartRequest,
)
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_REJECTED
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.source_pb2 import UPLOAD_OUTCOME_UNCHANGED
from tests.chart.steps import (
    DENIAL,
    PAYMENT,
    describe,
    edit,
    gap,
    judge,
    list_charts,
    offers,
    on_shared_server,
    promised,
    remove,
    reselect,
    restrict,
    retitle,
    statuses,
    update_case,
)
from tests.support.office import CONTRACT, PROMISE, claim, refused

pytestmark = on_shared_server

AMENDED = CONTRACT.replace("March 3", "April 3")


def reviewing(chart, **fields):
    return ReviewChartRequest(
        case_id=chart.case_id,
        chart_id=chart.id,
        etag=chart.etag,
        acknowledge_authority=True,
        **fields,
    )


async def test_a_review_takes_its_actor_time_and_revision_from_the_server(office):
    began = time.time()
    chart = await office.reviewed_chart()
    review = chart.review
    assert (review.state, review.reviewer, review.revision) == (REVIEW_STATE_CURRENT, "ada", 1)
    assert int(began) <= review.time.seconds <= time.time()
    assert (review.authority, chart.revision) == (chart.authority, 1)
    assert statuses(chart) == ["supported"]
    assert (await list_charts(office))[0].review == review


async def test_a_review_request_that_supplies_any_other_field_is_refused(office):
    request = reviewing(await office.create(claim("Open", gaps=["No proof"])))
    request.MergeFromString(Review(reason="reviewed by someone else").SerializeToString())
    with refused(Reason.INVALID_FIELD, "come from the server"):
        await office.client.charts.ReviewChart(request)


async def test_review_needs_a_named_and_acknowledged_authority(office):
    chart = await office.create(claim("Open", gaps=["No proof"]))
    with refused(Reason.AUTHORITY_NOT_ACKNOWLEDGED, "Instruction 1.1"):
        await office.client.review(chart, acknowledge_authority=False)
    await edit(office, Edit(update_details={"authority": " "}))
    with refused(Reason.AUTHORITY_NOT_ACKNOWLEDGED):
        await office.review()


async def test_a_claim_that_is_not_supported_needs_a_gap(office):
    await office.upload("contract.txt", CONTRACT)
    against = [("contract.txt", PAYMENT)]
    await office.create(claim("A"), claim("B", contradicts=against), promised(contradicts=against))
    with refused(Reason.GAP_REQUIRED, "c1 is unsupported, c2 is contradicted, c3 is disputed"):
        await office.review()
    await edit(office, *(gap(claim_id=each) for each in ("c1", "c2", "c3")))
    assert (await office.review()).review.state == REVIEW_STATE_CURRENT


async def test_a_pending_claim_is_scored_before_it_is_reviewed(office):
    await office.upload("contract.txt", CONTRACT)
    await update_case(office, policy={"minimum_score": 99})
    await office.create(promised())
    with refused(Reason.GAP_REQUIRED, "c1 is partial"):
        await office.review()


async def test_an_empty_chart_cannot_be_reviewed(office):
    await office.create()
    with refused(Reason.GAP_REQUIRED, "no claims"):
        await office.review()


async def test_only_what_the_reviewer_read_can_be_reviewed(office):
    read = await office.reviewed_chart()
    await edit(office, gap())
    with refused(Reason.CONFLICT):
        await office.client.review(read, acknowledge_authority=True)


async def test_a_review_sent_again_does_not_cover_a_later_save(office):
    request = reviewing(await office.create(claim("Open", gaps=["No proof"])), request_id="r")
    await office.client.charts.ReviewChart(request)
    await edit(office, retitle("Later"))
    assert (await office.client.charts.ReviewChart(request)).chart.review.state == REVIEW_STATE_NONE


async def test_the_very_next_read_is_stale_and_names_the_sources_and_claims(office):
    await office.upload("contract.txt", CONTRACT)
    await office.upload("order.txt", DENIAL)
    await office.create(promised(), claim("Denied", supports=[("order.txt", DENIAL)]), promised())
    await office.review()
    await office.upload("contract.txt", AMENDED)
    chart = await office.read()
    assert chart.review.state == REVIEW_STATE_STALE
    assert chart.review.changed_sources == ["contract.txt"]
    assert chart.review.affected_claims == ["c1", "c3"]
    assert statuses(chart) == ["unsupported", "supported", "unsupported"]
    assert (await list_charts(office))[0].review == chart.review
    item = (await office.assess()).claims[0].evidence[0]
    assert (item.stale, item.verified, item.acceptable, item.quote) == (True, False, False, PROMISE)


async def test_restoring_the_old_text_does_not_revive_a_review(office):
    await office.reviewed_chart()
    await office.upload("contract.txt", AMENDED)
    await office.upload("contract.txt", CONTRACT)
    chart = await office.assess()
    assert (chart.review.state, statuses(chart)) == (REVIEW_STATE_STALE, ["unsupported"])


async def test_identical_bytes_and_uncited_sources_change_nothing(office):
    chart = await office.reviewed_chart()
    assert (await office.upload("Contract.TXT", CONTRACT)).outcome == UPLOAD_OUTCOME_UNCHANGED
    await office.upload("memo.txt", "It rained.")
    await office.upload("memo.txt", "It snowed.")
    await remove(office, "memo.txt", version=2)
    await describe(office, "contract.txt")
    await restrict(office, "contract.txt", "ada")
    await update_case(office, description="Steel", policy={"minimum_score": 40})
    assert await office.read() == chart


async def test_removing_a_cited_source_makes_the_review_stale_for_good(office):
    await office.reviewed_chart()
    await remove(office, "contract.txt")
    assert "contract.txt was removed" in (await office.read()).review.reason
    [offer] = await offers(office)
    assert not offer.HasField("anchor")
    with refused(Reason.NOT_FOUND, "removed"):
        await edit(office, reselect("e1", quote=PROMISE))
    await office.upload("contract.txt", CONTRACT)
    assert (await office.read()).review.state == REVIEW_STATE_STALE


async def test_changed_details_make_the_review_stale(office):
    await office.reviewed_chart()
    await describe(office, "contract.txt", type="draft")
    assert (await office.read()).review.changed_sources == ["contract.txt"]


async def test_a_new_policy_makes_the_review_stale_even_once_it_is_undone(office):
    await office.reviewed_chart()
    await update_case(office, policy={"scoring": {"weights": {"contract": 0.5}}})
    await update_case(office, policy={})
    review = (await office.read()).review
    assert (review.state, review.changed_sources) == (REVIEW_STATE_STALE, [])
    assert "policy" in review.reason
    assert (await office.review()).review.state == REVIEW_STATE_CURRENT


async def test_stale_evidence_blocks_review_until_it_is_reselected_or_removed(office):
    await office.upload("contract.txt", CONTRACT)
    await office.create(promised(contradicts=[("contract.txt", PAYMENT)], gaps=["No note"]))
    await office.upload("contract.txt", AMENDED)
    assert statuses(await office.read()) == ["contradicted"]
    await edit(office, judge("e2", EVIDENCE_STATE_REJECTED))
    with refused(Reason.STALE_EVIDENCE, "e1 on c1.*e2 on c1"):
        await office.review()
    await edit(
        office, reselect("e1", quote="by April 3"), Edit(remove_evidence={"evidence_id": "e2"})
    )
    assert (await office.review()).review.state == REVIEW_STATE_CURRENT


async def test_a_new_anchor_is_offered_and_applied_only_when_accepted(office):
    await office.reviewed_chart()
    await office.upload("contract.txt", CONTRACT + "\nSigned in two copies.\n")
    [offer] = await offers(office)
    assert (offer.claim_id, offer.anchor.quote, offer.source_version) == ("c1", PROMISE, 2)
    assert (await office.read()).claims[0].evidence[0].stale
    span = {"start": offer.anchor.start, "end": offer.anchor.end}
    await edit(office, reselect("e1", source_version=2, **span))
    chart = await office.assess()
    assert (statuses(chart), chart.review.state) == (["supported"], REVIEW_STATE_NONE)
    assert not await offers(office)


async def test_changed_words_get_no_anchor_but_the_nearest_are_shown(office):
    await office.reviewed_chart()
    await office.upload("contract.txt", AMENDED)
    [offer] = await offers(office)
    assert not offer.HasField("anchor")
    assert "April 3" in offer.nearest.quote


async def test_the_same_words_in_another_context_get_no_anchor(office):
    await office.reviewed_chart()
    await office.upload("contract.txt", f"It was never agreed that {PROMISE}\n")
    [offer] = await offers(office)
    assert not offer.HasField("anchor")


INSPECTION = "The pump was opened.\n\nThe seal had failed.\n\nThe pump was closed.\n\n"
ROUTINE = "".join(f"Routine entry {n}. {'All was quiet on the site. ' * 40}\n\n" for n in range(12))


async def test_an_anchor_is_never_moved_to_a_lookalike_pages_away(office):
    await office.upload("log.txt", ROUTINE + INSPECTION + ROUTINE + INSPECTION + ROUTINE)
    await office.create(claim("Defect", supports=[("log.txt", "The seal had failed.")]))
    corrected = INSPECTION.replace("had failed", "was sound")
    await office.upload("log.txt", ROUTINE + corrected + ROUTINE + INSPECTION + ROUTINE)
    [offer] = await offers(office)
    assert not offer.HasField("anchor")


async def test_where_only_details_changed_the_same_span_is_offered_among_lookalikes(office):
    await office.upload("log.txt", INSPECTION * 3)
    await office.create(claim("Defect", supports=[("log.txt", "The seal had failed.")]))
    await describe(office, "log.txt", title="Pump log")
    [offer] = await offers(office)
    assert (offer.anchor.start, offer.anchor.end) == (offer.evidence.start, offer.evidence.end)


@pytest.mark.parametrize("seed", range(4))
async def test_any_history_of_edits_uploads_and_reviews_matches_a_simple_model(office, seed):
    choose = random.Random(seed).choice
    await office.reviewed_chart()
    text, revision, stale, gaps, review = CONTRACT, 1, False, [], REVIEW_STATE_CURRENT
    for _ in range(30):
        action = choose(["upload", "reselect", "gap", "review", "assess"])
        if action == "upload":
            before, text = text, choose([CONTRACT, CONTRACT + "\nSigned.\n"])
            await office.upload("contract.txt", text)
            if text != before:
                stale = True
                review = REVIEW_STATE_NONE if review == REVIEW_STATE_NONE else REVIEW_STATE_STALE
        elif action == "reselect":
            await edit(office, reselect("e1", quote=PROMISE))
            if stale:
                revision, stale, review = revision + 1, False, REVIEW_STATE_NONE
        elif action == "gap":
            step = Edit(remove_gap={"gap_id": gaps[0].id}) if gaps else gap()
            gaps = (await edit(office, step)).claims[0].gaps
            revision, review = revision + 1, REVIEW_STATE_NONE
        elif action == "assess":
            assert statuses(await office.assess()) != ["pending"]
        elif stale:
            with refused(Reason.STALE_EVIDENCE):
                await office.review()
        else:
            await office.review()
            review = REVIEW_STATE_CURRENT
        chart = await office.read()
        [only] = chart.claims
        proved = "supported" if only.assessed else "pending"
        assert (chart.revision, chart.review.state) == (revision, review)
        assert only.evidence[0].stale == stale
        assert statuses(chart) == ["unsupported" if stale else "partial" if gaps else proved]
