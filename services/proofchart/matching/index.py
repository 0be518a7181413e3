"""Indexes a document's segments, and scores them against a claim by BM25."""

import heapq
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from proofchart.matching.segments import Segment, segments_of
from proofchart.matching.terms import terms
from proofchart.text.document import Document

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.6


class Index:
    """It holds nothing of a document's name or pages, so copies of one text can share it."""

    def __init__(self, document: Document) -> None:
        self.characters = len(document.text)
        self.segments = segments_of(document)
        self.lengths: list[int] = []
        # A segment's place is listed once for each time that it has the term.
        postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        for place, segment in enumerate(self.segments):
            stems = terms(segment.reading)
            self.lengths.append(len(stems))
            for term in stems:
                postings[term].append(place)
        self.postings = dict(postings)
        self.length = sum(self.lengths)


@dataclass(frozen=True, eq=False, slots=True)
class Source:
    document: Document
    index: Index


@dataclass(frozen=True, slots=True)
class Place:
    """One segment of one source."""

    source: Source
    number: int

    @property
    def segment(self) -> Segment:
        return self.source.index.segments[self.number]

    def neighbor(self, step: int) -> "Place | None":
        number = self.number + step
        return Place(self.source, number) if 0 <= number < len(self.source.index.segments) else None


def rarities(sources: Sequence[Source], stems: Iterable[str]) -> dict[str, float]:
    """Return each stem's inverse frequency among the sources' segments."""
    total = sum(len(source.index.segments) for source in sources)
    weights = {}
    for term in stems:
        holders = sum(len(set(source.index.postings.get(term, ()))) for source in sources)
        weights[term] = math.log(1 + (total - holders + 0.5) / (holders + 0.5))
    return weights


def best_by_words(sources: Sequence[Source], claim: str, count: int) -> dict[Place, float]:
    """Return the best segments that share a stem with the claim, best first, with their scores."""
    weights = rarities(sources, dict.fromkeys(terms(claim)))
    segments = sum(len(source.index.segments) for source in sources)
    usual_length = sum(source.index.length for source in sources) / max(segments, 1)
    scored = (
        (score, source, number)
        for source in sources
        for number, score in _scores(source.index, weights, usual_length).items()
    )
    best = heapq.nlargest(count, scored, key=itemgetter(0))
    return {Place(source, number): score for score, source, number in best}


def _scores(index: Index, weights: dict[str, float], usual_length: float) -> dict[int, float]:
    scores: defaultdict[int, float] = defaultdict(float)
    for term, weight in weights.items():
        for number, times in Counter(index.postings.get(term, ())).items():
            length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * index.lengths[number] / usual_length
            scores[number] += weight * times / (times + _SATURATION * length)
    return scores
