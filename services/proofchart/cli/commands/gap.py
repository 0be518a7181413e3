import click

from proofchart.cli import options
from proofchart.cli.editing import edit_chart
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.edit_pb2 import AddGap, Edit, RemoveGap


@click.group()
def gap() -> None:
    """Record or remove proof that is known to be missing."""


@gap.command()
@options.chart
@options.claim
@click.argument("text")
@options.etag
@on_case
async def add(
    session: CaseSession, chart_id: str, claim_id: str, text: str, etag: str | None
) -> None:
    """Record what is missing for CLAIM, an id such as c2."""
    await edit_chart(session, chart_id, etag, Edit(add_gap=AddGap(claim_id=claim_id, text=text)))


@gap.command()
@options.chart
@click.argument("gap_id", metavar="GAP")
@options.etag
@on_case
async def remove(session: CaseSession, chart_id: str, gap_id: str, etag: str | None) -> None:
    """Remove GAP, an id such as g1."""
    await edit_chart(session, chart_id, etag, Edit(remove_gap=RemoveGap(gap_id=gap_id)))
