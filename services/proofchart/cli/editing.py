"""Saves edits to a chart, and shows what they changed."""

import copy

from proofchart.cli import views
from proofchart.cli.lookups import assessed_chart, is_article, same_name
from proofchart.cli.session import CaseSession
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.chart_pb2 import Chart, EditChartResponse
from proofchart.v1.edit_pb2 import Edit, WithdrawFiling


async def edit_chart(session: CaseSession, chart_id: str, etag: str | None, *edits: Edit) -> None:
    await save(session, await session.client.chart(session.case.id, chart_id), etag, *edits)


async def save(session: CaseSession, before: Chart, etag: str | None, *edits: Edit) -> None:
    after = await session.client.edit(as_read_at(before, etag), *edits)
    if is_article(after):
        after, _ = await assessed_chart(session.client, after.case_id, after.id)
    session.show(EditChartResponse(chart=after), lambda: views.changes.saved(before, after))
    if is_article(after) and not session.as_json:
        views.terminal.say("")
        views.articles.standing(after, session.command)


async def withdraw_filing(
    session: CaseSession, chart_id: str, etag: str | None, kind: str, filing_id: str
) -> None:
    """Both kinds share one series of ids, and a slip must not take a critique for its defense."""
    chart = await session.client.chart(session.case.id, chart_id)
    filed = (each for claim in chart.claims for each in claim.filings)
    if not any(
        same_name(each.id, filing_id) and each.WhichOneof("argument") == kind for each in filed
    ):
        raise ProofchartError(Reason.NOT_FOUND, f"{chart.id} has no filed {kind} {filing_id}")
    await save(session, chart, etag, Edit(withdraw_filing=WithdrawFiling(filing_id=filing_id)))


def as_read_at(chart: Chart, etag: str | None) -> Chart:
    """Hold a change to the etag that the person saw, if they gave one."""
    if etag is None:
        return chart
    held = copy.deepcopy(chart)
    held.etag = etag
    return held
