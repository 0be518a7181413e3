"""Decides whether the best-ranked segments support a claim."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofchart.matching.index import Place
from proofchart.matching.inference import Inference
from proofchart.matching.qualifying import retracts
from proofchart.matching.verbatim import states
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_SUPPORTED,
    CLAIM_STATUS_UNSUPPORTED,
    ClaimStatus,
)

_CLOSE = 0.7


@dataclass(frozen=True)
class Judgment:
    status: "ClaimStatus.ValueType"
    explanation: str
    supporting: tuple[Place, ...] = ()
    contrary: tuple[Place, ...] = ()
    differs: bool = False


def judge(claim: str, ranking: Sequence[Place], inference: Inference | None) -> Judgment:
    usable = [place for place in ranking if _asserts(place)]
    if not usable:
        return Judgment(CLAIM_STATUS_UNSUPPORTED, "No passage of the sources states it.")
    for place in usable:
        if states(place.segment.sentence, claim):
            return Judgment(
                CLAIM_STATUS_SUPPORTED, "A source states it in nearly the same words.", (place,)
            )
    return Judgment(CLAIM_STATUS_UNSUPPORTED, "No passage states it in nearly the same words.")


def _asserts(place: Place) -> bool:
    following = place.neighbor(1)
    return not place.segment.asks and not (following and retracts(following.segment.reading))
