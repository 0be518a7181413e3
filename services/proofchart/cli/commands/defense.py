import click

from proofchart.cli import options
from proofchart.cli.editing import save, withdraw_filing
from proofchart.cli.lookups import assessed_chart
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.edit_pb2 import Edit, FileDefense


@click.group()
def defense() -> None:
    """File or withdraw an answer to a critique."""


@defense.command()
@options.chart
@options.claim
@click.argument("critique_id", metavar="CRITIQUE")
@click.argument("text")
@click.option(
    "--evidence",
    "evidence_ids",
    metavar="ID",
    multiple=True,
    help="The claim's evidence that shows it. Without any, it has no strength. Can be repeated.",
)
@options.etag
@on_case
async def add(
    session: CaseSession,
    chart_id: str,
    claim_id: str,
    critique_id: str,
    text: str,
    evidence_ids: tuple[str, ...],
    etag: str | None,
) -> None:
    """Answer CRITIQUE, a filed or built-in one, by the id that `deliberate` shows."""
    # A built-in critique exists only in a current assessment.
    chart, _ = await assessed_chart(session.client, session.case.id, chart_id)
    step = FileDefense(
        claim_id=claim_id, response_to=critique_id, defense=text, evidence_ids=evidence_ids
    )
    await save(session, chart, etag, Edit(file_defense=step))


@defense.command()
@options.chart
@click.argument("filing_id", metavar="DEFENSE")
@options.etag
@on_case
async def withdraw(session: CaseSession, chart_id: str, filing_id: str, etag: str | None) -> None:
    """Withdraw DEFENSE, an id such as f2."""
    await withdraw_filing(session, chart_id, etag, "defense", filing_id)
