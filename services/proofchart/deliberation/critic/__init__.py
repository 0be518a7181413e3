"""The built-in critic, which says from the record alone what the other side will attack."""

from collections.abc import Iterator, Sequence

from proofchart.deliberation.critic import assumptions, chronology, conflicts, coverage, quality
from proofchart.deliberation.critic.objection import Objection
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Record
from proofchart.v1.deliberation_pb2 import PATH_TYPE_LITERAL, Critique

Raised = tuple[Critique, Objection]


def criticize(paths: Sequence[Path], record: Record, gaps: Sequence[str]) -> dict[str, Raised]:
    """Return each critique, with the objection that it puts, by its id."""
    to_the_claim = [*_objections_to_claim(record), *assumptions.recorded_gaps(gaps)]
    critiques: dict[str, Raised] = {}
    for path in paths:
        objections = list(quality.flawed_quotes(path))
        # With nothing to argue, the case against the claim is still made, but only once.
        if not path.is_empty or path.type == PATH_TYPE_LITERAL:
            objections += [*to_the_claim, *_objections_to_path(path, record)]
        for objection in objections:
            critique = objection.against(path.type)
            critiques.setdefault(critique.id, (critique, objection))
    return critiques


def _objections_to_claim(record: Record) -> Iterator[Objection]:
    yield from chronology.dates_out_of_order(record.claim, record)
    if record.relied_on:
        yield from coverage.uncovered_particulars(record)
        yield from conflicts.opposite_wording(record)
        yield from conflicts.reversed_meaning(record)
        yield from assumptions.leaps(record)


def _objections_to_path(path: Path, record: Record) -> Iterator[Objection]:
    yield from quality.lone_weak_source(path, record.claim)
    yield from quality.dependent_sources(path)
    yield from conflicts.contrary_evidence(path, record)
    yield from assumptions.taken_for_granted(path, record)
    yield from chronology.steps_out_of_order(path, record)
