import asyncio

import pytest_asyncio
import sqlalchemy

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.chart_pb2 import REVIEW_STATE_NONE, Chart, CreateChartRequest, EditChartRequest
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_APPROVED, EVIDENCE_STATE_PROPOSED
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.event_pb2 import EVENT_KIND_CHART_SAVED
from tests.chart.steps import (
    PAYMENT,
    activity,
    cite,
    delete_chart,
    edit,
    gap,
    judge,
    on_shared_server,
    promised,
    remove,
    reselect,
    retitle,
    search,
    update_case,
)
from tests.support.office import CONTRACT, PROMISE, claim, draft, refused

pytestmark = on_shared_server


@pytest_asyncio.fixture(loop_scope="module", autouse=True)
async def chart(office):
    return await office.reviewed_chart()


def retitling(chart, title, **fields):
    return EditChartRequest(
        case_id=chart.case_id, chart_id=chart.id, etag=chart.etag, edits=[retitle(title)], **fields
    )


async def test_a_save_raises_the_revision_by_one_and_clears_the_review(office, chart):
    saved = await edit(office, gap(), retitle("Breach"))
    assert (saved.revision, saved.review.state) == (chart.revision + 1, REVIEW_STATE_NONE)
    assert saved == await office.read()
    [event, *_] = await activity(office)
    assert (event.kind, event.actor, event.chart_revision) == (EVENT_KIND_CHART_SAVED, "ada", 2)
    assert event.claim_ids == ["c1"]


async def test_a_save_that_changes_nothing_is_no_save(office, chart):
    log = await activity(office)
    for edits in (
        [],
        [retitle(f" {chart.title}\n")],
        [retitle("Other"), retitle(chart.title)],
        [cite("contract.txt", quote=PROMISE)],
        [reselect("e1", quote=PROMISE)],
        [judge("e1", EVIDENCE_STATE_APPROVED)],
        [Edit(move_claim={"claim_id": "c1", "position": 1})],
        [gap(), Edit(remove_gap={"gap_id": "g1"})],
    ):
        assert await edit(office, *edits) == chart
    assert await activity(office) == log


async def test_claims_can_be_added_moved_reworded_and_removed_and_no_id_returns(office):
    add = Edit(add_claim={"claim": claim("Second", section="Damages")})
    await edit(office, add, add, Edit(move_claim={"claim_id": "C3", "position": 1}))
    await edit(
        office,
        Edit(remove_claim={"claim_id": "c2"}),
        Edit(update_claim={"claim_id": "c3", "section": "", "analysis": "Why"}),
        add,
    )
    assert [(each.id, each.section, each.analysis) for each in (await office.read()).claims] == [
        ("c3", "", "Why"),
        ("c1", "", ""),
        ("c4", "Damages", ""),
    ]


async def test_one_bad_step_undoes_the_whole_edit(office, chart):
    for step, reason in (
        (Edit(), Reason.INVALID_FIELD),
        (gap(" "), Reason.INVALID_FIELD),
        (gap(claim_id="c9"), Reason.NOT_FOUND),
        (judge("e9", EVIDENCE_STATE_APPROVED), Reason.NOT_FOUND),
        (judge("e1", EVIDENCE_STATE_PROPOSED), Reason.INVALID_FIELD),
        (cite("contract.txt", stance=77, quote=PAYMENT), Reason.INVALID_FIELD),
        (cite("", quote=PAYMENT), Reason.INVALID_FIELD),
        (cite("other.txt", quote=PAYMENT), Reason.NOT_FOUND),
        (Edit(add_claim={}), Reason.INVALID_FIELD),
        (Edit(update_claim={"claim_id": "c1", "text": ""}), Reason.INVALID_FIELD),
        (Edit(move_claim={"claim_id": "c1", "position": 2}), Reason.INVALID_FIELD),
        (Edit(remove_gap={"gap_id": "g9"}), Reason.NOT_FOUND),
    ):
        with refused(reason, r"^edits\[1\]"):
            await edit(office, retitle("Other"), step)
    assert await office.read() == chart


async def test_of_twenty_simultaneous_saves_on_one_etag_exactly_one_wins(office, chart):
    saves = (office.client.edit(chart, gap(f"Gap {number}")) for number in range(20))
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    [winner] = [each for each in outcomes if isinstance(each, Chart)]
    assert [each.reason for each in outcomes if each is not winner] == [Reason.CONFLICT] * 19
    assert await office.read() == winner
    assert (winner.revision, len(winner.claims[0].gaps)) == (2, 1)


