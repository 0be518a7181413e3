"""Charts, their claims, and the reviews and assessments made of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from google.protobuf.message import Message
from sqlalchemy import BindParameter, Select, and_, bindparam, delete, insert, select, update

from proofchart.chart.rules.freshness import CitedSource, Snapshot
from proofchart.chart.rules.kinds import KINDS
from proofchart.chart.rules.naming import folded_id
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.rules.saving import Revision
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import (
    cases,
    charts,
    citations,
    claims,
    reviews,
    sources,
    verdicts,
)
from proofchart.chart.storage.visibility import CHART_IS_OPEN, SOURCE_IS_OPEN
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.adjudication_pb2 import AdjudicateResponse
from proofchart.v1.case_pb2 import Case
from proofchart.v1.chart_pb2 import Assessment, Chart, ListChartsRequest
from proofchart.v1.store_pb2 import ClaimAssessment, Scope, StoredChart, StoredReview

SCAN_SIZE = 25

KEY = charts.c["key"]
KEYS: BindParameter[list[int]] = bindparam("keys", expanding=True)

CHARTS = (
    select(charts, cases.c.body.label("case"), reviews.c.body.label("review"))
    .select_from(charts.join(cases))
    .outerjoin(reviews, reviews.c["key"] == charts.c.review_key)
)
LIVE = CHARTS.where(~charts.c.deleted)
IN_CASE = charts.c.case_id == bindparam("in_case")
LATEST = (
    CHARTS.add_columns(CHART_IS_OPEN.label("open"))
    .where(IN_CASE, charts.c.id == bindparam("chart_id"))
    .order_by(KEY.desc())
    .limit(1)
)
BY_KEY = LIVE.where(KEY.in_(KEYS))
UNANNOUNCED = charts.c.review_key.is_distinct_from(charts.c.announced_review_key)
UNANNOUNCED_BY_KEY = BY_KEY.where(UNANNOUNCED)
CITED = (
    select(citations, sources.c.name, sources.c.version, sources.c.removed)
    .join(sources)
    .where(citations.c.chart_key.in_(KEYS))
)
CLAIMS = select(claims).where(claims.c.chart_key.in_(KEYS))
OPEN_VERSIONS = select(sources.c.id, sources.c.version).where(
    sources.c.id.in_(bindparam("ids", expanding=True)), SOURCE_IS_OPEN
)
ITS_VERDICT = verdicts.c.chart_key == bindparam("of_chart")
VERDICT = select(verdicts.c.body).where(ITS_VERDICT)
ADD_VERDICT, DROP_VERDICT = insert(verdicts), delete(verdicts).where(ITS_VERDICT)
ONE_CLAIM = and_(claims.c.chart_key == bindparam("of_chart"), claims.c.id == bindparam("claim_id"))
UPDATE = update(charts).where(bindparam("of_chart") == KEY)
ADD_CLAIM, UPDATE_CLAIM = insert(claims), update(claims).where(ONE_CLAIM)
REMOVE_CLAIM = delete(claims).where(ONE_CLAIM)
CITE = insert(citations)
UNCITE = delete(citations).where(
    citations.c.chart_key == bindparam("chart_key"), citations.c.source_id == bindparam("source_id")
)


async def latest(tx: Transaction, caller: Caller, case_id: str, chart_id: str) -> Row | None:
    """Return the last chart to have had this id, even if it is deleted or not `open`."""
    return await tx.first(
        LATEST,
        in_case=case_id,
        chart_id=folded_id(chart_id),
        reader=caller.id,
        kinds=caller.chart_kinds,
    )


async def load(
    tx: Transaction, epoch: str, caller: Caller, case_id: str, chart_id: str
) -> Snapshot:
    row = await latest(tx, caller, case_id, chart_id)
    if row is None or row["deleted"] or not row["open"]:
        raise ProofchartError(Reason.NOT_FOUND, f"the case has no chart {chart_id!r}")
    [snapshot] = await with_claims(tx, await outlines(tx, epoch, [row]))
    if heard := [id_ for result in snapshot.results.values() for id_ in result.hearing.consulted]:
        rows = await tx.run(OPEN_VERSIONS, ids=list(set(heard)), reader=caller.id)
        snapshot = replace(snapshot, consulted={each["id"]: each["version"] for each in rows})
    if KINDS[snapshot.chart.kind].is_inquiry and (
        body := await tx.value(VERDICT, of_chart=row["key"])
    ):
        snapshot = replace(snapshot, verdict=AdjudicateResponse.FromString(body))
    return snapshot


async def outlines(tx: Transaction, epoch: str, rows: Sequence[Row]) -> list[Snapshot]:
    """Return snapshots that know their basis, review and assessment, but hold no claims."""
    cited = await cited_sources(tx, [row["key"] for row in rows])
    return [
        Snapshot(
            key=row["key"],
            epoch=epoch,
            case=Case.FromString(row["case"]),
            stored=StoredChart.FromString(row["body"]),
            sources=cited[row["key"]],
            review=StoredReview.FromString(row["review"]) if row["review"] else None,
            assessment=Assessment.FromString(row["assessment"]),
        )
        for row in rows
    ]


async def cited_sources(
    tx: Transaction, keys: Sequence[int]
) -> defaultdict[int, dict[str, CitedSource]]:
    cited: defaultdict[int, dict[str, CitedSource]] = defaultdict(dict)
    for row in await tx.run(CITED, keys=keys) if keys else ():
        source = CitedSource(row["name"], row["version"], bool(row["removed"]))
        cited[row["chart_key"]][row["source_id"]] = source
    return cited


async def with_claims(tx: Transaction, snapshots: Sequence[Snapshot]) -> Sequence[Snapshot]:
    """Fill outlines with their claims and the claims' assessments."""
    keys = [snapshot.key for snapshot in snapshots]
    rows = await tx.run(CLAIMS, keys=keys) if keys else ()
    by_id = {(row["chart_key"], row["id"]): row for row in rows}
    for snapshot in snapshots:
        for claim_id in snapshot.stored.claim_ids:
            row = by_id[snapshot.key, claim_id]
            snapshot.chart.claims.add().MergeFromString(row["body"])
            if row["assessment"]:
                snapshot.results[claim_id] = ClaimAssessment.FromString(row["assessment"])
    return snapshots


