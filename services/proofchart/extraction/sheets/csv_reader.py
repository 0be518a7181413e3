"""Reads a file of separated values. Each value stays as it is written."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.sheets.rows import row_line
from proofchart.settings.limits import Limits

_DECLARATION = re.compile(r'"?sep=([^\n" ])"?[,;\t]*\n', re.IGNORECASE)
# Of two that fit equally, the earlier is the less likely to be part of a value.
_SEPARATORS = "\t;|,"
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_COMMA_IN_A_NUMBER = re.compile(r"(?<=\d),(?=\d)")
_LONE_NUMBER = re.compile(r"(?<![\d,])(?:\d{1,3}(?:,\d{3})++|\d++,\d++)(?![\d,])")
_NO_SEPARATOR = "\0"


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    text = text_of(path)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator(text[:_SAMPLE_CHARACTERS])
    rows = list(_rows(text, separator))
    width = _header_width(rows[:_SAMPLE_ROWS])
    whole = 0
    for number, (cells, written) in enumerate(rows, 1):
        if written.count('"') % 2 and "\n" in written.rstrip("\n") and number == len(rows):
            raise unreadable(f"row {number} opens a quotation mark that is never closed")
        if separator == "," and any(cells[width:]) and _COMMA_IN_A_NUMBER.search(written):
            whole += 1
            cells = next(_rows(_COMMA_IN_A_NUMBER.sub("\0", written), separator))[0]
            cells = [cell.replace("\0", ",") for cell in cells]
        yield from row_line(cells, number)
    if whole:
        findings.notices.append(
            f"In rows with more cells than the header ({whole:,}), a comma between digits is kept,"
            " since it may be part of a number."
        )


def _rows(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Yield each row's cells, and the row as it is written."""
    lines, start = io.StringIO(text), 0
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        yield cells, text[start : (start := lines.tell())]


def _separator(sample: str) -> str:
    """Choose the one that gives the most rows the same number of cells.

    Commas separate nothing in a file whose every comma is inside a number, as in "1,5".
    """
    fits = {_NO_SEPARATOR: 0}
    for separator in _SEPARATORS:
        widths = Counter(len(cells) for cells, _ in islice(_rows(sample, separator), _SAMPLE_ROWS))
        fits[separator] = max((count for width, count in widths.items() if width > 1), default=0)
    if "," not in _LONE_NUMBER.sub("", sample):
        del fits[","]
    return max(fits, key=fits.__getitem__)


def _header_width(rows: list[tuple[list[str], str]]) -> int:
    """Take the widest row of words. A title such as "Orders, May" is not one."""
    widths = [
        len(cells)
        for cells, written in rows
        if len(cells) > 1 and ", " not in written and not any(c[:1].isdigit() for c in cells)
    ]
    return max(widths or [len(cells) for cells, _ in rows], default=0)