async def test_an_etag_is_required_and_ends_with_a_cited_source(office, chart):
    with refused(Reason.INVALID_FIELD, "etag"):
        await office.client.edit(Chart(case_id=chart.case_id, id=chart.id), gap())
    await office.upload("contract.txt", CONTRACT + "\nSigned.")
    with refused(Reason.CONFLICT):
        await office.client.edit(chart, gap())


async def test_a_deleted_charts_etag_and_review_do_not_pass_to_its_namesake(office, chart):
    with refused(Reason.ALREADY_EXISTS):
        await office.create(chart_id="BREACH")
    await delete_chart(office)
    with refused(Reason.NOT_FOUND):
        await office.read()
    assert (await office.create(promised())).review.state == REVIEW_STATE_NONE
    with refused(Reason.CONFLICT):
        await office.client.edit(chart, gap())


async def test_a_chart_save_and_a_case_update_leave_each_other_alone(office, chart):
    old = await update_case(office)
    await update_case(office, description="Steel")
    await office.client.edit(chart, gap())
    with refused(Reason.CONFLICT):
        await update_case(office, etag=old.etag, description="Iron")
    assert (await update_case(office, name="Renamed")).description == "Steel"


async def test_a_request_sent_again_does_nothing_more(office, chart):
    charts, request = office.client.charts, retitling(chart, "Once", request_id="r1")
    first, second = await asyncio.gather(charts.EditChart(request), charts.EditChart(request))
    assert first == second
    later = await edit(office, retitle("Later"))
    assert (await charts.EditChart(request)).chart == later
    with refused(Reason.INVALID_FIELD, "request_id"):
        await charts.EditChart(retitling(later, "Different", request_id="r1"))
    create = CreateChartRequest(case_id=chart.case_id, chart=draft(chart_id="b"), request_id="r2")
    assert await charts.CreateChart(create) == await charts.CreateChart(create)


async def test_request_ids_belong_to_their_sender(office, chart):
    other = await office.colleague("pat", ROLE_PARALEGAL)
    mine = await office.client.charts.EditChart(retitling(chart, "Mine", request_id="1"))
    theirs = await other.client.charts.EditChart(retitling(mine.chart, "Theirs", request_id="1"))
    assert theirs.chart.title == "Theirs"


async def test_a_change_whose_activity_cannot_be_recorded_is_not_made(server, office, chart):
    async def alter(statement):
        async with server.store.database.writing() as tx:
            await tx.run(sqlalchemy.text(statement))

    await alter("CREATE TRIGGER no_room BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, ''); END")
    try:
        for change in (
            edit(office, gap()),
            office.review(),
            delete_chart(office),
            office.upload("contract.txt", "Void."),
            remove(office, "contract.txt"),
            update_case(office, policy={"minimum_score": 99}),
        ):
            with refused(Reason.INTERNAL):
                await change
    finally:
        await alter("DROP TRIGGER no_room")
    assert await office.read() == chart
    assert await search(office, "beams")


async def test_calls_cancelled_part_way_leave_whole_saves_and_a_usable_store(office):
    for number in range(40):
        chart = await office.read()
        call = asyncio.ensure_future(office.client.edit(chart, gap(f"Gap {number}")))
        await asyncio.wait([call], timeout=number / 3000)
        call.cancel()
        await asyncio.gather(call, return_exceptions=True)
    await office.create(chart_id="after")
    chart = await office.read()
    saves = [
        e for e in await activity(office, chart_id="breach") if e.kind == EVENT_KIND_CHART_SAVED
    ]
    assert chart.revision == len(saves) == len(chart.claims[0].gaps) + 1


async def test_a_writer_cancelled_inside_its_transaction_is_rolled_back(server, office, chart):
    written = asyncio.Event()

    async def write():
        async with server.store.database.writing() as tx:
            await tx.run(sqlalchemy.text("UPDATE charts SET deleted = 1"))
            written.set()
            await asyncio.Future()

    writer = asyncio.create_task(write())
    await written.wait()
    assert await office.read() == chart
    writer.cancel()
    assert (await edit(office, gap())).revision == 2
