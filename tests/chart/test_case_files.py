import pytest
import pytest_asyncio

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.chart_pb2 import REVIEW_STATE_CURRENT
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_REJECTED
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.source_pb2 import UPLOAD_OUTCOME_UNCHANGED
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS
from tests.chart.steps import (
    PAYMENT,
    cite,
    delete_chart,
    describe,
    download,
    edit,
    gap,
    judge,
    on_shared_server,
    promised,
    remove,
    reselect,
    retitle,
    statuses,
    sync,
)
from tests.support.office import CONTRACT, PROMISE, claim, refused

pytestmark = on_shared_server

LISTED = {"case_file": "case.yaml"}


@pytest_asyncio.fixture(loop_scope="module", autouse=True)
async def loaded(office):
    await office.upload("contract.txt", CONTRACT, **LISTED)
    assert (await sync(office, promised())).saved


async def test_loading_the_same_definition_again_keeps_the_review(office):
    reviewed = await office.review()
    for overwrite in (False, True):
        again = await sync(office, promised(), overwrite=overwrite)
        assert (again.saved, again.chart) == (False, reviewed)


async def test_a_changed_definition_keeps_ids_and_judgments(office):
    await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    reworded = claim("Northmill gave its word", supports=[("contract.txt", PROMISE)])
    chart = (await sync(office, claim("New"), reworded)).chart
    assert [each.id for each in chart.claims] == ["c2", "c1"]
    assert chart.claims[1].evidence[0].state == EVIDENCE_STATE_REJECTED


@pytest.mark.parametrize(
    "step",
    [
        gap(),
        retitle("Mine"),
        cite("contract.txt", quote=PAYMENT),
        reselect("e1", quote="400 steel beams"),
        Edit(remove_evidence={"evidence_id": "e1"}),
        Edit(update_claim={"claim_id": "c1", "analysis": "My reasoning"}),
    ],
    ids=lambda step: step.WhichOneof("step"),
)
async def test_a_definition_never_silently_undoes_an_edit_made_elsewhere(office, step):
    edited = await edit(await office.colleague("pat", ROLE_PARALEGAL), step)
    assert (await sync(office, promised())).chart == edited
    with refused(Reason.CONFLICT, "pat"):
        await sync(office, promised(), claim("New"))
    assert await office.read() == edited
    assert (await sync(office, promised(), claim("New"), overwrite=True)).saved


async def test_a_definition_that_takes_an_edit_in_is_in_charge_again(office):
    await edit(office, gap("No note"))
    assert not (await sync(office, promised(gaps=["No note"]))).saved
    assert (await sync(office, promised())).saved


async def test_listing_what_an_agent_proposed_approves_it(office):
    agent = await office.colleague("bot", ROLE_PARALEGAL, agent=True)
    await edit(agent, cite("contract.txt", stance=STANCE_CONTRADICTS, quote=PAYMENT))
    listed = await sync(office, promised(contradicts=[("contract.txt", PAYMENT)]))
    assert statuses(listed.chart) == ["disputed"]


async def test_a_definition_does_not_replace_a_chart_made_by_hand_or_undo_a_deletion(office):
    await delete_chart(office)
    with refused(Reason.CONFLICT, "deleted"):
        await sync(office, promised())
    await office.create(claim("By hand"))
    with refused(Reason.CONFLICT, "ada"):
        await sync(office, promised())


async def test_loading_never_re_anchors_stale_evidence(office):
    await office.upload("contract.txt", CONTRACT + "\nSigned.\n", **LISTED)
    chart = (await sync(office, promised(), claim("New"), overwrite=True)).chart
    assert chart.claims[0].evidence[0].stale
    await edit(office, reselect("e1", quote=PROMISE))
    assert not (await sync(office, promised())).chart.claims[0].evidence[0].stale


async def test_a_case_files_upload_never_silently_replaces_one_made_elsewhere(office):
    await office.upload("contract.txt", "By hand.")
    unchanged = await office.upload("contract.txt", CONTRACT, **LISTED)
    assert unchanged.outcome == UPLOAD_OUTCOME_UNCHANGED
    with refused(Reason.CONFLICT, "outside case.yaml"):
        await office.upload("contract.txt", "From the file.", **LISTED)
    with refused(Reason.CONFLICT, "outside case.yaml"):
        await remove(office, "contract.txt", version=2, **LISTED)
    assert await download(office, "contract.txt") == b"By hand."
    await office.upload("contract.txt", "From the file.", overwrite=True, **LISTED)
    assert await download(office, "contract.txt") == b"From the file."


async def test_a_case_file_does_not_undo_details_or_a_removal(office):
    await describe(office, "contract.txt", type="draft")
    assert (await office.upload("contract.txt", CONTRACT, **LISTED)).source.type == "draft"
    await remove(office, "contract.txt", version=2)
    assert (await office.upload("contract.txt", CONTRACT, **LISTED)).source.removed


async def test_a_source_that_its_case_file_dropped_comes_back_when_listed_again(office):
    await remove(office, "contract.txt", **LISTED)
    source = (await office.upload("contract.txt", CONTRACT, **LISTED)).source
    assert (source.removed, source.version) == (False, 3)


async def test_listing_what_the_chart_already_cites_keeps_the_review_and_ties_the_entry(office):
    await edit(office, cite("contract.txt", quote=PAYMENT))
    await office.review()
    both = claim(promised().text, supports=[("contract.txt", each) for each in (PROMISE, PAYMENT)])
    listed = await sync(office, both)
    assert (listed.saved, listed.chart.review.state) == (False, REVIEW_STATE_CURRENT)
    assert statuses(listed.chart) == ["supported"]
    assert listed.chart == await office.read()
    await office.upload("contract.txt", CONTRACT + "\nSigned.\n", **LISTED)
    chart = (await sync(office, both, claim("New"))).chart
    assert [item.stale for item in chart.claims[0].evidence] == [True, True]
