"""Objections that the record says otherwise: contrary evidence, and quotes that cut both ways."""

import re
from collections.abc import Iterator

from proofchart.deliberation.critic.objection import FATAL, NOTABLE, SERIOUS, Objection
from proofchart.deliberation.language import ABOUT_A_DUTY, PROMISE, cue, stems
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Record, Statement, by_origin
from proofchart.deliberation.solidity import settled
from proofchart.deliberation.wording import quoted
from proofchart.v1.deliberation_pb2 import (
    FLAW_CONTRARY_EVIDENCE,
    FLAW_OPPOSITE_WORDING,
    FLAW_PLEADING_AS_PROOF,
    FLAW_QUESTION_AS_PROOF,
    FLAW_UNVERIFIED_QUOTE,
)

EVENLY_MATCHED = 0.6

_CLAUSE_END = re.compile(r"[;:!?]|[.,](?!\s?\d)|\b(?:but|because)\b")
_SUPPOSITION = cue("if|unless|whether|in~the~event")
_IMPLIES_A_NEGATIVE = cue(
    r"""late|delay\w*|breach\w*|default\w*|withh[eo]ld\w*|omit\w*|miss(?:ed|ing)|conceal\w*|only
    |prevent\w*|forb[ia]d\w*|bar(?:s|red)|stop\w*|ceased?|neglect\w*|lack\w*|fals\w+|lied
    |surviv\w+|outlast\w*"""
)


def contrary_evidence(path: Path, record: Record) -> Iterator[Objection]:
    """Object once for each independent source against the claim, with its most telling quote."""
    for source in by_origin(record.contrary):
        exhibit = max(source, key=lambda each: (not is_dismissible(each), _severity(each, path)))
        content, remedy = _explain(exhibit, path)
        yield Objection(
            flaw=FLAW_CONTRARY_EVIDENCE,
            # An answer to one quote must not carry over to another that takes its place.
            subject=exhibit.id,
            severity=_severity(exhibit, path),
            content=content,
            remedy=remedy,
            about=[exhibit],
        )


def is_dismissible(contrary: Exhibit) -> bool:
    """Say whether a contrary item is no evidence at all. A stale one still is."""
    return contrary.flaw in (FLAW_UNVERIFIED_QUOTE, FLAW_QUESTION_AS_PROOF)


def _severity(contrary: Exhibit, path: Path) -> float:
    if is_dismissible(contrary) or contrary.flaw == FLAW_PLEADING_AS_PROOF:
        return NOTABLE
    return settled(min(FATAL, max(NOTABLE, EVENLY_MATCHED + contrary.merit - path.base)))


def _explain(contrary: Exhibit, path: Path) -> tuple[str, str]:
    attack = f"The other side will cite {contrary.cited()} against the claim"
    if contrary.item.stale:
        return (
            f"{attack}; its source has changed since, but nobody has dealt with it.",
            f"Check whether {contrary.source} still says so; then answer the quote or remove it.",
        )
    if path.rests_on and contrary.origin == path.rests_on[0].origin:
        return (
            f"{attack}, from the very source that this path rests on.",
            f"Reconcile {quoted(contrary.text)} with {quoted(path.rests_on[0].text)}.",
        )
    if contrary.flaw is None and path.rests_on and contrary.merit > path.rests_on[0].merit:
        attack += f", and it is better evidence than {path.rests_on[0].source}"
    return (
        f"{attack}.",
        f"Cite evidence that {contrary.place} is mistaken, superseded or about something else.",
    )


def opposite_wording(record: Record) -> Iterator[Objection]:
    """Object to a supporting quote that denies the claim's very words, or that the claim denies."""
    claim = record.claim
    if _IMPLIES_A_NEGATIVE.search(claim.text):
        return
    is_about_a_duty = bool(ABOUT_A_DUTY.search(claim.text))
    denied_by_claim = _denied(claim)
    for exhibit in record.relied_on:
        if bool(claim.negations) == bool(exhibit.negations):
            continue
        # "Shall deliver" and "did not deliver" are both true of a broken promise.
        if is_about_a_duty != bool(PROMISE.search(exhibit.text)):
            continue
        denials, affirmed = (
            (denied_by_claim, exhibit) if claim.negations else (_denied(exhibit), claim)
        )
        for words, meaning in denials:
            if meaning <= affirmed.stems:
                yield _opposite(exhibit, words, claim)
                break


def _denied(statement: Statement) -> list[tuple[str, frozenset[str]]]:
    """Return each negated phrase with its stems, unless they are also used outside it."""
    if not statement.negations:
        return []
    negation = "|".join(re.escape(word) for word in sorted(set(statement.negations)))
    clauses = _CLAUSE_END.split(statement.text)
    denials, said_otherwise = [], set[str]()
    for clause in clauses:
        found = re.search(rf"\b(?:{negation})\b", clause, re.IGNORECASE)
        if found and not _SUPPOSITION.search(clause):
            denials.append((clause[found.start() :], stems(clause[found.end() :])))
        said_otherwise |= stems(clause[: found.start()] if found else clause)
    return [(words, meaning) for words, meaning in denials if not meaning <= said_otherwise]


def _opposite(exhibit: Exhibit, denial: str, claim: Statement) -> Objection:
    if claim.negations:
        content = f"The claim says {quoted(denial)}, but {exhibit.cited()} says the opposite."
    else:
        content = f"{exhibit.cited()} is offered in support, yet it says {quoted(denial)}."
    return Objection(
        flaw=FLAW_OPPOSITE_WORDING,
        subject=exhibit.id,
        severity=SERIOUS,
        content=content,
        remedy=f"Reword the claim to match {exhibit.place}, or move the quote to the other side.",
        about=[exhibit],
    )
