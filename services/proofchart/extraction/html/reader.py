"""Reads HTML into lines."""

from collections.abc import Iterator
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from proofchart.extraction.clauses import begins_clause, with_clauses
from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, Opens, Place
from proofchart.extraction.html.blocks import Block, blocks_of
from proofchart.extraction.html.page_breaks import furniture_among
from proofchart.extraction.sentences import ends_sentence, runs_on
from proofchart.settings.limits import Limits

_LONGEST_HEADING = 120


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    tree = LexborHTMLParser(text_of(path))
    if title := tree.css_first("head > title") or tree.css_first("h1"):
        findings.title = title.text()
    return lines_of(blocks_of(tree, signs=findings.signs))


def lines_of(blocks: list[Block]) -> Iterator[Line]:
    return with_clauses(_lines(blocks))


def _lines(blocks: list[Block]) -> Iterator[Line]:
    previous, after_page_break = "", False
    furniture = furniture_among(blocks)
    for at, block in enumerate(blocks):
        text = block.text
        after_page_break |= block.after_page_break
        if at in furniture:
            continue
        continues = after_page_break and previous and _carries_over(previous, text)
        opens = Opens.NOTHING if continues else Opens.PARAGRAPH
        for offset, line in enumerate(text.split("\n")):
            if line := line.rstrip():
                number = block.source_line + offset if block.source_line else 0
                yield Line(line, Place(line=number, footnote=block.footnote), opens)
                previous = line
            opens = Opens.NOTHING if line else Opens.PARAGRAPH
        after_page_break = False


def _carries_over(last: str, first: str) -> bool:
    is_cut_short = len(last) > _LONGEST_HEADING and not ends_sentence(last) and last[-1] != ":"
    return not begins_clause(first) and (is_cut_short or runs_on(last, first))
