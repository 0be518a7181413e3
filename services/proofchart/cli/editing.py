"""Saves edits to a chart, and shows what they changed."""

import copy

from proofchart.cli import views
from proofchart.cli.session import CaseSession
from proofchart.v1.chart_pb2 import Chart, EditChartResponse
from proofchart.v1.edit_pb2 import Edit


async def edit_chart(session: CaseSession, chart_id: str, etag: str | None, *edits: Edit) -> None:
    await save(session, await session.client.chart(session.case.id, chart_id), etag, *edits)


async def save(session: CaseSession, before: Chart, etag: str | None, *edits: Edit) -> None:
    after = await session.client.edit(as_read_at(before, etag), *edits)
    session.show(EditChartResponse(chart=after), lambda: views.changes.saved(before, after))


def as_read_at(chart: Chart, etag: str | None) -> Chart:
    """Hold a change to the etag that the person saw, if they gave one."""
    if etag is None:
        return chart
    held = copy.deepcopy(chart)
    held.etag = etag
    return held