async def list_open(
    tx: Transaction, caller: Caller, case_id: str, request: PageRequest
) -> tuple[list[Row], str]:
    query = LIVE.where(IN_CASE, CHART_IS_OPEN)
    return await page(
        tx, query, KEY, request, in_case=case_id, reader=caller.id, kinds=caller.chart_kinds
    )


async def scan(
    tx: Transaction, scope: Scope, page_token: str, *, unannounced: bool = False
) -> tuple[list[Row], str]:
    """Page through the charts in scope, or only those whose review is not yet announced stale."""
    given = {
        "in_case": scope.case_id,
        "chart_id": folded_id(scope.chart_id),
        "cited": scope.source_id,
    }
    values: dict[str, Any] = {name: value for name, value in given.items() if value}
    request = ListChartsRequest(page_size=SCAN_SIZE, page_token=page_token)
    return await page(tx, _in_scope(tuple(values), unannounced), KEY, request, **values)


@cache
def _in_scope(narrowed_by: tuple[str, ...], unannounced: bool) -> Select[*tuple[Any, ...]]:
    citing = select(citations.c.chart_key).where(citations.c.source_id == bindparam("cited"))
    conditions = {
        "in_case": IN_CASE,
        "chart_id": charts.c.id == bindparam("chart_id"),
        "cited": KEY.in_(citing),
    }
    return LIVE.where(*map(conditions.__getitem__, narrowed_by), *[UNANNOUNCED] * unannounced)


async def unannounced_among(tx: Transaction, keys: Sequence[int]) -> Sequence[Row]:
    return await tx.run(UNANNOUNCED_BY_KEY, keys=keys)


async def by_key(tx: Transaction, keys: Sequence[int]) -> Sequence[Row]:
    return await tx.run(BY_KEY, keys=keys)


