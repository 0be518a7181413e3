import uuid
from typing import Any

import click

from proofchart.cli import options, views
from proofchart.cli.editing import edit_chart
from proofchart.cli.failures import note
from proofchart.cli.lookups import PAGE_SIZE, anchor_offers, assessed_chart
from proofchart.cli.session import CaseSession, on_case
from proofchart.client import pages
from proofchart.v1.chart_pb2 import (
    CHART_KIND_ARTICLE,
    CHART_KIND_ELEMENTS,
    Chart,
    ChartDraft,
    ChartKind,
    CreateChartRequest,
    DeleteChartRequest,
    ListChartsRequest,
    ListChartsResponse,
)
from proofchart.v1.claim_pb2 import ClaimDraft
from proofchart.v1.edit_pb2 import Edit, UpdateDetails
from proofchart.v1.gateway_pb2 import AssessChartResponse


def details(*, required: bool) -> options.Decorator:
    return options.together(
        click.option(
            "--title", required=required, help="The legal claim, or an inquiry's question."
        ),
        click.option("--count", help='The count of the pleading, such as "Count II".'),
        click.option("--jurisdiction", help="Whose law applies. Elements need it."),
        click.option(
            "--authority", help="Where the elements come from, with its version. Elements need it."
        ),
    )


@click.group()
def chart() -> None:
    """Show, list, create, update or delete charts."""


@chart.command()
@options.chart
@click.option(
    "--full", is_flag=True, help="Add the moot court's exchange and each verdict's detail."
)
@on_case
async def show(session: CaseSession, chart_id: str, full: bool) -> None:
    """Show a chart's claims, evidence, scores and review."""
    found, outage = await assessed_chart(session.client, session.case.id, chart_id)
    offers = [] if session.as_json else await anchor_offers(session.client, found)
    session.show(
        AssessChartResponse(chart=found),
        lambda: views.charts.report(found, offers, session.command, full=full),
    )
    if outage:
        note(f"Scores are pending: {outage}.")


@chart.command("list")
@on_case
async def list_charts(session: CaseSession) -> None:
    """List a case's charts, with the state of each review or article."""
    request = ListChartsRequest(case_id=session.case.id, page_size=PAGE_SIZE)
    listing = pages(session.client.charts.ListCharts, request)
    charts = [each async for page in listing for each in page.charts]
    session.show(ListChartsResponse(charts=charts), lambda: views.charts.listing(charts))


@chart.command()
@options.chart
@click.option(
    "--kind",
    type=options.EnumChoice(ChartKind, without=[CHART_KIND_ARTICLE]),
    default="elements",
    show_default=True,
    help="The elements of a legal claim, or competing hypotheses.",
)
@details(required=True)
@click.option(
    "--claim", "claims", multiple=True, help="An element or a hypothesis. Can be repeated."
)
@on_case
async def create(
    session: CaseSession,
    chart_id: str,
    kind: ChartKind.ValueType,
    claims: tuple[str, ...],
    **given: Any,
) -> None:
    """Create a chart. CHART is an id of your choice, such as breach."""
    if kind == CHART_KIND_ELEMENTS and None in (given["jurisdiction"], given["authority"]):
        raise click.UsageError("a chart of elements needs --jurisdiction and --authority")
    draft = ChartDraft(
        id=chart_id,
        kind=kind,
        claims=[ClaimDraft(text=text) for text in claims],
        **given,
    )
    request = CreateChartRequest(case_id=session.case.id, chart=draft, request_id=uuid.uuid4().hex)
    response = await session.client.charts.CreateChart(request)
    session.show(response, lambda: views.changes.saved(Chart(), response.chart))


@chart.command()
@options.chart
@details(required=False)
@options.etag
@on_case
async def update(
    session: CaseSession, chart_id: str, etag: str | None, **changes: str | None
) -> None:
    """Change a chart's title, count, jurisdiction or authority."""
    options.require_one(changes)
    await edit_chart(session, chart_id, etag, Edit(update_details=UpdateDetails(**changes)))


@chart.command()
@options.chart
@options.etag
@on_case
async def delete(session: CaseSession, chart_id: str, etag: str | None) -> None:
    """Take a chart out of its case. Its activity stays."""
    if etag is None:
        etag = (await session.client.chart(session.case.id, chart_id)).etag
    request = DeleteChartRequest(case_id=session.case.id, chart_id=chart_id, etag=etag)
    response = await session.client.charts.DeleteChart(request)
    session.show(response, lambda: views.terminal.say(f"Deleted the chart {chart_id}."))
