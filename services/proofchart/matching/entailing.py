"""Asks the entailment model whether evidence implies a claim, and decides how sure it must be."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofchart.matching.details import Discrepancy, details_of, discrepancy, without_defined_terms
from proofchart.matching.index import Place
from proofchart.matching.inference import Inference
from proofchart.matching.premises import (
    Premise,
    contributing,
    joined,
    premise_of,
    surroundings,
    wording,
)
from proofchart.matching.terms import coverage, terms


class _Standard(NamedTuple):
    """The least that evidence must score."""

    # By how much entailment is likelier than contradiction.
    lead: float
    # The reranker's score.
    relevance: float = -math.inf
    # The share of the claim's stems that it has, leaving aside defined terms.
    overlap: float = 0


# Figures and names that all check out are strong evidence already, and the model is slow to pass a
# claim that has many. It is at its worst on duties, which it finds in clauses about something else.
_FOR_DENSE_FACTS = _Standard(lead=0.3)
_FOR_DETAILED_FACTS = _Standard(lead=0.5)
_FOR_OTHER_FACTS = _Standard(lead=0.8, relevance=0)
_FOR_RULES = _Standard(lead=0.55, relevance=3, overlap=0.3)
# An entailment this likely needs no second opinion.
_CERTAIN = 0.99

_DETAILS_IN_A_DENSE_FACT = 4
_PHRASE_ENTAILED = 0.5
_LEAST_OF_A_PHRASE = 0.3
_FEWEST_STEMS_IN_A_PART = 2
_STATES_A_RULE = re.compile(r"\b(?:shall|may|must|(?:required|obliged|entitled|permitted) to)\b")
_BETWEEN_PHRASES = re.compile(r"[;:]\s|,?\s(?:and|but|while|yet|because|which|who|after)\s")


def entailing(claim: str, ranking: Sequence[Place], inference: Inference) -> tuple[Place, ...]:
    """Return the segments that together imply the claim, or none."""
    standard = _standard_for(claim)
    for premise in _premises(claim, ranking, standard):
        if (
            not fault_in(claim, premise)
            and _meets(standard, claim, premise, inference)
            and _has_every_phrase(claim, premise, inference)
        ):
            return contributing(claim, premise)
    return ()


def fault_in(claim: str, premise: Premise) -> Discrepancy | None:
    speakers = [place.segment.speaker for place in premise.places]
    return discrepancy(claim, [wording(place) for place in premise.places], speakers)


def parts_of(claim: str, between: re.Pattern[str]) -> list[str]:
    return [part for part in between.split(claim) if len(terms(part)) >= _FEWEST_STEMS_IN_A_PART]


def _standard_for(claim: str) -> _Standard:
    if _STATES_A_RULE.search(claim):
        return _FOR_RULES
    details = sum(not detail.doubtful for detail in details_of(claim))
    if details >= _DETAILS_IN_A_DENSE_FACT:
        return _FOR_DENSE_FACTS
    return _FOR_DETAILED_FACTS if details else _FOR_OTHER_FACTS


def _premises(claim: str, ranking: Sequence[Place], standard: _Standard) -> Iterator[Premise]:
    yield premise_of(ranking[:1])
    if standard is _FOR_RULES and len(ranking) > 1:
        yield premise_of(ranking[1:2])
    if standard is not _FOR_RULES or len(parts_of(claim, _BETWEEN_PHRASES)) > 1:
        yield joined(claim, ranking[:2], ranking)
    if standard is not _FOR_RULES:
        yield joined(claim, surroundings(ranking[0]), ranking)


def _meets(standard: _Standard, claim: str, premise: Premise, inference: Inference) -> bool:
    entails, _, contradicts = inference.entailment(premise.text, claim)
    if entails >= _CERTAIN:
        return True
    overlap = coverage(without_defined_terms(claim), premise.text)
    if entails - contradicts < standard.lead or overlap < standard.overlap:
        return False
    readings = [place.segment.reading for place in premise.places]
    return max(inference.relevances(claim, readings)) >= standard.relevance


def _has_every_phrase(claim: str, premise: Premise, inference: Inference) -> bool:
    """The model passes a long claim that is mostly true, so it is asked again about the rest."""
    phrases = parts_of(claim, _BETWEEN_PHRASES)
    return len(phrases) < 2 or all(
        coverage(phrase, premise.text) >= _LEAST_OF_A_PHRASE
        or inference.entailment(premise.text, phrase).entails >= _PHRASE_ENTAILED
        for phrase in phrases
    )
