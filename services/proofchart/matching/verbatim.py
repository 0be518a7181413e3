"""Decides, without a model, whether a sentence states a claim in nearly the claim's own words.

What may be left out is listed, and everything else must be kept: a missed paraphrase costs a
second look, while a dropped "allegedly" would pass a false claim.
"""

import re
from collections.abc import Iterator

from proofchart.matching.qualifying import is_qualified
from proofchart.matching.terms import word_set
from proofchart.text.particulars import Kind, Particular, covers, particulars
from proofchart.text.typography import plain

Token = str | Particular

_TOKEN = re.compile(r"\w+(?:['-]\w+)*|[^\w\s\"'.!*]")
_CONTRACTION = re.compile(r"\b(is|are|was|were|do|does|did|has|have|had|[cw]ould|should)n't\b")
_PAUSES = word_set(", ; : ( ) - — –")
_FILLERS = word_set("the a an also")
_PREPOSITIONS = word_set("to in at on with from by during")
_OPENERS = word_set("in on at during")
_ASIDE_OPENERS = word_set("the a an who which")
# Leaving a phrase out of a denial, a permission or a superlative widens what it says.
_WIDENS = re.compile(
    r"\b(?:all|any\w*|every\w*|each|always|first|last|most|least|best|worst|\w{3,}est|few|free"
    r"|can|must|shall|total)\b"
)
_LONGEST_ASIDE = 14
_MOST_TOKENS = 400


def states(sentence: str, claim: str) -> bool:
    wanted = [token for token in _tokens(claim) if token not in _PAUSES]
    stated = _tokens(sentence)
    if len(wanted) < 2 or len(wanted) > len(stated):
        return False
    if _same(wanted, [token for token in stated if token not in _PAUSES]):
        return _commas_agree(_tokens(claim), stated)
    if is_qualified(claim) or _WIDENS.search(claim.lower()) or len(stated) > _MOST_TOKENS:
        return False
    return not is_qualified(sentence) and any(
        _follows(shorter, longer)
        for longer in _arrangements(stated)
        for shorter in _arrangements(_tokens(claim))
    )


def _tokens(text: str) -> list[Token]:
    text = _CONTRACTION.sub(r"\1 not", plain(text))
    tokens: list[Token] = []
    at = 0
    for figure in particulars(text):
        if figure.kind is not Kind.NAME:
            tokens += [*_TOKEN.findall(text[at : figure.start].casefold()), figure]
            at = figure.end
    return [*tokens, *_TOKEN.findall(text[at:].casefold())]


def _matches(wanted: Token, stated: Token) -> bool:
    if isinstance(wanted, str) or isinstance(stated, str):
        return wanted == stated
    return (wanted.kind, wanted.value) == (stated.kind, stated.value)


def _same(wanted: list[Token], stated: list[Token]) -> bool:
    return len(wanted) == len(stated) and all(map(_matches, wanted, stated))


def _commas_agree(wanted: list[Token], stated: list[Token]) -> bool:
    """Tell "Ames, said Bell, lied" from "Ames said Bell lied", and "No, men" from "No men"."""
    return abs(len(wanted) - len(stated)) < 2 and (wanted[0] != "no" or wanted[1] == stated[1])


def _arrangements(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield the words as they are, and with an opening "In 1984," moved to the end."""
    yield tokens
    if len(tokens) > 3 and tokens[0] in _OPENERS and _is_a_date(tokens[1]):
        yield [*tokens[3 if tokens[2] == "," else 2 :], *tokens[:2]]


def _is_a_date(token: Token) -> bool:
    return isinstance(token, Particular) and token.kind is Kind.DATE


def _follows(claim: list[Token], stated: list[Token]) -> bool:
    """Say whether the claim is what is left of the sentence after harmless omissions."""
    wanted = [token for token in claim if token not in _PAUSES]
    reached, pending = set(), [(0, 0)]
    while pending:
        step = done, at = pending.pop()
        if step in reached:
            continue
        reached.add(step)
        if done == len(wanted) and _may_stop(stated, at):
            return True
        if at == len(stated):
            continue
        if done < len(wanted) and _matches(wanted[done], stated[at]):
            pending.append((done + 1, at + 1))
        if _within_the_date(wanted[done : done + 2], stated[at : at + 2]):
            pending.append((done + 2, at + 2))
        following = wanted[done] if done < len(wanted) else None
        pending += [(done, end) for end in _omissions(stated, at, following) if done or end == 1]
    return False


def _within_the_date(wanted: list[Token], stated: list[Token]) -> bool:
    match wanted, stated:
        case ["in" | "on", Particular(kind=Kind.DATE) as loose], ["in" | "on", Particular() as day]:
            return covers(day, loose)
    return False


def _may_stop(stated: list[Token], at: int) -> bool:
    return at == len(stated) or stated[at : at + 2] == [",", "and"] or stated[at] == ";"


def _omissions(stated: list[Token], at: int, following: Token | None) -> Iterator[int]:
    """Yield the end of each run of words from `at` that can be left out."""
    if stated[at] in _FILLERS or stated[at] in _PAUSES:
        yield at + 1
    if stated[at] == "," and stated[at + 1 : at + 2] and stated[at + 1] in _ASIDE_OPENERS:
        aside = stated[at + 1 : at + _LONGEST_ASIDE]
        if "," in aside:
            yield at + aside.index(",") + 2
    if stated[at] in _PREPOSITIONS and (following is None or following in _PREPOSITIONS):
        ends = (end for end in (at + 2, at + 3) if end <= len(stated))
        yield from (end for end in ends if _is_a_plain_phrase(stated[at:end]))


def _is_a_plain_phrase(phrase: list[Token]) -> bool:
    """Accept "to the public" and "in 1984", but not "to replace it" or "in the north"."""
    match phrase:
        case [str(preposition), Particular(kind=Kind.DATE | Kind.TIME)]:
            return preposition in _OPENERS
        case ["to", "the", str(noun)]:
            return noun.isalpha() and noun != "contrary"
    return False
