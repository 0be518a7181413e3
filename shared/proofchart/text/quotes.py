"""Checks typed quotes against a record, and gives each its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from proofchart.errors import invalid
from proofchart.text import explanations
from proofchart.text.alterations import altered_reading, literal_reading, split_at_ellipses
from proofchart.text.document import Document
from proofchart.text.occurrences import Allowance, TooMuchWorkError
from proofchart.text.pins import Pin, parse_pin
from proofchart.text.shelf import Shelf
from proofchart.text.skeleton import skeleton_of
from proofchart.v1 import quote_pb2 as pb
from proofchart.v1.quote_pb2 import Match, QuoteCheck, QuoteVerdict

if TYPE_CHECKING:
    from proofchart.text.near_misses import NearMiss

MOST_MATCHES = 1000
MOST_PARTS = 100
_PARTS_COMPARED = 8
_PASSING = (
    pb.QUOTE_VERDICT_EXACT,
    pb.QUOTE_VERDICT_TYPOGRAPHIC,
    pb.QUOTE_VERDICT_ALTERED,
)


@dataclass
class _Found:
    at_pin: list[Match] = field(default_factory=list)
    elsewhere: list[Match] = field(default_factory=list)
    complete: bool = True

    @property
    def matches(self) -> list[Match]:
        if len(self.at_pin) + len(self.elsewhere) == 1:
            return self.at_pin or self.elsewhere

        def is_held(match: Match) -> bool:
            return match.verdict not in _PASSING

        return [*sorted(self.at_pin, key=is_held), *sorted(self.elsewhere, key=is_held)]


class Record:
    """The documents that quotes are checked against. Keep one for a batch: it indexes itself."""

    def __init__(self, documents: Iterable[Document], incomplete: Iterable[str] = ()) -> None:
        """`incomplete` names the documents of which more than their unread pages is missing."""
        self._incomplete = frozenset(incomplete)
        self._documents = tuple(documents)
        self._shelves: dict[str | None, Shelf] = {}

    def check(self, quote: str, *, source: str | None = None, pin: str | None = None) -> QuoteCheck:
        """Check a quote, said to be in the document named `source` and at `pin` if they are given.

        Raises INVALID_FIELD if no document has that name, or if the pin cannot be read.
        """
        source, pin = source or None, (pin or "").strip()
        shelf, is_cited = self._shelf(source), parse_pin(pin) if pin else None
        if not skeleton_of(quote):
            verdict = pb.QUOTE_VERDICT_NOT_FOUND
            return QuoteCheck(quote=quote, verdict=verdict, explanation="the quote has no words")

        found = _find(quote, shelf, is_cited)
        if not found.complete and not found.at_pin and is_cited:
            found.at_pin, found.complete = _find_at_pin(quote, shelf, is_cited)
        if found.at_pin:
            matches = found.matches[:MOST_MATCHES]
            told = explanations.found(matches[0], len(matches), not found.complete)
            return _result(quote, matches[0].verdict, told, found)
        if not found.complete:
            told = "the words are too common, or the quote has too many parts, to check every place"
            return _result(quote, pb.QUOTE_VERDICT_UNCHECKED, told, found)
        if found.elsewhere:
            told = explanations.wrong_pin(found.matches[0], pin)
            return _result(quote, pb.QUOTE_VERDICT_WRONG_PIN, told, found)

        if source and len(shelf.documents) < len(self._documents):
            found = _find(quote, self._shelf(None), None)
            if found.at_pin:
                told = explanations.wrong_source(found.matches[0], source, shelf.partly_read)
                return _result(quote, pb.QUOTE_VERDICT_WRONG_SOURCE, told, found)
        return _absent(quote, shelf, source)

    def _shelf(self, source: str | None) -> Shelf:
        if source not in self._shelves:
            documents = [one for one in self._documents if source in (None, one.name)]
            if source and not documents:
                raise invalid("source", f'the record has no source named "{source}"')
            self._shelves[source] = Shelf(documents, self._incomplete)
        return self._shelves[source]


def _find(quote: str, shelf: Shelf, is_cited: Pin | None) -> _Found:
    """Look for the quote as it stands, and failing that, with its dots and brackets as changes."""
    found, allowance = _Found(), Allowance()
    try:
        for read in (literal_reading, altered_reading):
            if found.at_pin or not (reading := read(quote)):
                break
            if len(reading.wordings) > MOST_PARTS:
                raise TooMuchWorkError
            seen = {(match.source, match.start) for match in found.elsewhere}
            for document, match in shelf.occurrences(reading, allowance):
                if len(found.at_pin) + len(found.elsewhere) == MOST_MATCHES:
                    raise TooMuchWorkError
                if is_cited is None or any(map(is_cited, document.marks(match.start, match.end))):
                    found.at_pin.append(match)
                elif (match.source, match.start) not in seen:
                    found.elsewhere.append(match)
    except TooMuchWorkError:
        found.complete = False
    return found


def _find_at_pin(quote: str, shelf: Shelf, is_cited: Pin) -> tuple[list[Match], bool]:
    """Look only around the pin, for words so common that the search gave up before reaching it."""
    nearby = []
    for document in shelf.documents:
        cited = [n for n, one in enumerate(document.passages) if any(map(is_cited, one.marks))]
        if cited:
            passages = document.passages[max(cited[0] - 2, 0) : cited[-1] + 3]
            nearby.append(Document(document.name, passages))
    found = _find(quote, Shelf(nearby), is_cited)
    return found.at_pin, found.complete and not found.at_pin


def _result(quote: str, verdict: QuoteVerdict.ValueType, told: str, found: _Found) -> QuoteCheck:
    matches = found.matches[:MOST_MATCHES]
    check = QuoteCheck(
        quote=quote, verdict=verdict, passes=verdict in _PASSING, matches=matches, explanation=told
    )
    if not found.complete or len(matches) == MOST_MATCHES:
        check.more_matches = True
    if matches and not matches[0].verbatim:
        check.omitted.extend(matches[0].omitted)
    if matches and matches[0].verdict not in _PASSING:
        check.cautions.extend(matches[0].cautions)
    return check


def _absent(quote: str, shelf: Shelf, source: str | None) -> QuoteCheck:
    if miss := _nearest(quote, shelf):
        return QuoteCheck(
            quote=quote,
            verdict=pb.QUOTE_VERDICT_NEAR_MISS,
            matches=[miss.match],
            diff=miss.diff,
            explanation=explanations.near_miss(miss, len(shelf.documents) > 1, shelf.partly_read),
        )
    return QuoteCheck(
        quote=quote,
        verdict=pb.QUOTE_VERDICT_UNCHECKED if shelf.partly_read else pb.QUOTE_VERDICT_NOT_FOUND,
        explanation=explanations.absent(source, shelf.partly_read),
    )


def _nearest(quote: str, shelf: Shelf) -> "NearMiss | None":
    """Of a quote with ellipses, prefer the longest part that differs from its nearest passage."""
    parts = sorted(split_at_ellipses(quote), key=len, reverse=True)[:_PARTS_COMPARED]
    longest = shelf.nearest(parts[0])
    if longest is None or longest.diff:
        return longest
    others = (shelf.nearest(part) for part in parts[1:])
    return next((miss for miss in others if miss and miss.diff), longest)
