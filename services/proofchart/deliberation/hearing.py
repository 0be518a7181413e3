"""Hears one critique: weighs each answer to it, and finds how much of it still stands."""

from collections.abc import Iterable
from dataclasses import dataclass

from proofchart.deliberation import defender
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Record
from proofchart.deliberation.solidity import standing_severity
from proofchart.deliberation.wording import BUILTIN
from proofchart.v1.deliberation_pb2 import (
    TURN_KIND_CONCESSION,
    TURN_KIND_CRITIQUE,
    TURN_KIND_DEFENSE,
    Critique,
    Defense,
    Turn,
)
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

Answer = tuple[float, Defense]


@dataclass(frozen=True)
class Hearing:
    critique: Critique
    standing: float
    answers: list[Turn]


def hear(
    critique: Critique,
    filed: Iterable[Defense],
    path: Path,
    record: Record,
    *,
    builtin: bool,
    weighed: Iterable[Answer] = (),
) -> Hearing:
    """Hear the filed defenses, the built-in one, and those whose strength is already `weighed`."""
    own = defender.defend(critique, path, record) if builtin else None
    answers = [(strength_of(each, critique, record), each) for each in (*filed, own) if each]
    answers += weighed
    answers.sort(key=lambda answer: (-answer[0], answer[1].defense))
    best = answers[0][0] if answers else 0.0
    standing = standing_severity(critique.severity, best)

    turns = [_defense_turn(each, critique, strength, standing) for strength, each in answers]
    if builtin and not best:
        turns.append(_concession_turn(critique))
    return Hearing(critique, standing, turns)


def strength_of(defense: Defense, critique: Critique, record: Record) -> float:
    if not defense.item_ids:
        return defense.strength if defense.evidence.strip() else 0.0
    # A quote under attack cannot vouch for itself.
    cited = (record.by_id[item_id] for item_id in set(defense.item_ids) - set(critique.item_ids))
    return max(
        (
            each.merit
            for each in cited
            if each.is_current and each.item.stance == STANCE_SUPPORTS and not each.item.question
        ),
        default=0.0,
    )


def critique_turn(critique: Critique) -> Turn:
    return Turn(
        kind=TURN_KIND_CRITIQUE,
        path=critique.target,
        text=critique.content,
        author=critique.author,
        critique_id=critique.id,
        item_ids=critique.item_ids,
        evidence=critique.evidence,
        flaw=critique.flaw,
        remedy=critique.remedy,
        severity=critique.severity,
    )


def _defense_turn(defense: Defense, critique: Critique, strength: float, standing: float) -> Turn:
    return Turn(
        kind=TURN_KIND_DEFENSE,
        path=critique.target,
        text=defense.defense,
        author=defense.author,
        critique_id=critique.id,
        item_ids=defense.item_ids,
        evidence=defense.evidence,
        strength=strength,
        standing_severity=standing,
    )


def _concession_turn(critique: Critique) -> Turn:
    return Turn(
        kind=TURN_KIND_CONCESSION,
        path=critique.target,
        text=defender.concession(critique),
        author=BUILTIN,
        critique_id=critique.id,
        standing_severity=critique.severity,
    )
