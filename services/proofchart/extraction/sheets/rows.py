"""Writes a row of cells as a line."""

import re
from collections.abc import Iterable, Iterator

from proofchart.extraction.document import Line, Opens, Place

_BREAKS_AND_GAPS = re.compile(r"[ \t\n\r\f\v]+")


def row_line(cells: Iterable[str], row: int, sheet: str = "") -> Iterator[Line]:
    """Only a tab parts two cells. A row is a paragraph, so that no ellipsis can join two."""
    if text := "\t".join(_BREAKS_AND_GAPS.sub(" ", cell).strip() for cell in cells).strip():
        yield Line(text, Place(sheet=sheet, row=row), Opens.PARAGRAPH)
