import click

from proofchart.cli import options, views
from proofchart.cli.editing import as_read_at
from proofchart.cli.failures import advised
from proofchart.cli.session import CaseSession, on_case
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.chart_pb2 import ReviewChartResponse


@click.command()
@options.chart
@click.option(
    "--acknowledge-authority",
    is_flag=True,
    help="You have checked the elements against the chart's authority.",
)
@options.etag
@on_case
async def review(
    session: CaseSession, chart_id: str, acknowledge_authority: bool, etag: str | None
) -> None:
    """Sign off a chart as it stands. A review is never a finding that a claim is proved.

    To be sure of signing what you read, pass the etag that `chart show` printed.
    """
    chart = await session.client.chart(session.case.id, chart_id)
    advice = {
        Reason.AUTHORITY_NOT_ACKNOWLEDGED: "To do so, add --acknowledge-authority.",
        Reason.GAP_REQUIRED: "Record one with: "
        + session.command("gap", "add", chart.id, "CLAIM", "What is missing"),
        Reason.STALE_EVIDENCE: "See what changed with: "
        + session.command("evidence", "reanchor", chart.id),
    }
    try:
        reviewed = await session.client.review(
            as_read_at(chart, etag), acknowledge_authority=acknowledge_authority
        )
    except ProofchartError as error:
        raise advised(error, advice[error.reason]) if error.reason in advice else error from None
    session.show(ReviewChartResponse(chart=reviewed), lambda: views.charts.summary(reviewed))
