import click

from proofchart.cli import options, views
from proofchart.cli.session import CaseSession, on_case
from proofchart.cli.workflow import fail_if_plan_needs_revision, suggested_evidence


@click.command()
@options.chart
@click.option(
    "--claim", "claim_ids", metavar="CLAIM", multiple=True, help="Only this claim. Can be repeated."
)
@on_case
async def suggest(session: CaseSession, chart_id: str, claim_ids: tuple[str, ...]) -> None:
    """Look in the case's sources for evidence on both sides of a chart's claims.

    What is found is saved as proposed, for a person to approve or reject. An article's plan is then
    put to the test.
    """
    response = await suggested_evidence(session, chart_id, claim_ids)
    session.show(response, lambda: views.suggestions.report(response, session.command))
    fail_if_plan_needs_revision(response.chart)
