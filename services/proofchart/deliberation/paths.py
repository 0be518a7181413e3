"""Draws the three paths from a record, and ties a caller's paths to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofchart.deliberation.language import KNOWLEDGE_OR_PURPOSE
from proofchart.deliberation.record import Exhibit, Record, by_origin, relied_on
from proofchart.deliberation.wording import PATH_NAMES, distinct, listing
from proofchart.text.particulars import Particular, covers, negations
from proofchart.v1.deliberation_pb2 import (
    PATH_TYPE_INTENTIONAL,
    PATH_TYPE_LITERAL,
    PATH_TYPE_PROCEDURAL,
    ArguedPath,
    PathType,
)

MOST_CORROBORATION_NAMED = 4
WORDS_THAT_CAN_NEGATE = 3

Step = tuple[Particular, Exhibit]

_NOTHING_BEHIND = {
    PATH_TYPE_LITERAL: "no verified, current quote supports the claim",
    PATH_TYPE_INTENTIONAL: "no verified, current quote speaks of purpose or knowledge",
    PATH_TYPE_PROCEDURAL: "the verified, current quotes do not give two dated steps",
}


@dataclass(frozen=True, kw_only=True)
class Path:
    type: PathType.ValueType
    argument: str
    base: float
    strengths: list[str]
    given: ArguedPath
    # Everything cited for the path, then the part of it that bears weight; both best first.
    offered: list[Exhibit]
    rests_on: list[Exhibit]

    @property
    def is_empty(self) -> bool:
        return not self.rests_on and not self.given.HasField("base_score")

    @property
    def has_proof(self) -> bool:
        return bool(self.rests_on) and self.rests_on[0].flaw is None


def paths_for(given: Sequence[ArguedPath], record: Record) -> list[Path]:
    drawn = (ArguedPath(type=path_type) for path_type in PATH_NAMES)
    return [path_for(each, record) for each in given or drawn]


def path_for(given: ArguedPath, record: Record) -> Path:
    if given.item_ids:
        cited = set(given.item_ids)
        offered = [exhibit for exhibit in record.supporting if exhibit.id in cited]
    else:
        offered = _suited_to(given.type, record)
    rests_on = relied_on(offered)
    own_merit = rests_on[0].merit if rests_on else 0.0
    return Path(
        type=given.type,
        argument=given.argument.strip() or _argument(given, rests_on),
        base=given.base_score if given.HasField("base_score") else own_merit,
        strengths=distinct([*given.strengths, *_corroboration(rests_on)]),
        given=given,
        offered=offered,
        rests_on=rests_on,
    )


def _suited_to(path_type: PathType.ValueType, record: Record) -> list[Exhibit]:
    if path_type == PATH_TYPE_INTENTIONAL:
        return [each for each in record.supporting if _shows_state_of_mind(each, record)]
    if path_type == PATH_TYPE_PROCEDURAL:
        dated = [exhibit for exhibit in record.supporting if exhibit.dates]
        return dated if _is_a_sequence(_steps(relied_on(dated))) else []
    return record.supporting


def _shows_state_of_mind(exhibit: Exhibit, record: Record) -> bool:
    """The words "I did not know" show nothing but a claim of ignorance."""
    if exhibit.state_of_mind is None:
        return False
    return bool(record.claim.negations) or any(
        not negations(" ".join(exhibit.text[: word.start()].split()[-WORDS_THAT_CAN_NEGATE:]))
        for word in KNOWLEDGE_OR_PURPOSE.finditer(exhibit.text)
    )


def _steps(exhibits: list[Exhibit]) -> list[Step]:
    """Return each date once, with the best exhibit that gives it, earliest first."""
    steps: dict[str, Step] = {}
    for exhibit in exhibits:
        for date in exhibit.dates:
            steps.setdefault(date.value, (date, exhibit))
    has_years = all(date.readings[0].year for date, _ in steps.values())
    return sorted(steps.values(), key=lambda step: step[0].readings[0][0 if has_years else 1 :])


def _is_a_sequence(steps: list[Step]) -> bool:
    """Say whether there are two different dates: "March 3" may only repeat "March 3, 2025"."""
    dates = [date for date, _ in steps]
    fullest = min(dates, key=lambda date: date.readings[0].count(0), default=None)
    return fullest is not None and not all(covers(fullest, date) for date in dates)


def _argument(given: ArguedPath, rests_on: list[Exhibit]) -> str:
    if not rests_on:
        if given.HasField("base_score"):
            return "No argument is stated."
        return f"Nothing is behind this path: {_NOTHING_BEHIND[given.type]}."
    best = rests_on[0]
    if given.type == PATH_TYPE_INTENTIONAL and best.state_of_mind:
        return f"Purpose or knowledge appears in {best.cited(best.state_of_mind.start())}."
    if given.type == PATH_TYPE_PROCEDURAL and (steps := _steps(rests_on)):
        dated = (f"{' '.join(date.text.split())} ({exhibit.place})" for date, exhibit in steps)
        return f"The dated steps are {listing(dated)}."
    return f"The record says {best.cited()}."


def _corroboration(rests_on: list[Exhibit]) -> list[str]:
    others = by_origin(exhibit for exhibit in rests_on if exhibit.flaw is None)[1:]
    return [
        f"An independent source agrees: {source[0].cited()}."
        for source in others[:MOST_CORROBORATION_NAMED]
    ]
