"""Each service in a process of its own."""

import signal

import pytest

from proofchart.client import Client
from proofchart.errors import ProofchartError, Reason
from proofchart.events.stream import open_stream
from proofchart.v1.case_pb2 import ListCasesRequest
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    ASSESSMENT_STATE_OUTDATED,
    REVIEW_STATE_CURRENT,
    REVIEW_STATE_STALE,
)
from proofchart.v1.claim_pb2 import CLAIM_STATUS_PENDING, CLAIM_STATUS_SUPPORTED
from proofchart.v1.edit_pb2 import Edit, UpdateClaim
from proofchart.v1.event_pb2 import (
    EVENT_KIND_CHART_ASSESSED,
    EVENT_KIND_CHART_REVIEWED,
    EVENT_KIND_REVIEW_STALE,
    EVENT_KIND_SOURCE_ADDED,
)
from proofchart.v1.gateway_pb2 import AssessChartRequest
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest
from tests.support.cluster import EXAMPLES, Cluster
from tests.support.office import CONTRACT, Office, next_event, refused, until


@pytest.fixture
async def cluster(stack, redis, tmp_path):
    cluster = Cluster(stack, tmp_path / "store", redis_url=redis.url, reconcile_seconds=3600)
    await cluster.start_each_role()
    return cluster


async def reword(office, text):
    step = Edit(update_claim=UpdateClaim(claim_id="c1", text=text))
    return await office.client.edit(await office.read(), step)


async def test_the_example_goes_stale_and_is_rescored_through_redis(stack, cluster, tmp_path):
    await cluster.command("assess", EXAMPLES / "quayside/case.yaml")
    gateway = cluster.addresses["gateway"]
    client = await stack.enter_async_context(Client(gateway, cluster.owner_token))
    [case] = (await client.cases.ListCases(ListCasesRequest())).cases
    office = Office(client, case.id, gateway, tmp_path, stack)
    before = await office.review()
    assert before.review.state == REVIEW_STATE_CURRENT
    events = client.watch(case.id, after=0)
    await next_event(events, EVENT_KIND_CHART_REVIEWED)

    letter = (EXAMPLES / "quayside/record/northmill_letter.html").read_text("utf-8")
    await office.upload("northmill_letter.html", letter.replace("$24,000", "$14,000"))
    review = (await office.read()).review
    assert review.state == REVIEW_STATE_STALE
    assert review.changed_sources == ["northmill_letter.html"]
    assert review.affected_claims == ["c1", "c2"]

    told = {}
    while not {EVENT_KIND_REVIEW_STALE, EVENT_KIND_CHART_ASSESSED} <= told.keys():
        event = await anext(events)
        told[event.kind] = event.claim_ids
    assert told[EVENT_KIND_REVIEW_STALE] == told[EVENT_KIND_CHART_ASSESSED] == ["c1", "c2"]
    after = await office.read()
    assert after.assessment.state == ASSESSMENT_STATE_CURRENT
    assert after.revision == before.revision
    corroboration = [chart.claims[1].evidence[0].factors.corroboration for chart in (before, after)]
    assert corroboration == [8, 0]


async def test_an_engine_that_is_down_or_slow_is_named_and_blocks_no_edit(stack, cluster, tmp_path):
    office = await Office.open(stack, cluster.addresses["gateway"], cluster.owner_token, tmp_path)
    await office.reviewed_chart()
    request = AssessChartRequest(case_id=office.case_id, chart_id="breach")

    cluster.send("deliberation", signal.SIGSTOP)
    assert (await reword(office, "Delivery was promised")).claims[0].status == CLAIM_STATUS_PENDING
    with refused(Reason.DEADLINE_EXCEEDED, "the deliberation service did not answer"):
        await office.client.gateway.AssessChart(request, timeout=2)
    cluster.send("deliberation", signal.SIGCONT)

    await cluster.end("scoring")
    chart = await reword(office, "Northmill promised the beams")
    assert chart.assessment.state == ASSESSMENT_STATE_OUTDATED
    for call in (office.assess, office.review):
        with refused(Reason.UNAVAILABLE, "the scoring service cannot be reached"):
            await call()
    with refused(Reason.UNAVAILABLE, "the scoring service"):
        await office.client.scoring.ScoreEvidence(ScoreEvidenceRequest())
    await cluster.end("extraction")
    with refused(Reason.UNAVAILABLE, "the extraction service"):
        await office.upload("notes.txt", "It rained.")

    await cluster.start("scoring")

    async def supported():
        return (await office.read()).claims[0].status == CLAIM_STATUS_SUPPORTED

    await until(supported)


async def test_the_reconciler_covers_events_that_redis_lost(stack, cluster, redis, tmp_path):
    office = await Office.open(stack, cluster.addresses["gateway"], cluster.owner_token, tmp_path)
    await office.reviewed_chart()
    stream = await stack.enter_async_context(open_stream(redis.url, "proofchart"))

    async def published(count):
        return (await stream.redis.xinfo_stream(stream.name))["entries-added"] == count

    await until(lambda: published(2))
    cluster.send("worker", signal.SIGSTOP)
    await office.upload("contract.txt", CONTRACT.replace("400", "40"))
    await until(lambda: published(3))
    await redis.stop()
    await redis.start()
    cluster.send("worker", signal.SIGCONT)

    await next_event(office.client.watch(office.case_id, after=0), EVENT_KIND_REVIEW_STALE)

    async def current():
        return (await office.read()).assessment.state == ASSESSMENT_STATE_CURRENT

    await until(current)


async def test_a_killed_server_loses_nothing_and_a_watcher_resumes(stack, tmp_path):
    cluster = Cluster(stack, tmp_path / "store")
    assert "private" in (await cluster.start("all"))["events"]
    token = (await cluster.command("token", "create", "owner"))["secret"]
    office = await Office.open(stack, cluster.addresses["all"], token, tmp_path)
    await office.reviewed_chart()
    events = office.client.watch(office.case_id, after=0)
    await next_event(events, EVENT_KIND_CHART_REVIEWED)

    await cluster.end("all")
    await cluster.start("all")

    async def reconnected():
        try:
            return await office.read()
        except ProofchartError:
            return None

    assert (await until(reconnected)).review.state == REVIEW_STATE_CURRENT
    await office.upload("notes.txt", "It rained.")
    assert (await next_event(events, EVENT_KIND_SOURCE_ADDED)).summary.startswith("added notes")
    await events.aclose()
    assert await cluster.end("all", signal.SIGTERM) == 0
