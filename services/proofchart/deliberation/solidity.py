"""The arithmetic of the moot court: how solid a path is, and what status that earns it."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from proofchart.v1.deliberation_pb2 import (
    PATH_STATUS_CONDITIONAL,
    PATH_STATUS_REJECTED,
    PATH_STATUS_VALIDATED,
    PathStatus,
)

BONUS_PER_STRENGTH = 0.05
MAX_BONUS = 0.2
PENALTY_PER_SEVERITY = 0.25
CONDITION_SEVERITY = 0.3


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    min_solidity: float = 0.6
    max_critiques: int = 5
    severity_threshold: float = 0.8


@dataclass(frozen=True)
class Solidity:
    base: float
    bonus: float
    penalty: float

    @property
    def score(self) -> float:
        return settled(min(1.0, max(0.0, self.base + self.bonus - self.penalty)))


def settled(value: float) -> float:
    """Drop binary noise, which would put 0.7 - 0.1 under a threshold of 0.6."""
    return round(value, 12)


def standing_severity(severity: float, best_defense: float) -> float:
    return settled(severity * (1 - best_defense))


def solidity(
    base: float, strengths: int, standing: Iterable[float], thresholds: Thresholds
) -> Solidity:
    most_severe = heapq.nlargest(thresholds.max_critiques, standing)
    return Solidity(
        base,
        bonus=settled(min(MAX_BONUS, BONUS_PER_STRENGTH * strengths)),
        penalty=settled(PENALTY_PER_SEVERITY * math.fsum(most_severe)),
    )


def status(
    score: float, standing: Sequence[float], thresholds: Thresholds, *, has_own_conditions: bool
) -> PathStatus.ValueType:
    worst = max(standing, default=0.0)
    if worst > thresholds.severity_threshold or score < thresholds.min_solidity:
        return PATH_STATUS_REJECTED
    if has_own_conditions or worst >= CONDITION_SEVERITY:
        return PATH_STATUS_CONDITIONAL
    return PATH_STATUS_VALIDATED
