import uuid

import click

from proofchart.cli import options, views
from proofchart.cli.editing import edit_chart
from proofchart.cli.failures import note
from proofchart.cli.lookups import PAGE_SIZE, anchor_offers, assessed_chart
from proofchart.cli.session import CaseSession, on_case
from proofchart.client import pages
from proofchart.v1.chart_pb2 import (
    Chart,
    ChartDraft,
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
        click.option("--title", required=required, help='Such as "Breach of contract".'),
        click.option("--count", help='The count of the pleading, such as "Count II".'),
        click.option("--jurisdiction", required=required, help="Whose law applies."),
        click.option(
            "--authority", required=required, help="Where the elements come from, with its version."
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
    """List a case's charts, with the state of each review."""
    request = ListChartsRequest(case_id=session.case.id, page_size=PAGE_SIZE)
    listing = pages(session.client.charts.ListCharts, request)
    charts = [each async for page in listing for each in page.charts]
    session.show(ListChartsResponse(charts=charts), lambda: views.charts.listing(charts))


@chart.command()
@options.chart
@details(required=True)
@click.option("--claim", "claims", multiple=True, help="An element's wording. Can be repeated.")
@on_case
async def create(
    session: CaseSession,
    chart_id: str,
    title: str,
    count: str | None,
    jurisdiction: str,
    authority: str,
    claims: tuple[str, ...],
) -> None:
    """Create a chart. CHART is an id of your choice, such as breach."""
    draft = ChartDraft(
        id=chart_id,
        title=title,
        count=count or "",
        jurisdiction=jurisdiction,
        authority=authority,
        claims=[ClaimDraft(text=text) for text in claims],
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
