"""Reads a transcript that begins its lines with their page and line, as in "12:1"."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from proofchart.extraction.layout.page import Page, rows_of
from proofchart.extraction.layout.testimony import reads_as_testimony

# Some print the page only before its first line.
_PREFIX = re.compile(r"\s*(?:(\d{1,5}):)?(\d\d?)(?:\s+|$)")
_PAGE_AND_LINE = re.compile(r"\s*\d{1,5}:\d\d?(?:\s|$)")
_MOST_LINES = 32


def prefixed_pages(sheet: Page, *, follows_prefixed: bool) -> list[Page]:
    """Return the transcript's own pages without the prefixes, or nothing if it is not one."""
    if not any(_PAGE_AND_LINE.match(strip.text) for strip in sheet.strips):
        return []
    rows = rows_of(sheet.strips)
    prefixes = [_PREFIX.match(row[0].text) for row in rows]
    found = [(row, prefix) for row, prefix in zip(rows, prefixes, strict=True) if prefix]
    words = (" ".join(s.text for s in row)[prefix.end() :] for row, prefix in found)
    if not _counts_lines([prefix for _, prefix in found], len(rows)):
        return []
    if not (follows_prefixed or reads_as_testimony(words)):
        return []
    printed, line, printed_pages = "", 0, []
    for row, prefix in zip(rows, prefixes, strict=True):
        if prefix and (prefix[1] or not line or int(prefix[2]) == line + 1):
            printed, line = str(int(prefix[1])) if prefix[1] else printed, int(prefix[2])
            row[0].keep_end(row[0].text[prefix.end() :])
            for strip in row:
                strip.margin_line = line
        printed_pages.append(printed)
    pages = []
    for printed, group in groupby(zip(printed_pages, rows, strict=True), key=lambda pair: pair[0]):
        strips = [strip for _, row in group for strip in row if strip.text]
        last = max((strip.margin_line for strip in strips), default=0)
        pages.append(replace(sheet, strips=strips, printed_page=printed, last_margin_line=last))
    return pages


def _counts_lines(prefixes: list[re.Match[str]], rows: int) -> bool:
    """Times of day do not go up by one on every line, and their minutes pass any line number."""
    if len(prefixes) < max(2, 0.6 * rows) or not any(prefix[1] for prefix in prefixes):
        return False
    if any(prefix[1] and not 0 < int(prefix[2]) <= _MOST_LINES for prefix in prefixes):
        return False
    steps = [int(b[2]) in (1, int(a[2]) + 1) for a, b in pairwise(prefixes)]
    return sum(steps) >= 0.8 * len(steps)
