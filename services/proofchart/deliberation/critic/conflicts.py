"""Objections that the record says otherwise: contrary evidence, and quotes that cut both ways."""

import re
from collections.abc import Iterator

from proofchart.deliberation.critic.coverage import acts_instead
from proofchart.deliberation.critic.objection import FATAL, NOTABLE, SERIOUS, Objection
from proofchart.deliberation.language import ABOUT_A_DUTY, PROMISE, cue, stems
from proofchart.deliberation.opposites import opposed_words
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Record, Statement, by_origin
from proofchart.deliberation.solidity import settled
from proofchart.deliberation.wording import excerpt, quoted
from proofchart.text.particulars import Kind, Particular, covers
from proofchart.v1.deliberation_pb2 import (
    FLAW_CONTRARY_EVIDENCE,
    FLAW_OPPOSITE_WORDING,
    FLAW_PLEADING_AS_PROOF,
    FLAW_QUESTION_AS_PROOF,
    FLAW_UNVERIFIED_QUOTE,
)

EVENLY_MATCHED = 0.6
SHARE_OF_THE_SAME_STATEMENT = 0.7

_CLAUSE_END = re.compile(r"[;:!?]|[.,](?!\s?\d)|\b(?:but|because)\b")
_ORDERS = cue("after")
_MUTUAL = cue("with|and|met|married|(?:spoke|talked)~to")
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


def reversed_meaning(record: Record) -> Iterator[Objection]:
    """Object to a quote that has the claim's words, but for an opposite or for who does what."""
    claim = record.claim
    if claim.negations:
        return
    parties = _parties(claim)
    for exhibit in record.relied_on:
        says = _an_opposite(claim, exhibit) or (parties and _reversed(*parties, claim, exhibit))
        if says and not exhibit.negations:
            content = f"{exhibit.cited()} is offered in support, yet it {says}."
            yield _contradiction(exhibit, content)


def _an_opposite(claim: Statement, exhibit: Exhibit) -> str | None:
    words = opposed_words(claim.text, exhibit.text)
    if not words or PROMISE.search(exhibit.text) or _SUPPOSITION.search(exhibit.text):
        return None
    rest = claim.stems - stems(words[0])
    if not rest or len(rest & exhibit.stems) < SHARE_OF_THE_SAME_STATEMENT * len(rest):
        return None
    # "A before B" and "B after A" agree, and the dates are checked elsewhere.
    if _ORDERS.search(" ".join(words)):
        return None
    return f"says {quoted(words[1])} where the claim says {quoted(words[0])}"


def _parties(claim: Statement) -> tuple[Particular, Particular] | None:
    """Return who acts and who is acted on, unless the act is one that they do together."""
    names = [each for each in claim.particulars if each.kind == Kind.NAME][:2]
    if len(names) < 2 or _MUTUAL.search(claim.text, names[0].end, names[1].start):
        return None
    return names[0], names[1]


def _reversed(
    actor: Particular, other: Particular, claim: Statement, exhibit: Exhibit
) -> str | None:
    stated = [each for each in exhibit.particulars if each.kind == Kind.NAME][:2]
    is_reversed = (
        len(stated) == 2
        and covers(stated[0], other)
        and covers(stated[1], actor)
        and acts_instead(stated[0], exhibit, actor, claim)
        and not _CLAUSE_END.search(exhibit.text, stated[0].end, stated[1].start)
        and not _MUTUAL.search(exhibit.text, stated[0].end, stated[1].start)
    )
    return f"has {excerpt(other.text)} do this, not {excerpt(actor.text)}" if is_reversed else None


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
    return _contradiction(exhibit, content)


def _contradiction(exhibit: Exhibit, content: str) -> Objection:
    return Objection(
        flaw=FLAW_OPPOSITE_WORDING,
        subject=exhibit.id,
        severity=SERIOUS,
        content=content,
        remedy=f"Reword the claim to match {exhibit.place}, or move the quote to the other side.",
        about=[exhibit],
    )
