"""Cuts a mail's body into rows, each with how deeply it is quoted and without its ">" marks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofchart.extraction.document import Place

_MARKS = re.compile(r"(?:[ \t\xa0]{0,3}>)++")
# ">5 mm" is a comparison and ">From" a mailbox's escape, unless they stand among quoted lines.
_MAY_BE_NO_MARK = re.compile(r"[\d=$€£.]|From ")
# Outlook repeats each address as a link, in the middle of the sentence.
_ADDRESS_LINK = re.compile(r"(?<=\w) ?<mailto:[^<>\s]{1,200}>")
_SIGNATURE_RULE = "-- "


class Row(NamedTuple):
    """A line of a body. An empty one divides paragraphs."""

    text: str
    depth: int = 0
    place: Place = Place()


def plain_rows(text: str) -> list[Row]:
    return without_marks([Row(line) for line in text.split("\n")])


def flowed_rows(text: str, *, deletes_space: bool) -> list[Row]:
    """Rejoin the lines of format=flowed text (RFC 3676), in which a final space is a soft break."""
    paragraphs: list[tuple[list[str], int]] = []
    flows = False
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if not (flows and paragraphs[-1][1] == depth) or words == _SIGNATURE_RULE:
            paragraphs.append(([], depth))
        flows = words.endswith(" ") and words != _SIGNATURE_RULE
        paragraphs[-1][0].append(words[:-1] if flows and deletes_space else words)
    return without_marks([Row("".join(pieces), depth) for pieces, depth in paragraphs])


def html_rows(html: str) -> list[Row]:
    # Imported only now, because the service itself reads small mail that was saved as text.
    from selectolax.lexbor import LexborHTMLParser

    from proofchart.extraction.html.blocks import blocks_of

    return without_marks(
        [
            Row(line, block.quote_depth)
            for block in blocks_of(LexborHTMLParser(html))
            for line in (*block.text.rstrip().split("\n"), "")
        ]
    )


def without_marks(rows: Iterable[Row]) -> list[Row]:
    return list(_without_marks(list(rows)))


def _without_marks(rows: list[Row]) -> Iterator[Row]:
    marks = [match[0] if (match := _MARKS.match(row.text)) else "" for row in rows]
    certain = [
        mark.count(">") - bool(mark and _MAY_BE_NO_MARK.match(row.text, len(mark)))
        for row, mark in zip(rows, marks, strict=True)
    ]
    for at, (row, mark) in enumerate(zip(rows, marks, strict=True)):
        depth, text = mark.count(">"), row.text[len(mark) :]
        if depth > max(certain[max(0, at - 1) : at + 2]):
            depth, text = depth - 1, text if text.startswith("From ") else f">{text}"
        elif depth:
            text = text.removeprefix(" ")
        yield Row(_ADDRESS_LINK.sub("", text).rstrip(), row.depth + depth, row.place)
