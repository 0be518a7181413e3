"""What became of stale quotes: the old words beside the new, and the command that settles them."""

from collections.abc import Callable, Sequence

from rich.table import Table
from rich.text import Text

from proofchart.cli.views.terminal import (
    ALARM,
    GOOD,
    QUIET,
    joined,
    quoted,
    say,
    suggest,
    text,
)
from proofchart.v1.chart_pb2 import AnchorOffer, Chart


def listing(chart: Chart, offers: Sequence[AnchorOffer], command: Callable[..., str]) -> None:
    if offers:
        offered(chart, offers, command)
    else:
        say(f"No evidence in {chart.id} is stale.")


def offered(chart: Chart, offers: Sequence[AnchorOffer], command: Callable[..., str]) -> None:
    for position, offer in enumerate(offers):
        item = offer.evidence
        found = offer.HasField("anchor")
        outcome = text("new anchor offered", GOOD) if found else text("no anchor", ALARM)
        heading = joined([text(f"{item.id} of {offer.claim_id}", "bold"), item.source, outcome])
        say(*([""] if position else []), heading, offer.explanation, _side_by_side(offer))
    commands = []
    if kept := [offer.evidence.id for offer in offers if offer.HasField("anchor")]:
        accept = command("evidence", "reanchor", chart.id, *kept, "--etag", chart.etag)
        commands.append(("Accept the new anchors", accept))
    if lost := [offer.evidence.id for offer in offers if not offer.HasField("anchor")]:
        reselect = command("evidence", "reselect", chart.id, lost[0], "--quote", "NEW WORDS")
        remove = command("evidence", "remove", chart.id, *lost)
        commands += [("Cite other words", reselect), ("Or remove what has no anchor", remove)]
    suggest("Nothing moves until you say so:", commands)


def _side_by_side(offer: AnchorOffer) -> Table:
    item = offer.evidence
    match = offer.anchor if offer.HasField("anchor") else offer.nearest
    label = "Now" if offer.HasField("anchor") else "Nearest now"
    grid = Table.grid(padding=(0, 3, 0, 0), expand=True)
    for _ in range(2):
        grid.add_column(ratio=1, overflow="fold")
    grid.add_row(
        text(_place("Was", item.source_version, item.pin), QUIET),
        text(_place(label, offer.source_version, match.pin) if match.quote else "Now", QUIET),
    )
    if match.quote:
        grid.add_row(_marked(item.quote, match.quote), _marked(match.quote, item.quote))
    else:
        grid.add_row(quoted(item.quote), text("gone"))
    return grid


def _place(label: str, version: int, pin: str) -> str:
    return ", ".join(filter(None, [f"{label}: version {version}", pin]))


def _marked(words: str, other: str) -> Text:
    """Set off the words that the other version lacks."""
    shared = set(other.split())
    marked = (text(word, "" if word in shared else "bold reverse") for word in words.split())
    return Text.assemble("“", joined(marked, " "), "”", style="italic")
