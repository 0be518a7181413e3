"""Decides whether the best-ranked segments support one sentence of a claim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofchart.matching.entailing import entailing, fault_in, parts_of
from proofchart.matching.index import Place
from proofchart.matching.inference import Inference
from proofchart.matching.premises import asserts, joined, premise_of, wording
from proofchart.matching.terms import coverage
from proofchart.matching.verbatim import states
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_PARTIAL,
    CLAIM_STATUS_SUPPORTED,
    CLAIM_STATUS_UNSUPPORTED,
    ClaimStatus,
)

_CONTRADICTED = 0.97
# With this share of a claim's stems, a passage is taken to be about the same thing.
_SAME_SUBJECT = 0.6
_MOST_PARTS = 4
_BETWEEN_CLAUSES = re.compile(r";\s|,?\s(?:and|but|while|yet)\s")


@dataclass(frozen=True)
class Judgment:
    status: "ClaimStatus.ValueType"
    explanation: str
    supporting: tuple[Place, ...] = ()
    contrary: tuple[Place, ...] = ()
    differs: bool = False


def judge(claim: str, ranking: Sequence[Place], inference: Inference | None) -> Judgment:
    usable = [place for place in ranking if asserts(place)]
    if not usable:
        return Judgment(CLAIM_STATUS_UNSUPPORTED, "No passage of the sources states it.")
    if places := _repeating(claim, usable):
        explanation = "A source states it in nearly the same words."
        return Judgment(CLAIM_STATUS_SUPPORTED, explanation, places)
    if inference and (places := entailing(claim, usable, inference)):
        explanation = "A model judges that the evidence supports it."
        return Judgment(CLAIM_STATUS_SUPPORTED, explanation, places)
    return _refusal(claim, usable, inference)


def combined(judgments: Sequence[Judgment]) -> Judgment:
    """Judge a claim of several sentences by all of them."""
    supporting = tuple(place for each in judgments for place in each.supporting)
    failed = [each for each in judgments if each.status != CLAIM_STATUS_SUPPORTED]
    if not failed:
        explanation = " ".join(dict.fromkeys(each.explanation for each in judgments))
        return Judgment(CLAIM_STATUS_SUPPORTED, explanation, supporting)
    worst = max(failed, key=lambda each: each.differs)
    status = CLAIM_STATUS_PARTIAL if supporting else CLAIM_STATUS_UNSUPPORTED
    return Judgment(status, worst.explanation, supporting, worst.contrary, worst.differs)


def _repeating(claim: str, usable: Sequence[Place]) -> tuple[Place, ...]:
    return next(((place,) for place in usable if states(place.segment.sentence, claim)), ())


def _refusal(claim: str, usable: Sequence[Place], inference: Inference | None) -> Judgment:
    best = premise_of(usable[:1])
    is_close = coverage(claim, best.text) >= _SAME_SUBJECT
    fault = fault_in(claim, best) if is_close else None
    if fault and not fault.differs:
        fault = fault_in(claim, joined(claim, usable[:1], usable))
    differs = bool(fault and fault.differs)
    opposed = differs or bool(
        inference
        and is_close
        and inference.entailment(best.text, claim).contradicts >= _CONTRADICTED
    )
    contrary = best.places if opposed else ()
    part, supporting = _supported_part(claim, usable, inference)
    if supporting:
        explanation = fault.explanation if fault else f'The evidence supports only "{part}".'
        return Judgment(CLAIM_STATUS_PARTIAL, explanation, supporting, contrary, differs)
    if fault:
        explanation = fault.explanation
    elif inference:
        explanation = "No passage was judged to support it."
    else:
        explanation = "No passage states it in nearly the same words, and the models are off."
    return Judgment(CLAIM_STATUS_UNSUPPORTED, explanation, (), contrary, differs)


def _supported_part(
    claim: str, usable: Sequence[Place], inference: Inference | None
) -> tuple[str, tuple[Place, ...]]:
    """Return a clause of a compound claim that is supported by itself, with its evidence."""
    clauses = parts_of(claim, _BETWEEN_CLAUSES)
    for clause in clauses[:_MOST_PARTS] if len(clauses) > 1 else ():
        shares = {place: coverage(clause, wording(place)) for place in usable}
        closest = max(shares, key=shares.__getitem__)
        places = _repeating(clause, usable)
        if not places and inference and shares[closest] >= _SAME_SUBJECT:
            places = entailing(clause, [closest], inference)
        if places:
            return clause.rstrip("."), places
    return "", ()
