"""Reads HTML into lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from proofchart.extraction.clauses import begins_clause, with_clauses
from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, Opens, Place
from proofchart.extraction.html.blocks import Block, blocks_of
from proofchart.extraction.sentences import runs_on
from proofchart.settings.limits import Limits

_PAGE_NUMBER = re.compile(r"\s*(?:Page\s+)?[-–]?\s*\d{1,3}\s*[-–]?(?:\s+of\s+\d+)?\s*")


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    tree = LexborHTMLParser(text_of(path))
    if title := tree.css_first("head > title") or tree.css_first("h1"):
        findings.title = title.text()
    return lines_of(blocks_of(tree))


def lines_of(blocks: list[Block]) -> Iterator[Line]:
    return with_clauses(_lines(blocks))


def _lines(blocks: list[Block]) -> Iterator[Line]:
    previous, after_page_break = "", False
    for at, block in enumerate(blocks):
        text = block.text
        after_page_break |= block.after_page_break
        before_page_break = at + 1 < len(blocks) and blocks[at + 1].after_page_break
        if (block.after_page_break or before_page_break) and _PAGE_NUMBER.fullmatch(text):
            continue
        continues = after_page_break and previous and runs_on(previous, text)
        opens = Opens.NOTHING if continues and not begins_clause(text) else Opens.PARAGRAPH
        for offset, line in enumerate(text.split("\n")):
            if line := line.rstrip():
                number = block.source_line + offset if block.source_line else 0
                yield Line(line, Place(line=number, footnote=block.footnote), opens)
                previous = line
            opens = Opens.NOTHING if line else Opens.PARAGRAPH
        after_page_break = False
