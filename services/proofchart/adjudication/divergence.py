"""Finds the facts that were read in opposite ways, and says which reading is stronger."""

from collections.abc import Iterator, Sequence

from proofchart.adjudication.hypotheses import Reading
from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.submission import UNSTATED
from proofchart.adjudication.terms import terms_of
from proofchart.text.particulars import particulars
from proofchart.v1.adjudication_pb2 import (
    FINDING_TYPE_DISCONFIRMING,
    FINDING_TYPE_SUPPORTING,
    FINDING_TYPE_UNSPECIFIED,
    DivergencePoint,
    FindingType,
)

GROUNDS = (
    "it rests on a reproduction, and the other does not",
    "it is more specific",
    "it is more specific, since it adds to what is said in general terms",
    "its source is more reliable",
    "it is held with more confidence, and nothing else sets them apart",
)


def divergence_points(outcome: Outcome) -> Iterator[DivergencePoint]:
    for fact, readers in outcome.facts.items():
        if len(readers) == 1:
            continue
        supported = {each.statement: reading for each, reading in readers if reading.best.supports}
        opposed = {
            each.statement: reading for each, reading in readers if not reading.best.supports
        }
        # To read a fact for a claim and against its denial is to read it one way.
        mirrored = outcome.about_a_claim and supported.keys().isdisjoint(opposed)
        if supported and opposed and not mirrored:
            stronger, reason = _stronger([*supported.values()], [*opposed.values()])
            shown = readers[0][1].best
            yield DivergencePoint(
                fact=fact,
                source=shown.source,
                finding=shown.finding,
                supports=supported,
                disconfirms=opposed,
                stronger=stronger,
                reason=reason,
            )


def _stronger(
    supporting: Sequence[Reading], disconfirming: Sequence[Reading]
) -> tuple[FindingType.ValueType, str]:
    items = [reading.best for reading in (*supporting, *disconfirming)]
    findings = {item.finding for item in items}
    specificity = _specificity(findings)
    all_rated = all(item.reliability != UNSTATED for item in items)

    def grounds(reading: Reading) -> tuple[float, ...]:
        item = reading.best
        reliability = item.reliability if all_rated else 0
        return reading.reproduction, *specificity[item.finding], reliability, item.confidence

    sides = zip(
        GROUNDS, max(map(grounds, supporting)), max(map(grounds, disconfirming)), strict=True
    )
    for ground, in_favor, against in sides:
        if in_favor > against:
            return FINDING_TYPE_SUPPORTING, f"The supporting reading is stronger: {ground}."
        if against > in_favor:
            return FINDING_TYPE_DISCONFIRMING, f"The disconfirming reading is stronger: {ground}."
    return FINDING_TYPE_UNSPECIFIED, "Neither reading is stronger."


def _specificity(findings: set[str]) -> dict[str, tuple[int, bool]]:
    """Give each finding its number of details, and whether it adds to the barest of them."""
    if len(findings) == 1:
        return dict.fromkeys(findings, (0, False))
    terms = {finding: set(terms_of(finding)) for finding in sorted(findings)}
    barest = min(terms.values(), key=len)
    return {finding: (_details(finding), terms[finding] > barest) for finding in findings}


def _details(finding: str) -> int:
    return len({each.value for each in particulars(finding) if not each.doubtful})