async def create(tx: Transaction, chart: Chart) -> int:
    """Make the row for a chart that has no revision yet, and return its key."""
    new = insert(charts).values(case_id=chart.case_id, id=chart.id, kind=chart.kind)
    return int(await tx.value(new.returning(KEY), deleted=False, body=b"", assessment=b""))


async def save(tx: Transaction, before: Snapshot, revision: Revision) -> Snapshot:
    """Write only the claims that changed, dropping their assessments. Return the new state."""
    key, earlier = before.key, set(before.stored.claim_ids)
    await _save_outline(tx, key, revision.stored)
    bodies = [(claim.id, claim.SerializeToString()) for claim in revision.changed]
    await tx.run_each(
        ADD_CLAIM,
        [
            {"chart_key": key, "id": claim_id, "body": body, "assessment": b""}
            for claim_id, body in bodies
            if claim_id not in earlier
        ],
    )
    await tx.run_each(
        UPDATE_CLAIM,
        [
            {"of_chart": key, "claim_id": claim_id, "body": body, "assessment": b""}
            for claim_id, body in bodies
            if claim_id in earlier
        ],
    )
    await tx.run_each(
        REMOVE_CLAIM, [{"of_chart": key, "claim_id": id_} for id_ in revision.removed]
    )
    cited = {item.source_id for claim in revision.stored.chart.claims for item in claim.evidence}
    sources_now = before.sources
    if cited != before.sources.keys():
        await tx.run_each(CITE, _citations(key, cited - before.sources.keys()))
        await tx.run_each(UNCITE, _citations(key, before.sources.keys() - cited))
        sources_now = (await cited_sources(tx, [key]))[key]
    return replace(before, stored=revision.stored, sources=sources_now)


async def relink(tx: Transaction, before: Snapshot, stored: StoredChart) -> Snapshot:
    """Store a chart's ties to its case file, keeping its revision, review and assessment."""
    await _save_outline(tx, before.key, stored)
    await tx.run_each(
        UPDATE_CLAIM,
        [
            {"of_chart": before.key, "claim_id": claim.id, "body": claim.SerializeToString()}
            for claim in stored.chart.claims
        ],
    )
    return replace(before, stored=stored)


async def _save_outline(tx: Transaction, key: int, stored: StoredChart) -> None:
    outline = StoredChart(
        **_fields_but(stored, "chart"), chart=Chart(**_fields_but(stored.chart, "claims"))
    )
    await tx.run(UPDATE, of_chart=key, body=outline.SerializeToString())


async def save_assessment(tx: Transaction, key: int, assessment: Assessment) -> None:
    await tx.run(UPDATE, of_chart=key, assessment=assessment.SerializeToString())


async def save_verdict(tx: Transaction, key: int, verdict: AdjudicateResponse) -> None:
    await tx.run(DROP_VERDICT, of_chart=key)
    await tx.run(ADD_VERDICT, chart_key=key, body=verdict.SerializeToString())


async def save_results(tx: Transaction, key: int, results: Sequence[ClaimAssessment]) -> None:
    await tx.run_each(
        UPDATE_CLAIM,
        [
            {"of_chart": key, "claim_id": result.claim_id, "assessment": result.SerializeToString()}
            for result in results
        ],
    )


async def add_review(tx: Transaction, key: int, review: StoredReview) -> None:
    new = insert(reviews).returning(reviews.c["key"])
    review_key = await tx.value(new, chart_key=key, body=review.SerializeToString())
    await tx.run(UPDATE, of_chart=key, review_key=review_key)


async def mark_announced(tx: Transaction, key: int) -> None:
    await tx.run(UPDATE.values(announced_review_key=charts.c.review_key), of_chart=key)


async def mark_deleted(tx: Transaction, key: int) -> None:
    await tx.run(UPDATE, of_chart=key, deleted=True)


def _citations(key: int, source_ids: Collection[str]) -> list[dict[str, Any]]:
    return [{"chart_key": key, "source_id": source_id} for source_id in source_ids]


def _fields_but(message: Message, left_out: str) -> dict[str, Any]:
    return {field.name: value for field, value in message.ListFields() if field.name != left_out}
