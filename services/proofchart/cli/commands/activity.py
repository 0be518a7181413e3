import click

from proofchart.cli import options, views
from proofchart.cli.lookups import PAGE_SIZE
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.case_pb2 import ListActivityRequest, ListActivityResponse


@click.command()
@click.option(
    "--chart", "chart_id", default="", metavar="CHART", help="Only this chart's activity."
)
@click.option(
    "--limit", type=options.POSITIVE, default=50, show_default=True, help="How many entries."
)
@on_case
async def activity(session: CaseSession, chart_id: str, limit: int) -> None:
    """List what happened in a case, newest first."""
    request = ListActivityRequest(case_id=session.case.id, chart_id=chart_id)
    response = ListActivityResponse()
    while wanted := limit - len(response.events):
        request.page_size = min(wanted, PAGE_SIZE)
        page = await session.client.cases.ListActivity(request)
        response.events.extend(page.events)
        response.next_page_token = request.page_token = page.next_page_token
        if not page.next_page_token:
            break
    session.show(response, lambda: views.cases.activity(response))
