"""An inquiry's report: the verdict first, then each hypothesis with its findings."""

from collections.abc import Iterator

from rich.console import RenderableType

from proofchart.cli.enums import words
from proofchart.cli.lookups import stale_warning
from proofchart.cli.printable import rounded_down
from proofchart.cli.views import argument, claims, verdicts
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    Row,
    joined,
    labelled,
    section,
    table,
    text,
)
from proofchart.v1.adjudication_pb2 import (
    BRANCH_STATUS_KILLED,
    BRANCH_STATUS_MERGED,
    BranchStatus,
    RankedHypothesis,
)
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import Backing, Claim

Ranked = list[tuple[Claim, RankedHypothesis | None]]


def overview(chart: Chart) -> Iterator[RenderableType]:
    yield text(chart.title, "bold underline")
    yield ""
    if chart.HasField("verdict"):
        yield verdicts.briefing(chart.verdict)
    elif chart.claims:
        yield labelled([("Cause", text("The verdict is pending.", CAUTION))])
    else:
        yield "It has no hypotheses yet."
        return
    if warning := stale_warning(chart):
        yield labelled([(text("STALE", ALARM), warning)])
    rows = [
        (
            claim.id,
            claim.text,
            rounded_down(ranked.confidence) if ranked else "",
            str(len(ranked.investigators)) if ranked else "",
            joined(claims.attention(claim), "\n"),
        )
        for claim, ranked in _in_rank_order(chart)
    ]
    yield ""
    yield table(["Id", "Hypothesis", "Confidence>", "Held by>", "Attention"], rows)


def hypotheses(chart: Chart, *, full: bool) -> Iterator[RenderableType]:
    for claim, ranked in _in_rank_order(chart):
        title = joined([text(claim.id, "bold"), rounded_down(ranked.confidence) if ranked else ""])
        yield from ("", section(title), text(claim.text, "bold"), "")
        yield labelled(_rows(claim, ranked, full=full), width=11)
    if shared := list(verdicts.shared_facts(chart.verdict)):
        yield from ("", section("Shared facts"), labelled(shared, width=11))


def backing(stand: Backing) -> str:
    ended = stand.status in (BRANCH_STATUS_KILLED, BRANCH_STATUS_MERGED)
    details = [
        f"{stand.confidence:.2f} sure" if stand.HasField("confidence") else "",
        words(BranchStatus, stand.status) if ended else "",
        stand.reason,
    ]
    said = "; ".join(filter(None, details))
    return f"{stand.investigator} ({said})" if said else stand.investigator


def _rows(claim: Claim, ranked: RankedHypothesis | None, *, full: bool) -> Iterator[Row]:
    if ranked:
        yield "Standing", verdicts.standing(ranked)
    stated = {stand.investigator.casefold(): backing(stand) for stand in claim.investigators}
    implied = {name.casefold(): name for name in (ranked.investigators if ranked else ())}
    yield "Held by", ", ".join((implied | stated).values())
    yield from claims.record(claim, inquiry=True, full=full)
    if ranked and (ranked.supporting or ranked.disconfirming):
        for fact in (*ranked.supporting, *ranked.disconfirming):
            if len(fact.evidence_ids) > 1:
                yield (
                    "One fact",
                    f"{', '.join(fact.evidence_ids)} count once, at {fact.confidence:.2f}",
                )
        yield "Weighed", verdicts.arithmetic(ranked)
    if full and claim.evidence:
        yield "Paths", argument.paths(claim, full=True)


def _in_rank_order(chart: Chart) -> Ranked:
    waiting = {claim.id: claim for claim in chart.claims}
    ranked: Ranked = [
        (waiting.pop(name), hypothesis)
        for hypothesis in chart.verdict.hypotheses
        for name in hypothesis.branch_ids
        if name in waiting
    ]
    return ranked + [(claim, None) for claim in waiting.values()]
