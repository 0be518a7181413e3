"""Reads plain text, and says who wrote what if it opens with a mail's headers."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from pathlib import Path

from proofchart.extraction.document import Findings, Line, Opens
from proofchart.extraction.mail.attributions import Attribution, fields_at
from proofchart.extraction.mail.history import attributed, header_lines
from proofchart.extraction.mail.rows import Row, without_marks
from proofchart.extraction.text import reader
from proofchart.settings.limits import Limits

_MOST_HEADER_LINES = 300
_HEADER = re.compile(r"\s{0,40}\*?[^\W\d][\w -]{0,60}[:：]")
_ROUTING_HEADER = re.compile(r"(?:[A-Za-z]+(?:-\w+)+|Received): |[ \t]")
_SHOWN_HEADER = re.compile(r"(?:From|To|Date|Subject):", re.IGNORECASE)


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    lines = reader.read(path, findings, limits)
    opening = list(islice(lines, 1))
    if opening and _HEADER.match(opening[0].text):
        opening += islice(lines, _MOST_HEADER_LINES)
        if headers := _opening_headers(list(_rows(opening))):
            findings.title = headers.subject
            body = list(_rows(chain(opening, lines)))[len(headers.rows) :]
            return chain(
                header_lines(headers.rows, headers.author),
                attributed(without_marks(body), headers.author),
            )
    return chain(opening, lines)


def _opening_headers(rows: list[Row]) -> Attribution | None:
    """A mail's source has headers for its routing, which a printout leaves out."""
    block = list(takewhile(lambda row: row.text, rows))
    is_source = any(_ROUTING_HEADER.match(row.text) and _HEADER.match(row.text) for row in block)
    if is_source and all(_HEADER.match(row.text) or row.text[0].isspace() for row in block):
        shown = [row for row in block if _SHOWN_HEADER.match(row.text)]
        if shown and (fields := fields_at(shown, 0)) and fields.author:
            return Attribution(fields.kind, block, fields.author, fields.subject)
    fields = fields_at(rows, 0)
    return fields if fields and fields.author else None


def _rows(lines: Iterable[Line]) -> Iterator[Row]:
    for at, line in enumerate(lines):
        if at and line.opens is Opens.PARAGRAPH:
            yield Row("")
        yield Row(line.text, place=line.place)
