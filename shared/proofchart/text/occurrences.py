"""Grows a hit on a quote's longest wording into a whole occurrence, and grades it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofchart.text import joints
from proofchart.text.alterations import STOPS, Kind, Reading
from proofchart.text.boundaries import PARAGRAPH_BREAK, cuts_a_word, sentence_end
from proofchart.text.document import Document
from proofchart.text.excerpts import span_cautions
from proofchart.text.finder import scan, scan_back
from proofchart.text.joints import Effect
from proofchart.text.typography import QUOTES, plain
from proofchart.text.wording import Span
from proofchart.v1 import quote_pb2 as pb
from proofchart.v1.quote_pb2 import Match

_LONGEST_OMISSION = 20_000
_LONGEST_REPLACEMENT = 300
_CLOSING = re.compile(f"[{STOPS}{QUOTES}]{{0,6}}")
_FULL_STOPS = frozenset(".!。।")


class TooMuchWorkError(Exception):
    """The words occur so often that not every place can be examined."""


@dataclass
class Allowance:
    """How much examining one quote may still do, in units of about one short comparison."""

    left: int = 30_000

    def spend(self, characters: int) -> None:
        self.left -= 1 + characters // 100
        if self.left < 0:
            raise TooMuchWorkError


def anchor_of(reading: Reading) -> int:
    """Return the number of the wording to search for: the longest, which is likely the rarest."""
    sizes = [len(wording.letters) for wording in reading.wordings]
    return sizes.index(max(sizes))


def occurrence(
    reading: Reading, document: Document, position: int, allowance: Allowance
) -> Match | None:
    """Return the occurrence whose anchor wording has its skeleton at `position`, if any."""
    anchor = anchor_of(reading)
    wording = reading.wordings[anchor]
    allowance.spend(wording.cost)
    span = wording.confirm(document, position)
    if span is None:
        return None
    start, end, effect = span.start, span.end, Effect()
    if any(reading.joints):
        growth = _Growth(reading, document, allowance)
        if not (left := growth.grow(anchor, span, -1)) or not (
            right := growth.grow(anchor, span, 1)
        ):
            return None
        start, end, effect = left[0], right[0], left[1] + right[1]
        if cuts_a_word(document.text, start) or cuts_a_word(document.text, end):
            return None
    match = _graded(reading, document, Span(start, end), effect)
    allowance.spend(500 + 5 * sum(map(len, effect.omitted)))
    return match


class _Growth:
    """Places the wordings on one side of the anchor, each as near to the last as it can be."""

    def __init__(self, reading: Reading, document: Document, allowance: Allowance) -> None:
        self._reading, self._document, self._allowance = reading, document, allowance
        self._dead_ends: set[tuple[int, Span]] = set()

    def grow(self, number: int, span: Span, step: int) -> tuple[int, Effect] | None:
        """From wording `number` at `span`, return the quote's edge in the direction of `step`."""
        text, joint = self._document.text, self._reading.joints[number + (step > 0)]
        if not 0 <= number + step < len(self._reading.wordings):
            edge = span.end if step > 0 else span.start
            self._allowance.spend(500 * len(joint) if len(joint) < 2 else 5000 * len(joint))
            judge = joints.after if step > 0 else joints.before
            return judge(joint, text, edge) if joint else (edge, Effect())
        for neighbour in self._neighbours(number, span, step):
            gap = (span.end, neighbour.start) if step > 0 else (neighbour.end, span.start)
            if gap[0] > gap[1] or (number + step, neighbour) in self._dead_ends:
                continue
            self._allowance.spend(500 * len(joint) + 5 * min(gap[1] - gap[0], _LONGEST_OMISSION))
            if (effect := joints.between(joint, text, *gap)) is None:
                continue
            if rest := self.grow(number + step, neighbour, step):
                return rest[0], effect + rest[1] if step > 0 else rest[1] + effect
            self._dead_ends.add((number + step, neighbour))
        return None

    def _neighbours(self, number: int, span: Span, step: int) -> Iterator[Span]:
        text, skeleton = self._document.text, self._document.skeleton
        wording = self._reading.wordings[number + step]
        joint = self._reading.joints[number + (step > 0)]
        omits = any(alteration.kind is Kind.ELLIPSIS for alteration in joint)
        reach, size = _LONGEST_OMISSION if omits else _LONGEST_REPLACEMENT, len(wording.letters)
        if step > 0:
            limit = min(span.end + reach, len(text))
            if omits and (stop := text.find(PARAGRAPH_BREAK, span.end, limit)) >= 0:
                limit = stop
            low, high = skeleton.position(span.end), skeleton.position(limit) + size
            positions = scan(skeleton.letters, wording.letters, low, high)
        else:
            limit = max(span.start - reach, 0)
            if omits:
                limit = max(limit, text.rfind(PARAGRAPH_BREAK, limit, span.start))
            low, high = max(skeleton.position(limit) - size, 0), skeleton.position(span.start)
            positions = scan_back(skeleton.letters, wording.letters, low, high)
        self._allowance.spend((high - low) // 20)
        for position in positions:
            self._allowance.spend(wording.cost)
            if neighbour := wording.confirm(self._document, position):
                yield neighbour


def _graded(reading: Reading, document: Document, span: Span, effect: Effect) -> Match:
    text, (start, end) = document.text, span
    opening = reading.opening.strip()
    if opening and plain(text[max(start - len(opening), 0) : start]) == plain(opening):
        start -= len(opening)
    trails_off = any(alteration.kind is Kind.ELLIPSIS for alteration in reading.joints[-1][-1:])
    end, cut_off = (end, Effect()) if trails_off else _close(reading.closing.strip(), text, end)
    effect += cut_off
    match = document.cite(document.start + start, document.start + end)
    if effect.omitted:
        match.omitted.extend(effect.omitted)
    cautions = [*effect.cautions, *span_cautions(document, match.start, match.end)]
    is_altered = any(reading.joints)
    match.verbatim = not is_altered and cut_off == Effect()
    if cautions:
        match.cautions.extend(cautions)
        match.verdict = pb.QUOTE_VERDICT_NEEDS_REVIEW
    elif is_altered:
        match.verdict = pb.QUOTE_VERDICT_ALTERED
    elif match.quote == reading.typed.strip():
        match.verdict = pb.QUOTE_VERDICT_EXACT
    else:
        match.verdict = pb.QUOTE_VERDICT_TYPOGRAPHIC
    return match


def _close(closing: str, text: str, end: int) -> tuple[int, Effect]:
    """Take in the source's closing punctuation, or say what the quote's own full stop cuts off."""
    found = _CLOSING.match(text, end)
    own = found[0] if found else ""
    if plain(own[: len(closing)]) == plain(closing):
        return end + len(closing), Effect()
    if _FULL_STOPS.isdisjoint(closing):
        return end, Effect()
    if not _FULL_STOPS.isdisjoint(own):
        return end + len(own), Effect()
    rest = text[end : sentence_end(text, end)]
    effect = joints.omission(rest, "the added full stop cuts off")
    if rest.rstrip().rstrip(QUOTES).endswith(("?", "？")):
        effect.cautions.append("the added full stop turns the source's question into a statement")
    return end, effect
