"""Puts together the stretches of evidence that the entailment model is asked about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from proofchart.matching.details import absent, details_of
from proofchart.matching.index import Place
from proofchart.matching.qualifying import retracts
from proofchart.matching.terms import terms

_LONGEST_WHOLE_SENTENCE = 700
_LONGEST_PREMISE = 1_500
_MOST_JOINED = 5
_DETAIL_WEIGHT = 2
_PRONOUNS = ("He ", "She ", "It ", "They ", "His ", "Her ", "Its ", "Their ", "This ", "These ")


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


def joined(claim: str, ranking: Sequence[Place]) -> Premise:
    """Start from the best segment, and add whichever has the most that the claim still needs."""
    chosen = _with_antecedent(ranking[0])
    while len(chosen) < _MOST_JOINED:
        text = premise_of(chosen).text
        nearby = [place.neighbor(step) for place in chosen for step in (-1, 1)]
        offers = {
            place: _gain(claim, text, wording(place))
            for place in (*ranking, *nearby)
            if place and asserts(place) and len(text) + len(wording(place)) <= _LONGEST_PREMISE
        }
        if not any(offers.values()):
            break
        chosen.append(max(offers, key=offers.__getitem__))
    return premise_of(chosen)


def _with_antecedent(place: Place) -> list[Place]:
    before = place.neighbor(-1)
    if before and asserts(before) and place.segment.sentence.startswith(_PRONOUNS):
        return [place, before]
    return [place]


def _gain(claim: str, text: str, addition: str) -> int:
    stems = set(terms(claim)).difference(terms(text)).intersection(terms(addition))
    lacking = absent(details_of(claim), text)
    supplied = len(lacking) - len(absent(lacking, addition)) if stems or lacking else 0
    return len(stems) + _DETAIL_WEIGHT * supplied
