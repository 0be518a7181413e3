import click

from proofchart.cli import options
from proofchart.cli.editing import edit_chart, withdraw_filing
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.deliberation_pb2 import PathType
from proofchart.v1.edit_pb2 import Edit, FileCritique


@click.group()
def critique() -> None:
    """File or withdraw an attack on a claim. Every later deliberation hears it."""


@critique.command()
@options.chart
@options.claim
@click.argument("text")
@click.option(
    "--severity",
    type=float,
    required=True,
    help="From 0 to 1. Unanswered, 0.3 sets a condition, and over 0.8 rejects the path.",
)
@click.option(
    "--path",
    "--target",
    "path",
    type=options.EnumChoice(PathType),
    default="literal",
    show_default=True,
    help="The line of argument that it attacks.",
)
@click.option("--remedy", default="", help="What would cure it.")
@click.option("--shown-by", default="", help="What shows it, in your own words.")
@click.option(
    "--evidence",
    "evidence_ids",
    metavar="ID",
    multiple=True,
    help="The claim's evidence that it is about. Can be repeated.",
)
@options.etag
@on_case
async def add(
    session: CaseSession,
    chart_id: str,
    claim_id: str,
    text: str,
    severity: float,
    path: PathType.ValueType,
    remedy: str,
    shown_by: str,
    evidence_ids: tuple[str, ...],
    etag: str | None,
) -> None:
    """Say in TEXT what is wrong with CLAIM, an id such as c2."""
    step = FileCritique(
        claim_id=claim_id,
        target=path,
        severity=severity,
        content=text,
        evidence=shown_by,
        remedy=remedy,
        evidence_ids=evidence_ids,
    )
    await edit_chart(session, chart_id, etag, Edit(file_critique=step))


@critique.command()
@options.chart
@click.argument("filing_id", metavar="CRITIQUE")
@options.etag
@on_case
async def withdraw(session: CaseSession, chart_id: str, filing_id: str, etag: str | None) -> None:
    """Withdraw CRITIQUE, an id such as f1, and the defenses that answer it."""
    await withdraw_filing(session, chart_id, etag, "critique", filing_id)
