"""Turns a word processor's paragraphs and table rows into lines, and says what was left out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee
from typing import NamedTuple

from proofchart.extraction.clauses import begins_clause, with_clauses
from proofchart.extraction.document import Findings, Line, Opens, Place

SCAN_SQUARE_INCHES = 40


class Block(NamedTuple):
    text: str
    clause: str = ""
    footnote: str = ""


@dataclass
class Unseen:
    """What a document holds that its text does not show."""

    changes: bool = False
    hidden_text: bool = False
    comments: bool = False
    pictures: bool = False
    # A picture large enough to be a scanned page, or another file set into this one.
    whole_pages: bool = False

    def report(self, findings: Findings, has_text: bool) -> None:
        notices = {
            "Tracked changes are read as accepted.": self.changes,
            "Hidden text is left out.": self.hidden_text,
            "Comments are left out.": self.comments,
        }
        findings.notices += [notice for notice, applies in notices.items() if applies]
        if self.whole_pages or (self.pictures and not has_text):
            findings.unread_pages.append(1)
            findings.notices.append(
                "Some or all of it is a picture or an embedded file, which was not read and is"
                " counted as page 1. Save the document as PDF to have it read."
            )
        elif self.pictures:
            findings.notices.append("Words in pictures, charts and embedded objects are not read.")


def row_of(cells: list[list[Block]]) -> list[Block]:
    """A row with only one filled cell is a frame around paragraphs, which stay apart."""
    filled = [cell for cell in cells if cell]
    if len(filled) <= 1:
        return filled[0] if filled else []
    texts = (" ".join(block.text.replace("\n", " ") for block in cell) for cell in cells)
    return [Block("\t".join(texts).strip(), filled[0][0].clause)]


def lines_of(blocks: Iterable[Block]) -> Iterator[Line]:
    """An automatic number is the clause, unless it is a bare "(a)" under a typed number."""
    lines, copies = tee(_lines(blocks))
    automatic = guessed = ""
    for line, as_typed in zip(lines, with_clauses(copies), strict=True):
        if line.place.clause[:1].isalnum():
            automatic, guessed = line.place.clause, as_typed.place.clause
            yield line
        elif guessed and as_typed.place.clause == guessed and not begins_clause(line.text):
            yield line._replace(place=line.place._replace(clause=automatic))
        else:
            guessed = ""
            yield as_typed


def _lines(blocks: Iterable[Block]) -> Iterator[Line]:
    for block in blocks:
        place, opens = Place(clause=block.clause, footnote=block.footnote), Opens.PARAGRAPH
        for line in map(str.strip, block.text.split("\n")):
            if line:
                yield Line(line, place, opens)
            opens = Opens.NOTHING if line else Opens.PARAGRAPH
