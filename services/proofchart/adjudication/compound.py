"""Finds two partial causes that explain together what neither does alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from proofchart.adjudication.hypotheses import (
    Hypothesis,
    Reading,
    Readings,
    Standing,
    standing_of,
    strongest_first,
)

PARTIAL_FROM, PARTIAL_TO = 0.4, 0.6
TOGETHER_ABOVE = 0.8


@dataclass(frozen=True)
class Compound:
    parts: tuple[Hypothesis, Hypothesis]
    pooled: Hypothesis
    other_pairs: int


def compound_of(hypotheses: Sequence[Hypothesis]) -> Compound | None:
    """Return the best pair of the ranked hypotheses, unless the leader alone does as well."""
    partial = [_Part(each) for each in hypotheses if PARTIAL_FROM <= each.confidence <= PARTIAL_TO]
    standings = {}
    for first, second in combinations(partial, 2):
        one, other = first.hypothesis, second.hypothesis
        if _explain_different_facts(one, other) and not one.contradicts(other):
            standing = first.standing_with(second)
            if standing[1] > max(TOGETHER_ABOVE, hypotheses[0].confidence):
                standings[one, other] = standing
    if not standings:
        return None
    one, other = max(standings, key=standings.__getitem__)
    pooled = Hypothesis(
        statement=f"{one.statement} + {other.statement}",
        branches=[*one.branches, *other.branches],
        supporting=_pooled(one.supporting, other.supporting),
        disconfirming=_pooled(one.disconfirming, other.disconfirming),
        gaps=sorted({*one.gaps, *other.gaps}),
        has_gaps=one.has_gaps or other.has_gaps,
    )
    return Compound((one, other), pooled, len(standings) - 1)


def unexplained(part: Hypothesis, partner: Hypothesis) -> list[Reading]:
    return [reading for fact, reading in partner.supporting.items() if fact not in part.supporting]


def _explain_different_facts(one: Hypothesis, other: Hypothesis) -> bool:
    ours, theirs = one.supporting.keys(), other.supporting.keys()
    return not (ours <= theirs or theirs <= ours)


class _Part:
    """A partial cause, laid out so that pooling is a few set operations: 200 make 20,000 pairs."""

    def __init__(self, hypothesis: Hypothesis) -> None:
        self.hypothesis = hypothesis
        self._gains = {fact: each.tally.net_units for fact, each in hypothesis.supporting.items()}
        self._losses = {
            fact: -each.tally.net_units for fact, each in hypothesis.disconfirming.items()
        }
        self._addressed = {
            fact for fact, each in hypothesis.disconfirming.items() if each.addressed
        }

    def standing_with(self, other: "_Part") -> Standing:
        """Return the standing of the pooled evidence, in which a shared fact counts once."""
        ours, theirs = self.hypothesis, other.hypothesis
        added = ours.tally.plus(theirs.tally)
        contrary = len(self._losses | other._losses)
        pooled = replace(
            added,
            net_units=added.net_units
            - _counted_twice(self._gains, other._gains)
            + _counted_twice(self._losses, other._losses),
            disconfirming=contrary,
            unaddressed=contrary - len(self._addressed | other._addressed),
        )
        return standing_of(pooled, ours.has_gaps or theirs.has_gaps)


def _counted_twice(ours: dict[str, int], theirs: dict[str, int]) -> int:
    shared = ours.keys() & theirs.keys()
    return sum([min(ours[fact], theirs[fact]) for fact in shared])


def _pooled(ours: Readings, theirs: Readings) -> Readings:
    shared = {
        fact: Reading(fact, ours[fact].items + theirs[fact].items)
        for fact in ours
        if fact in theirs
    }
    return strongest_first((ours | theirs | shared).values())
