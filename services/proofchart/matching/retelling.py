"""Finds what a claim distorts in a sentence whose words it reuses. A model often misses these."""

import re
from itertools import pairwise

from proofchart.matching.qualifying import doubts
from proofchart.matching.terms import terms, word_set, words
from proofchart.text.particulars import Kind, negations, particulars
from proofchart.text.qualifiers import qualifier_in

_MUTUAL = word_set("marri met meet join merg")
_JOINERS = word_set("and or nor but")


def distortion(claim: str, sentence: str) -> str | None:
    """Return a sentence that says what was distorted."""
    if qualifier := _dropped_qualifier(claim, sentence):
        return f"It leaves out {qualifier} in its evidence."
    if _widens_a_denial(claim, sentence):
        return "It denies more than its evidence does."
    if _confuses_change_and_level(claim, sentence):
        return "It confuses a change with the level reached."
    if _swaps_names(claim, sentence) or _takes_anothers_place(claim, sentence):
        return "Its evidence gives the names other roles."
    return None


def _dropped_qualifier(claim: str, sentence: str) -> str | None:
    if doubts(claim) or qualifier_in(claim):
        return None
    if doubt := doubts(sentence):
        return f'the qualifier "{doubt[0].lower()}"'
    qualifier = qualifier_in(sentence)
    return None if qualifier is None or qualifier.startswith("the negation") else qualifier


def _widens_a_denial(claim: str, sentence: str) -> bool:
    """Catch "did not pay" taken from "did not pay on time"."""
    if not negations(claim):
        return False
    ending = r"\W+".join(map(re.escape, words(claim)[-3:]))
    following = re.search(rf"\b{ending} (\w+)", sentence, re.IGNORECASE)
    return following is not None and following[1] not in _JOINERS


def _confuses_change_and_level(claim: str, sentence: str) -> bool:
    """Catch "rose to 5%" taken from "rose by 5%"."""
    stated = _movements(sentence)
    values = {value for _, value in stated}
    return any(value in values and (way, value) not in stated for way, value in _movements(claim))


def _movements(text: str) -> set[tuple[str, str]]:
    return {
        (way, each.value)
        for each in particulars(text)
        for way in (" by ", " to ", " from ")
        if each.kind is Kind.AMOUNT and text.endswith(way, 0, each.start)
    }


def _swaps_names(claim: str, sentence: str) -> bool:
    stated = _relations(sentence)
    return any(
        (second, link, first) in stated and (first, link, second) not in stated
        for first, link, second in _relations(claim)
    )


def _relations(text: str) -> set[tuple[str, str, str]]:
    """Return each two names that follow one another, with the words that relate them."""
    names = [each for each in particulars(text) if each.kind is Kind.NAME]
    return {
        (first.value.split()[-1], " ".join(words(link)), second.value.split()[-1])
        for first, second in pairwise(names)
        if not _MUTUAL.issuperset(terms(link := text[first.end : second.start]))
    }


def _takes_anothers_place(claim: str, sentence: str) -> bool:
    """Catch "Ames resigned" taken from "The lawyer for Ames resigned"."""
    subject = next((each for each in particulars(claim) if each.start == 0), None)
    if not subject or subject.kind is not Kind.NAME:
        return False
    opening = re.escape(" ".join([subject.text, *claim[subject.end :].split()[:1]]).rstrip(".,"))
    return bool(re.search(rf"(?:\b(?:for|of|to|from|with|against)|&) {opening}\b", sentence))
