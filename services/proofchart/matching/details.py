"""Compares a claim's amounts, dates, names and negation with those of its evidence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofchart.matching.retelling import distortion
from proofchart.matching.terms import coverage, stem, terms, word_set, words
from proofchart.text.particulars import Day, Kind, Particular, covers, negations, particulars

# An instrument writes these with a capital, though they name no one.
_DEFINED_TERMS = word_set("""party parties agreement contract information confidential proprietary
    receiving disclosing company purpose term services products goods work premises property
    effective date""")
_SHORT_FORMS = word_set("inc ltd llc llp plc corp co jr sr")
_NOT_A_DENIAL = re.compile(
    r"\b(?:not (?:be )?limited to|without limit\w*|whether or not)\b", re.IGNORECASE
)
_RESTRICTS = re.compile(
    r"\b(?:only|solely|exclusively|prohibit\w*|forbid\w*|refrain\w*|ban(?:s|ned)?|barred|lack\w*"
    r"|absen\w+|un[a-z]{3,}(?:ed|able|ful)|instead|rather)\b",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"\b(?:except\w*|unless|other than|save|provided)\b", re.IGNORECASE)
_BOUND = re.compile(
    r"\b(?:(?P<above>(?<!no )(?<!not )(?:more|greater) than|over|above|at least|exceed\w*)"
    r"|(?P<below>(?<!no )(?<!not )(?:less|fewer) than|under|below|up to|at most|nearly|almost))"
    r"\s\Z",
    re.IGNORECASE,
)
_TO_AN_AMOUNT = re.compile(r" to [$€£¥]?\d")
_BOUND_REACH = 20
_NEGATION_REACH = 2
# With this share of a claim's stems, a sentence is taken to be the one that the claim retells.
_RETOLD = 0.75


class Discrepancy(NamedTuple):
    explanation: str
    # The evidence says something else, where it might only have been silent.
    differs: bool


def discrepancy(
    claim: str, sentences: Sequence[str], speakers: Sequence[str] = ()
) -> Discrepancy | None:
    """Return a plain reason why the sentences cannot support the claim, whatever a model says."""
    evidence = " ".join(sentences)
    for detail in absent(details_of(claim), " ".join([evidence, *speakers])):
        if other := _rival(detail, claim, evidence):
            return _difference(detail, other)
        if not detail.doubtful:
            return Discrepancy(f'The evidence does not have "{detail.text}".', differs=False)
    if amount := _bound_differs(claim, evidence):
        return Discrepancy(f'Only one of them gives "{amount.text}" as a limit.', differs=True)
    if _negation_differs(claim, evidence):
        return Discrepancy("It differs from its evidence by a negation.", differs=True)
    return _retelling_fault(claim, max(sentences, key=lambda each: coverage(claim, each)))


def _retelling_fault(claim: str, sentence: str) -> Discrepancy | None:
    """Hold a claim to the sentence that it retells, though others have the figure or the name."""
    lacking = absent(details_of(claim), sentence)
    rest = claim
    for detail in lacking:
        rest = rest.replace(detail.text, " ")
    if coverage(rest, sentence) < _RETOLD:
        return None
    for detail in lacking if coverage(rest, sentence) == 1 else ():
        if other := _rival(detail, claim, sentence):
            return _difference(detail, other)
    if explanation := distortion(claim, sentence):
        return Discrepancy(explanation, differs=False)
    return None


def _difference(detail: Particular, other: Particular) -> Discrepancy:
    return Discrepancy(f'It has "{detail.text}" where the evidence has "{other.text}".', True)


def details_of(claim: str) -> list[Particular]:
    """Return the particulars that evidence for the claim must have."""
    return [
        detail
        for detail in particulars(claim)
        if detail.kind is not Kind.NAME or not _DEFINED_TERMS.issuperset(words(detail.text))
    ]


def without_defined_terms(claim: str) -> str:
    """Leave out the words that nearly every clause of an instrument has."""
    return " ".join(word for word in words(claim) if word not in _DEFINED_TERMS and word != "may")


def absent(details: Sequence[Particular], evidence: str) -> list[Particular]:
    """Return the details that the evidence does not state, in any spelling."""
    stated = particulars(evidence)
    vocabulary = {stem(word) for word in words(evidence)}
    return [detail for detail in details if not _is_stated(detail, stated, vocabulary)]


def _rival(detail: Particular, claim: str, evidence: str) -> Particular | None:
    """Return what the evidence has in a detail's place: one of its kind, beside the same word."""
    others = absent([each for each in details_of(evidence) if each.kind is detail.kind], claim)
    beside = _beside(claim, detail)
    return next((other for other in others if beside & _beside(evidence, other)), None)


def _beside(text: str, detail: Particular) -> set[tuple[str, str]]:
    before, after = terms(text[: detail.start])[-1:], terms(text[detail.end :])[:1]
    if detail.kind is not Kind.NAME:
        before += words(text[: detail.start])[-1:]
    return {("before", term) for term in before} | {("after", term) for term in after}


def _bound_differs(claim: str, evidence: str) -> Particular | None:
    """Return an amount that one text gives as a floor or a ceiling and the other does not."""
    for amount in (each for each in particulars(claim) if each.kind is Kind.AMOUNT):
        bounds = {_bound(evidence, each) for each in particulars(evidence) if covers(each, amount)}
        if bounds and _bound(claim, amount) not in bounds:
            return amount
    return None


def _negation_differs(claim: str, evidence: str) -> bool:
    claim, evidence = _NOT_A_DENIAL.sub("", claim), _NOT_A_DENIAL.sub("", evidence)
    if negations(claim):
        return not negations(evidence) and not _RESTRICTS.search(evidence)
    if _RESTRICTS.search(claim) or _EXCEPTION.search(evidence):
        return False
    denied, asserted = _denied_and_asserted(evidence)
    return bool((denied - asserted) & set(terms(claim)))


def _bound(text: str, amount: Particular) -> str | None:
    before = text[max(amount.start - _BOUND_REACH, 0) : amount.start]
    if bound := _BOUND.search(before):
        return bound.lastgroup
    opens_a_range = _TO_AN_AMOUNT.match(text, amount.end) and not before.endswith("from ")
    return "above" if opens_a_range else None


def _denied_and_asserted(text: str) -> tuple[set[str], set[str]]:
    """Return the stems that closely follow a negation, and those that stand free of one."""
    denied: set[str] = set()
    asserted: set[str] = set()
    for clause in re.split(r"[,;:.]\s", text):
        reach = 0
        for word in clause.split():
            if negations(word) and word.lower() != "without":
                reach = _NEGATION_REACH
            elif stems := terms(word):
                (denied if reach else asserted).update(stems)
                reach = max(reach - 1, 0)
    return denied, asserted


def _is_stated(detail: Particular, stated: Sequence[Particular], vocabulary: set[str]) -> bool:
    if any(covers(each, detail) for each in stated):
        return True
    if detail.kind is Kind.NAME:
        name = [word for word in words(detail.text) if word not in _SHORT_FORMS and len(word) > 1]
        return vocabulary.issuperset(map(stem, name))
    if detail.kind is Kind.DATE and len(detail.readings) == 1:
        return _is_dated_in_two_places(detail.readings[0], stated)
    return False


def _is_dated_in_two_places(wanted: Day, stated: Sequence[Particular]) -> bool:
    """A report often gives its year once, and then only days and months."""
    days = [each.readings[0] for each in stated if len(each.readings) == 1]
    return {day.year for day in days if day.year} == {wanted.year} and any(
        not day.year and day.month == wanted.month and wanted.day in (0, day.day) for day in days
    )
