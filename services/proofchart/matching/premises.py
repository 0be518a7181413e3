"""Puts together the stretches of evidence that the entailment model is asked about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

from proofchart.matching.details import absent, details_of
from proofchart.matching.index import Place, rarities
from proofchart.matching.qualifying import retracts
from proofchart.matching.terms import terms
from proofchart.text.particulars import Particular

_LONGEST_WHOLE_SENTENCE = 700
_LONGEST_PREMISE = 1_300
_MOST_JOINED = 5
# A segment is joined for the rarity of the stems that it adds, and less readily the lower it ranks.
_DETAIL_WEIGHT = 4
_LEAST_GAIN = 2
_RANK_THAT_HALVES = 6
_NEIGHBORS_RANK = 3


@dataclass(frozen=True)
class Premise:
    """`places` are best first; `text` has them in the sources' own order."""

    places: tuple[Place, ...]
    text: str


def asserts(place: Place) -> bool:
    """A question is not evidence, nor is a sentence that the next one takes back."""
    following = place.neighbor(1)
    return not place.segment.asks and not (following and retracts(following.segment.reading))


def premise_of(places: Iterable[Place]) -> Premise:
    places = tuple(places)
    in_order = sorted(places, key=lambda place: (place.source.document.name, place.number))
    return Premise(places, " ".join(dict.fromkeys(map(wording, in_order))))


def wording(place: Place) -> str:
    """Return the whole sentence where it is short enough, so that its conditions are read too."""
    segment = place.segment
    return segment.sentence if len(segment.sentence) <= _LONGEST_WHOLE_SENTENCE else segment.reading


def joined(claim: str, first: Sequence[Place], ranking: Sequence[Place]) -> Premise:
    """Start from some segments, and add whichever has the most that the claim still needs."""
    weights = rarities(list(dict.fromkeys(each.source for each in ranking)), set(terms(claim)))
    chosen = list(first[:1])
    for place in first[1:]:
        if len(premise_of([*chosen, place]).text) <= _LONGEST_PREMISE:
            chosen.append(place)
    while len(chosen) < _MOST_JOINED:
        text = premise_of(chosen).text
        ranks = {place: rank for rank, place in enumerate(ranking)}
        for place in chain.from_iterable(map(surroundings, chosen)):
            ranks[place] = min(ranks.get(place, _NEIGHBORS_RANK), _NEIGHBORS_RANK)
        need = _Need.of(claim, text)
        offers = {
            place: need.met_by(wording(place), weights) / (1 + rank / _RANK_THAT_HALVES)
            for place, rank in ranks.items()
            if len(text) + len(wording(place)) <= _LONGEST_PREMISE
        }
        if not any(offers.values()):
            break
        best = max(offers, key=offers.__getitem__)
        if offers[best] < _LEAST_GAIN and not need.details:
            break
        chosen.append(best)
    return premise_of(chosen)


def surroundings(place: Place) -> list[Place]:
    """Return a segment, and those on either side of it."""
    around = (place, place.neighbor(-1), place.neighbor(1))
    return [each for each in around if each and asserts(each)]


def contributing(claim: str, premise: Premise) -> tuple[Place, ...]:
    """Return the best segment, and the others that add something of the claim to it."""
    kept = list(premise.places[:1])
    for place in premise.places[1:]:
        if _Need.of(claim, premise_of(kept).text).met_by(wording(place), {}):
            kept.append(place)
    return tuple(kept)


class _Need(NamedTuple):
    """What a claim has that its evidence so far lacks."""

    stems: set[str]
    details: list[Particular]

    @classmethod
    def of(cls, claim: str, evidence: str) -> Self:
        return cls(
            set(terms(claim)).difference(terms(evidence)), absent(details_of(claim), evidence)
        )

    def met_by(self, text: str, weights: dict[str, float]) -> float:
        stems = sorted(self.stems.intersection(terms(text)))
        details = len(self.details) - len(absent(self.details, text)) if self.details else 0
        return sum(weights.get(stem, 1) for stem in stems) + _DETAIL_WEIGHT * details
