"""Scored items, one a line. A rich table would take minutes over a hundred thousand."""

import shutil
import sys

import click
from rich.cells import cell_len, set_cell_size

from proofchart.cli.enums import short_names
from proofchart.cli.printable import counted, one_line
from proofchart.cli.views.terminal import MAX_WIDTH, QUIET, say, say_notice, text, write
from proofchart.v1.scoring_pb2 import ScoredItem, ScoreEvidenceResponse, StrengthLevel

LEVELS = short_names(StrengthLevel.DESCRIPTOR)
COLORS = {"strong": "green", "moderate": "cyan", "weak": "yellow", "insufficient": "red"}
HEADINGS = "Score  Level          Type  Verif  Corr  Contra   Spec"
LEGEND = (
    "A score adds points for source type, verification, corroboration, "
    "contradictions and specificity."
)


def listing(response: ScoreEvidenceResponse) -> None:
    if response.items:
        write("\n".join(_lines(response)) + "\n")
    summary = response.summary
    levels = ", ".join(f"{getattr(summary, level):,} {level}" for level in COLORS)
    say(f"{counted(summary.total, 'item')}: {levels}; mean {summary.mean_score:.1f}.")
    if len(response.items) < summary.total:
        say(f"The filters let {len(response.items):,} through.")
    say(text(LEGEND, QUIET))
    say_notice()


def _lines(response: ScoreEvidenceResponse) -> list[str]:
    names = [_name(item) for item in response.items]
    room = min(shutil.get_terminal_size().columns, MAX_WIDTH) - len(HEADINGS) - 2
    levels = {number: f"{level:<12}" for number, level in LEVELS.items()}
    if sys.stdout.isatty():
        levels = {n: click.style(cell, fg=COLORS.get(LEVELS[n])) for n, cell in levels.items()}
    width = max(min(max(map(cell_len, names)), room), len("Item"))
    lines = [f"{'Item':<{width}}  {HEADINGS}", "─" * (width + 2 + len(HEADINGS))]
    for name, item in zip(names, response.items, strict=True):
        if cell_len(name) > width:
            lines.append(name)
            name = ""
        factors = item.factors
        lines.append(
            f"{set_cell_size(name, width)} {item.strength_score:6g}  {levels[item.strength_level]}"
            f" {factors.source_type:6g} {factors.verification:6g} {factors.corroboration:5g}"
            f" {factors.contradictions:7g} {factors.specificity:6g}"
        )
    return lines


def _name(item: ScoredItem) -> str:
    kind = "" if item.source_type in item.source_doc.lower() else f"({item.source_type})"
    return one_line(f"{item.id}{':' if item.id else ''} {item.source_doc} {kind}")
