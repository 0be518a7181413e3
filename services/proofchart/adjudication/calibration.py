"""From a tally of root facts to a capped confidence and its band."""

import math
from collections.abc import Iterable
from enum import Enum, auto
from operator import add, sub

import msgspec
from msgspec.structs import astuple

from proofchart.v1.adjudication_pb2 import (
    CONFIDENCE_BAND_INSUFFICIENT,
    CONFIDENCE_BAND_MODERATE,
    CONFIDENCE_BAND_NEAR_CERTAIN,
    CONFIDENCE_BAND_STRONG,
    CONFIDENCE_BAND_WEAK,
    ConfidenceBand,
)

# Confidences are summed as whole billionths, so that a tie is a tie in any order.
UNIT = 10**9
PLACES = 6
BANDS = (
    (0.9, CONFIDENCE_BAND_NEAR_CERTAIN),
    (0.7, CONFIDENCE_BAND_STRONG),
    (0.5, CONFIDENCE_BAND_MODERATE),
    (0.3, CONFIDENCE_BAND_WEAK),
    (0.0, CONFIDENCE_BAND_INSUFFICIENT),
)


class Tally(msgspec.Struct, frozen=True, gc=False):
    """All that a confidence depends on. Tallies add and subtract, so a fact can be taken out."""

    net_units: int = 0
    readings: int = 0
    supporting: int = 0
    reproductions: int = 0
    disconfirming: int = 0
    unaddressed: int = 0
    failed_reproductions: int = 0

    @property
    def net(self) -> float:
        return self.net_units / UNIT

    @property
    def only_failed(self) -> bool:
        return self.failed_reproductions > 0 and not self.reproductions

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))

    def minus(self, other: "Tally") -> "Tally":
        return Tally(*map(sub, astuple(self), astuple(other)))


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*map(astuple, tallies), strict=True)))


class Cap(Enum):
    ONLY_FAILED = auto()
    THIN = auto()
    MOSTLY_UNADDRESSED = auto()
    UNCHALLENGED = auto()
    UNREPRODUCED = auto()
    PARTLY_UNADDRESSED = auto()
    GAPS = auto()


def caps_of(tally: Tally, has_gaps: bool) -> list[tuple[float, Cap]]:
    """Return each cap whose condition holds, lowest first."""
    caps = []
    mostly_unaddressed = tally.unaddressed and 2 * tally.unaddressed >= tally.disconfirming
    if tally.only_failed:
        caps.append((0.29, Cap.ONLY_FAILED))
    if mostly_unaddressed:
        caps.append((0.69, Cap.MOSTLY_UNADDRESSED))
    if not tally.reproductions and tally.supporting < 2:
        caps.append((0.69, Cap.THIN))
    if not tally.disconfirming:
        caps.append((0.79, Cap.UNCHALLENGED))
    if not tally.reproductions:
        caps.append((0.89, Cap.UNREPRODUCED))
    if tally.unaddressed and not mostly_unaddressed:
        caps.append((0.89, Cap.PARTLY_UNADDRESSED))
    if has_gaps:
        caps.append((0.89, Cap.GAPS))
    return caps


def uncapped(tally: Tally) -> float:
    """Return logistic(2 × net − 1.5), written with tanh because that cannot overflow."""
    return round((1 + math.tanh(tally.net - 0.75)) / 2, PLACES) if tally.readings else 0


def confidence_of(tally: Tally, has_gaps: bool) -> float:
    caps = caps_of(tally, has_gaps)
    return min(uncapped(tally), caps[0][0] if caps else 1)


def band_of(confidence: float) -> ConfidenceBand.ValueType:
    return next(band for start, band in BANDS if confidence >= start)
