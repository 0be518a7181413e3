"""The pieces that every view is made of. All text goes through `text`, which disarms it."""

import sys
from collections.abc import Iterable, Sequence

import click
from google.protobuf.timestamp_pb2 import Timestamp
from rich import box
from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from proofchart.cli.printable import one_line, printable, shortened
from proofchart.results.notice import NOTICE

MAX_WIDTH = 120
LABEL_WIDTH = 10

GOOD = "green"
CAUTION = "yellow"
ALARM = "bold red"
QUIET = "dim"

Cell = str | RenderableType
Row = tuple[Cell, Cell]


def text(words: object, style: str = "") -> Text:
    return Text(one_line(str(words)), style)


def paragraphs(words: str, style: str = "") -> Text:
    return Text(printable(words.strip()), style)


def joined(parts: Iterable[str | Text], between: str = " · ") -> Text:
    return Text(between).join(
        part if isinstance(part, Text) else text(part) for part in parts if part
    )


def quoted(words: str, most: int | None = None) -> Text:
    return Text(f"“{shortened(words, most) if most else one_line(words)}”", "italic")


def section(title: str | Text) -> Rule:
    return Rule(text(title, "bold") if isinstance(title, str) else title, align="left", style=QUIET)


def when(time: Timestamp) -> str:
    return f"{time.ToDatetime():%Y-%m-%d %H:%M} UTC"


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Table:
    """A heading that ends with ">" is set to the right."""
    result = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
        border_style=QUIET,
    )
    for heading in headings:
        result.add_column(
            heading.removesuffix(">"),
            justify="right" if heading.endswith(">") else "left",
            overflow="fold",
            no_wrap=heading.endswith(">"),
        )
    for row in rows:
        result.add_row(*map(_renderable, row))
    return result


def labelled(rows: Iterable[Row], *, width: int | None = LABEL_WIDTH) -> Table:
    """Labels on the left, and their content hanging beside them. Rows of no words are left out."""
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(min_width=width, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        if content:
            shown = text(label, "bold") if isinstance(label, str) else label
            grid.add_row(shown, _renderable(content))
    return grid


def say(*parts: Cell) -> None:
    """Print each part on lines of its own."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, MAX_WIDTH)
    with console.capture() as capture:
        for part in parts:
            console.print(_renderable(part))
    write("\n".join(line.rstrip() for line in capture.get().splitlines()))


def write(lines: str) -> None:
    """Print what is already safe, unwrapped. What the terminal cannot encode becomes "?"."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(lines.encode(encoding, "replace").decode(encoding), color=True)


def say_notice() -> None:
    say(text(NOTICE, QUIET))


def say_table(headings: Sequence[str], rows: Sequence[Sequence[Cell]], *, empty: str) -> None:
    say(table(headings, rows) if rows else empty)


def suggest(heading: str, commands: Sequence[tuple[str, str]]) -> None:
    """Print commands whole, however narrow the terminal, so that they can be pasted."""
    say("", heading)
    for purpose, command in commands:
        say(Text("  ") + text(f"# {purpose}", QUIET))
        write(f"  {printable(command)}")


def _renderable(cell: Cell) -> RenderableType:
    return text(cell) if isinstance(cell, str) else cell
