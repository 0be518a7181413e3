"""A progress bar on standard error, shown only in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from proofchart.cli.printable import one_line

DETAIL_CHARACTERS = 40


class Advance(Protocol):
    def __call__(self, amount: float, detail: str = "") -> None: ...


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Advance]:
    """Yield a function that advances the bar. With no total, the bar only shows signs of life."""
    if not sys.stderr.isatty():
        yield lambda amount, detail="": None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    title = TextColumn("{task.description}", markup=False)
    latest = TextColumn("{task.fields[detail]}", markup=False, style="dim")
    columns = (title, BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), latest)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(one_line(label), total=total, detail="")

        def advance(amount: float, detail: str = "") -> None:
            bar.update(task, advance=amount, detail=one_line(detail)[-DETAIL_CHARACTERS:])

        yield advance
