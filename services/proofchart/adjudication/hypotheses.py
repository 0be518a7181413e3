"""Hypotheses, each with the root facts that were read for and against it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from proofchart.adjudication.calibration import UNIT, Tally, confidence_of, total
from proofchart.adjudication.root_facts import root_facts
from proofchart.adjudication.submission import REPRODUCTION, Item, Submission, distinct
from proofchart.v1.adjudication_pb2 import Branch

Standing = tuple[bool, float, int]


class Reading:
    """One root fact on one side of one hypothesis, at its highest confidence."""

    __slots__ = ("addressed", "best", "fact", "items", "reproduction", "tally")

    def __init__(self, fact: str, items: list[Item]) -> None:
        self.fact = fact
        self.items = items
        self.best = best = items[0]
        self.reproduction = False
        self.addressed = ""
        for item in items:
            if item is not best and _precedence(item) > _precedence(best):
                self.best = best = item
            if item.kind == REPRODUCTION and item.confidence > 0:
                self.reproduction = True
            self.addressed = self.addressed or item.addressed
        units = round(best.confidence * UNIT)
        if best.supports:
            self.tally = Tally(units, 1, supporting=units > 0, reproductions=self.reproduction)
        else:
            self.tally = Tally(
                -units,
                1,
                disconfirming=1,
                unaddressed=not self.addressed,
                failed_reproductions=self.reproduction,
            )


def _precedence(item: Item) -> tuple[float, bool]:
    return item.confidence, item.approved


Readings = dict[str, Reading]


@dataclass(eq=False)
class Hypothesis:
    """A pooled hypothesis. Its readings are keyed by fact, strongest first."""

    statement: str
    branches: list[Branch]
    supporting: Readings
    disconfirming: Readings
    gaps: list[str]
    has_gaps: bool
    adversarial: bool = False
    author: str = ""

    def __post_init__(self) -> None:
        self.tally = total([reading.tally for reading in self.readings()])
        self.standing = standing_of(self.tally, self.has_gaps)
        self.assessed, self.confidence, _ = self.standing

    def readings(self) -> list[Reading]:
        return [*self.supporting.values(), *self.disconfirming.values()]

    def unaddressed(self) -> list[Reading]:
        return [reading for reading in self.disconfirming.values() if not reading.addressed]

    def contradicts(self, other: "Hypothesis") -> bool:
        """Say whether a fact that supports either one disconfirms the other."""
        return not (
            self.supporting.keys().isdisjoint(other.disconfirming.keys())
            and other.supporting.keys().isdisjoint(self.disconfirming.keys())
        )


Facts = dict[str, list[tuple[Hypothesis, Reading]]]


def standing_of(tally: Tally, has_gaps: bool) -> Standing:
    """Return what hypotheses are ranked by: having evidence, then confidence, then net."""
    return tally.readings > 0, confidence_of(tally, has_gaps), tally.net_units


def ranked(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    by_name = sorted(hypotheses, key=lambda each: each.statement)
    return sorted(by_name, key=lambda each: each.standing, reverse=True)


def strongest_first(readings: Iterable[Reading]) -> Readings:
    in_order = sorted(readings, key=attrgetter("best.confidence"), reverse=True)
    return {reading.fact: reading for reading in in_order}


def weigh(submission: Submission, *, shared_gaps: bool) -> list[Hypothesis]:
    """Return every hypothesis with its readings, in rank order."""
    tellings: dict[tuple[str, bool], dict[str, list[Item]]] = {
        (key, supports): {} for key in submission.pools for supports in (True, False)
    }
    for fact, items in root_facts(submission.items).items():
        for item in items:
            tellings[item.hypothesis, item.supports].setdefault(fact, []).append(item)
    readings = {
        side: strongest_first([Reading(fact, items) for fact, items in facts.items()])
        for side, facts in tellings.items()
    }
    hypotheses = []
    for key, pool in submission.pools.items():
        gaps = distinct(gap for branch in pool.branches for gap in branch.gaps)
        hypotheses.append(
            Hypothesis(
                statement=min(branch.hypothesis.strip() for branch in pool.branches),
                branches=pool.branches,
                supporting=readings[key, True],
                disconfirming=readings[key, False],
                gaps=gaps,
                has_gaps=shared_gaps or bool(gaps),
                adversarial=pool.adversarial,
            )
        )
    return ranked(hypotheses)


def facts_of(hypotheses: Sequence[Hypothesis]) -> Facts:
    """Return every reading of each fact, in the order of the hypotheses."""
    facts: Facts = {}
    for hypothesis in hypotheses:
        for reading in hypothesis.readings():
            facts.setdefault(reading.fact, []).append((hypothesis, reading))
    return facts
