"""The all-in-one server, with its Redis working, stopped, wiped and absent."""

from dataclasses import replace

import pytest

from proofchart.events.stream import FIELD, open_stream
from proofchart.v1.case_pb2 import ListActivityRequest
from proofchart.v1.chart_pb2 import ASSESSMENT_STATE_CURRENT, REVIEW_STATE_STALE
from proofchart.v1.claim_pb2 import CLAIM_STATUS_UNSUPPORTED
from proofchart.v1.edit_pb2 import AddGap, Edit
from proofchart.v1.event_pb2 import (
    EVENT_KIND_CHART_ASSESSED,
    EVENT_KIND_REVIEW_STALE,
    EVENT_KIND_SOURCE_CHANGED,
    Event,
)
from proofchart.wiring.folder import Folder
from proofchart.wiring.roles import serve
from tests.support.office import CONTRACT, INQUIRY, PROMISE, Office, claim, next_event, until

EDITED = CONTRACT.replace("March 3", "April 3")


@pytest.fixture
def server_settings(server_settings, redis):
    """The reconciler's own clock never fires, so only an event or a rejoin can set it going."""
    return replace(server_settings, redis_url=redis.url, reconcile_seconds=3600)


async def assessed_unasked(office):
    async def probe():
        chart = await office.read()
        return chart.assessment.state == ASSESSMENT_STATE_CURRENT and chart

    return await until(probe)


async def stale_notices(office):
    activity = await office.client.cases.ListActivity(ListActivityRequest(case_id=office.case_id))
    return [event for event in activity.events if event.kind == EVENT_KIND_REVIEW_STALE]


async def test_a_changed_source_is_announced_once_and_rescored_unasked(live_office):
    await live_office.reviewed_chart()
    events = live_office.client.watch(live_office.case_id, after=0)
    await live_office.upload("contract.txt", EDITED)
    notice = await next_event(events, EVENT_KIND_REVIEW_STALE)
    assert (notice.chart_id, notice.claim_ids) == ("breach", ["c1"])
    await live_office.upload("contract.txt", CONTRACT)
    [promise] = (await assessed_unasked(live_office)).claims
    assert promise.evidence[0].factors.verification == 5
    assert len(await stale_notices(live_office)) == 1


async def test_staleness_holds_with_redis_stopped_and_scores_catch_up_once_it_is_back(
    live_office, redis
):
    await live_office.reviewed_chart()
    await redis.stop()
    await live_office.upload("contract.txt", EDITED)
    chart = await live_office.read()
    assert chart.review.state == REVIEW_STATE_STALE
    assert chart.claims[0].status == CLAIM_STATUS_UNSUPPORTED
    await redis.start()
    assert (await assessed_unasked(live_office)).claims[0].evidence[0].factors.verification == 5
    await until(lambda: stale_notices(live_office))


async def test_the_stream_carries_ids_and_no_text(stack, redis, live_office):
    stream = await stack.enter_async_context(open_stream(redis.url, "proofchart"))
    await stream.redis.xgroup_create(stream.name, "outsider", "0", mkstream=True)
    await live_office.reviewed_chart()
    source = (await live_office.upload("contract.txt", EDITED)).source

    async def all_three():
        entries = await stream.redis.xrange(stream.name)
        return len(entries) >= 3 and [fields[FIELD] for _, fields in entries]

    entries = await until(all_three)
    change = Event.FromString(entries[-1])
    assert (change.kind, change.source_id) == (EVENT_KIND_SOURCE_CHANGED, source.id)
    assert not any(word in entry for entry in entries for word in (b"Northmill", b"contract"))


async def test_only_the_edited_claim_is_assessed_again(live_office):
    await live_office.upload("contract.txt", CONTRACT)
    await live_office.create(claim("Promised", supports=[("contract.txt", PROMISE)]), claim("Paid"))
    chart = await assessed_unasked(live_office)
    events = live_office.client.watch(live_office.case_id, after=0)
    assert (await next_event(events, EVENT_KIND_CHART_ASSESSED)).claim_ids == ["c1", "c2"]
    await live_office.client.edit(chart, Edit(add_gap=AddGap(claim_id="c2", text="No receipt")))
    again = await next_event(events, EVENT_KIND_CHART_ASSESSED)
    assert (again.chart_revision, again.claim_ids) == (2, ["c2"])


async def test_with_no_redis_at_all_each_commit_wakes_the_reconciler(
    stack, server_settings, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    settings = replace(server_settings, redis_url="")
    running = await stack.enter_async_context(serve("all", settings, data=tmp_path))
    assert "no Redis" in running.events
    office = await Office.open(
        stack, running.address, Folder(tmp_path).door().owner_token, tmp_path
    )
    await office.reviewed_chart()
    await office.upload("contract.txt", EDITED)
    await assessed_unasked(office)
    await until(lambda: stale_notices(office))


async def test_an_inquirys_verdict_is_recalculated_by_events(live_office):
    await live_office.upload("contract.txt", CONTRACT)
    await live_office.create(claim("Late", supports=[("contract.txt", PROMISE)]), kind=INQUIRY)
    assert (await assessed_unasked(live_office)).verdict.fact_count == 1
    await live_office.upload("contract.txt", EDITED)
    verdict = (await assessed_unasked(live_office)).verdict
    assert (len(verdict.hypotheses), verdict.fact_count) == (1, 0)
