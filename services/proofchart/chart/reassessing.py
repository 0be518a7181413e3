"""Hands out the claims that need assessing, and takes back only results that are still true."""

from collections.abc import Sequence

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.kinds import KINDS
from proofchart.chart.rules.presenting import work_out
from proofchart.chart.storage import charts
from proofchart.chart.storage.database import Transaction
from proofchart.chart.store import Store
from proofchart.errors import invalid
from proofchart.v1.chart_pb2 import Assessment, Chart
from proofchart.v1.event_pb2 import EVENT_KIND_CHART_ASSESSED, Event
from proofchart.v1.store_pb2 import (
    ChartAssessment,
    ListOutdatedChartsRequest,
    ListOutdatedChartsResponse,
    OutdatedChart,
)


async def list_outdated(
    store: Store, request: ListOutdatedChartsRequest
) -> ListOutdatedChartsResponse:
    async with store.database.reading() as tx:
        rows, token = await charts.scan(tx, request.scope, request.page_token)
        outlines = await charts.outlines(tx, store.epoch, rows)
        outdated = await charts.with_claims(tx, [each for each in outlines if not each.assessed])
    return ListOutdatedChartsResponse(charts=map(_work_on, outdated), next_page_token=token)


def _work_on(snapshot: Snapshot) -> OutdatedChart:
    chart = snapshot.chart
    work = OutdatedChart(
        key=snapshot.key,
        basis=snapshot.basis,
        policy=snapshot.case.policy,
        chart=Chart(kind=chart.kind, title=chart.title),
    )
    for claim in chart.claims:
        if KINDS[chart.kind].is_inquiry or snapshot.result_of(claim) is None:
            work.chart.claims.append(claim)
            work_out(work.chart.claims[-1], snapshot)
    return work


async def accept(store: Store, assessments: Sequence[ChartAssessment]) -> None:
    by_key = {assessment.key: assessment for assessment in assessments}
    async with store.database.writing() as tx:
        outlines = await charts.outlines(tx, store.epoch, await charts.by_key(tx, list(by_key)))
        wanted = [
            each for each in outlines if not each.assessed and each.basis == by_key[each.key].basis
        ]
        for snapshot in await charts.with_claims(tx, wanted):
            await _save(store, tx, snapshot, by_key[snapshot.key])


async def _save(
    store: Store, tx: Transaction, snapshot: Snapshot, offered: ChartAssessment
) -> None:
    by_claim = {result.claim_id: result for result in offered.claims}
    results = []
    for claim in snapshot.chart.claims:
        if snapshot.result_of(claim) is None:
            result = by_claim.get(claim.id)
            if result is None or len(result.scores) != len(claim.evidence):
                raise invalid("assessments", f"does not score all the evidence of {claim.id}")
            result.basis.CopyFrom(snapshot.basis_of(claim))
            results.append(result)
    assessment = Assessment(basis=snapshot.basis, time=now())
    await charts.save_assessment(tx, snapshot.key, assessment)
    await charts.save_results(tx, snapshot.key, results)
    if KINDS[snapshot.chart.kind].is_inquiry:
        await charts.save_verdict(tx, snapshot.key, offered.verdict)
    event = Event(
        kind=EVENT_KIND_CHART_ASSESSED,
        summary="the chart was assessed",
        claim_ids=[result.claim_id for result in results],
    )
    await store.record_on(tx, snapshot, event)
