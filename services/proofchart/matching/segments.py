"""Cuts a document into the sentences and list items that are ranked as evidence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from proofchart.text.boundaries import LONGEST_SENTENCE, sentence_ends
from proofchart.text.document import Document
from proofchart.text.typography import one_line

LONGEST_SEGMENT = 600
_LONGEST_LEAD_IN = 300
_SHORTEST_CLAUSE = 120
_LONGEST_LABEL = 16

_MARKER = r"(?:\(?(?:[a-z]|[ivx]{1,5}|\d{1,2})\)|\([A-Z]\)|[a-z]\.(?=\s)|[-•*·▪](?=\s))"
_NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,3}\.?(?=\s)"
_OPENS_AN_ITEM = re.compile(rf"(?:{_MARKER}|{_NUMBER}|[ivx]{{1,5}}\.(?=\s))\s*")
_MARKED = re.compile(_MARKER)
_NUMBERED = re.compile(r"\d{1,2}\.\s")
_BEFORE_AN_ITEM = re.compile(
    rf"[:;,]\s{{1,4}}(?:(?:and|or|and/or)\s{{1,4}})?(?={_MARKER})"
    rf"|[:;]\s{{0,2}}(?:(?:and|or)\s?)?\n\s*|\n(?={_MARKER})"
)
_CLAUSE_BREAKS = (re.compile(r";\s+"), re.compile(r",\s+"), re.compile(r"\s+"))
_ONLY_A_LABEL = re.compile(r"\s*\(?(?:\d{1,3}(?:\.\d{1,2}){0,3}|[a-zQA]|[ivx]{1,5})[.)]\s*")
_NEXT_ITEMS_LABEL = re.compile(r"[:;](?: and| or)? ?\n\s*(\d{1,2}\.\s+)\Z")
_GOVERNS_NOTHING = re.compile(
    r"\b(?:agree[sd]?|witnesseth)(?: as follows| that)?:\Z", re.IGNORECASE
)
_ENDS_IN_A_QUESTION = re.compile(r"[?？؟]['\"’”)]*\Z")
_SPEAKER_LABEL = re.compile(r"[QA][.:]\s+")
_AGREES = re.compile(
    r"(?:yes|yeah|correct|right|that(?:['’]s| is) (?:correct|right|true))(?:, (?:sir|ma['’]am))?"
    r"(?:, (?:i|we|it|he|she|they) (?:did|do|was|were|am|is|have|had))?[.!]?",
    re.IGNORECASE,
)

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, or part of a long one. Offsets count from the start of the document's text."""

    start: int
    end: int
    # Its own words on one line, after those of its lead-in.
    reading: str
    # The whole sentence that it is part of, after its lead-in. Segments share this string.
    sentence: str
    # The place, among the segments, of the words that open its list or the question it agrees to.
    lead_in: int | None
    asks: bool
    speaker: str


def segments_of(document: Document) -> list[Segment]:
    text = document.text
    found: list[Segment] = []
    opening: int | None = None
    for sentence_span in _sentences(document):
        whole = _words_of(text, sentence_span)
        if found and found[-1].asks and _AGREES.fullmatch(whole):
            opening = len(found) - 1
        elif not _continues_a_list(text, sentence_span, found):
            opening = None
        sentence = _after(found, opening, whole)
        first = len(found)
        for start, end in _pieces(text, *sentence_span):
            if opening is None and len(found) > first and not found[-1].reading.endswith(":"):
                opening = first
            own = _words_of(text, (start, end))
            marks = document.marks(document.start + start, document.start + end)
            asks = any(mark.question for mark in marks) or bool(_ENDS_IN_A_QUESTION.search(whole))
            reading = _after(found, opening, own)
            found.append(Segment(start, end, reading, sentence, opening, asks, marks[0].speaker))
            if own.endswith(":") and not _GOVERNS_NOTHING.search(own):
                opening = len(found) - 1
        if opening is not None and not found[opening].reading.endswith(":"):
            opening = None
    return found


def sentences_of(text: str) -> list[str]:
    edges = [0, *sentence_ends(text, 0, len(text)), len(text)]
    return [sentence for start, end in pairwise(edges) if (sentence := text[start:end].strip())]


def _words_of(text: str, span: Span) -> str:
    words = one_line(text[slice(*span)])
    label = _SPEAKER_LABEL.match(words) or _OPENS_AN_ITEM.match(words)
    is_a_figure = label and label[0].strip().replace(".", "", 1).isdigit() and label[0][-2:] != ". "
    return words[label.end() :] if label and not is_a_figure else words


def _after(found: list[Segment], opening: int | None, words: str) -> str:
    if opening is None:
        return words
    lead_in = found[opening].reading
    if len(lead_in) > _LONGEST_LEAD_IN:
        half = _LONGEST_LEAD_IN // 2
        lead_in = f"{lead_in[:half].rpartition(' ')[0]} … {lead_in[-half:].partition(' ')[2]}"
    return f"{lead_in} {words}"


def _continues_a_list(text: str, span: Span, found: list[Segment]) -> bool:
    if not found:
        return False
    after_an_item = text.endswith((":", ";", "; and", "; or"), 0, found[-1].end)
    numbered = all(_NUMBERED.match(text, start) for start in (found[-1].start, span[0]))
    return after_an_item or numbered or bool(_MARKED.match(text, span[0]))


def _sentences(document: Document) -> Iterator[Span]:
    text = document.text
    start = 0
    for stop in sorted({*sentence_ends(text, 0, len(text)), *_turns(document), len(text)}):
        if _ONLY_A_LABEL.fullmatch(text, start, stop) and stop < len(text):
            continue
        label = _NEXT_ITEMS_LABEL.search(text, max(start, stop - _LONGEST_LABEL), stop)
        end = label.start(1) if label and stop < len(text) else stop
        if (span := _trimmed(text, start, end)) and any(map(str.isalnum, text[start:end])):
            yield from _shortened(text, *span, LONGEST_SENTENCE)
        start = end


def _turns(document: Document) -> Iterator[int]:
    """Yield where the speaker changes, or a question gives way to its answer."""
    marks = (mark for passage in document.passages for mark in passage.marks)
    for before, after in pairwise(marks):
        if (before.speaker, before.question) != (after.speaker, after.question):
            yield min(max(after.offset - document.start, 0), len(document.text))


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    items = [cut.end() for cut in _BEFORE_AN_ITEM.finditer(text, start, end)]
    for edges in pairwise([start, *items, end]):
        if span := _trimmed(text, *edges):
            yield from _shortened(text, *span, LONGEST_SEGMENT)


def _shortened(text: str, start: int, end: int, longest: int) -> Iterator[Span]:
    while end - start > longest:
        reach = start + _SHORTEST_CLAUSE, min(start + longest, end - _SHORTEST_CLAUSE)
        breaks = ([cut.end() for cut in kind.finditer(text, *reach)] for kind in _CLAUSE_BREAKS)
        cut = next((cuts[-1] for cuts in breaks if cuts), reach[1])
        if span := _trimmed(text, start, cut):
            yield span
        start = cut
    if span := _trimmed(text, start, end):
        yield span


def _trimmed(text: str, start: int, end: int) -> Span | None:
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    end -= len(words) - len(words.rstrip())
    return (start, end) if start < end else None
