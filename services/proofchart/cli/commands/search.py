import click

from proofchart.cli import options, views
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.source_pb2 import SearchPassagesRequest

SHOWN_UNASKED = 10


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--chart", "chart_id", default="", metavar="CHART", help="Add the passages that a chart cites."
)
@click.option("--limit", type=options.POSITIVE, help="How many passages to show, up to 100.")
@on_case
async def search(
    session: CaseSession, words: tuple[str, ...], chart_id: str, limit: int | None
) -> None:
    """Find passages in a case's sources, best first.

    TEXT is plain words, never query syntax. Double quotes within it mean a phrase.
    """
    text = " ".join(words)
    request = SearchPassagesRequest(
        case_id=session.case.id, text=text, chart_id=chart_id, limit=limit or 0
    )
    response = await session.client.sources.SearchPassages(request)
    session.show(response, lambda: views.search.found(response, text, limit or SHOWN_UNASKED))
