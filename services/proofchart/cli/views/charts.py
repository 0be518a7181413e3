"""A chart's report: its standing at a glance, then each claim in turn."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted
from proofchart.cli.views import anchors, argument, evidence
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    paragraphs,
    say,
    say_table,
    table,
    text,
    when,
)
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    REVIEW_STATE_CURRENT,
    REVIEW_STATE_STALE,
    AnchorOffer,
    Chart,
    Review,
)
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_DISPUTED,
    CLAIM_STATUS_PARTIAL,
    CLAIM_STATUS_PENDING,
    CLAIM_STATUS_SUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    Claim,
    ClaimStatus,
    Gap,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

STATUS_STYLES = {
    CLAIM_STATUS_SUPPORTED: f"bold {GOOD}",
    CLAIM_STATUS_PARTIAL: f"bold {CAUTION}",
    CLAIM_STATUS_DISPUTED: "bold magenta",
    CLAIM_STATUS_PENDING: "bold",
}


def report(
    chart: Chart, offers: Sequence[AnchorOffer], command: Callable[..., str], *, full: bool
) -> None:
    say(*_overview(chart))
    for claim in chart.claims:
        title = joined([text(claim.id, "bold"), status(claim), claim.section])
        say("", Rule(title, align="left", style=QUIET), text(claim.text, "bold"), "")
        say(labelled(_claim_rows(claim, full=full), width=11))
    if offers:
        say("", Rule(text("Stale evidence", ALARM), align="left", style=QUIET))
        anchors.offered(chart, offers, command)
    say("", Rule(style=QUIET), labelled(_standing(chart)), text(chart.notice, QUIET))


def summary(chart: Chart) -> None:
    say(*_overview(chart), "", text(chart.notice, QUIET))


def listing(charts: Sequence[Chart]) -> None:
    rows = [
        (chart.id, chart.title, str(chart.revision), when(chart.update_time), _review(chart.review))
        for chart in charts
    ]
    headings = ["Chart", "Title", "Revision>", "Saved", "Review"]
    say_table(headings, rows, empty="This case has no charts yet.")
    if charts:
        say("", text(charts[0].notice, QUIET))


def status(claim: Claim) -> Text:
    return text(words(ClaimStatus, claim.status), STATUS_STYLES.get(claim.status, ALARM))


def gap_row(gap: Gap) -> Row:
    return joined([text("GAP", f"bold {CAUTION}"), text(gap.id, QUIET)], " "), text(
        gap.text, CAUTION
    )


def _overview(chart: Chart) -> Iterator[RenderableType]:
    yield text(": ".join(filter(None, [chart.count, chart.title])), "bold underline")
    yield labelled(
        [
            ("Authority", joined([chart.authority, chart.jurisdiction])),
            ("Chart", joined([chart.id, f"revision {chart.revision}", f"etag {chart.etag}"])),
            *_standing(chart),
        ]
    )
    yield ""
    rows = [
        (
            claim.id,
            claim.text,
            status(claim),
            *_sides(claim),
            joined(_attention(claim), "\n"),
        )
        for claim in chart.claims
    ]
    headings = ["Id", "Claim", "Status", "For>", "Against>", "Attention"]
    yield table(headings, rows) if rows else "It has no claims yet."


def _standing(chart: Chart) -> Iterator[Row]:
    review = chart.review
    lines = [_review(review)]
    if review.state == REVIEW_STATE_STALE:
        lines.append(text(review.reason, ALARM))
        if review.affected_claims:
            lines.append(text(f"Claims affected: {', '.join(review.affected_claims)}"))
    yield "Review", joined(lines, "\n")
    if stale := [item.id for claim in chart.claims for item in claim.evidence if item.stale]:
        yield "Evidence", text(f"STALE: {', '.join(stale)}", ALARM)
    if chart.assessment.state != ASSESSMENT_STATE_CURRENT:
        yield "Scores", text("Scores are pending.", CAUTION)


def _review(review: Review) -> Text:
    signed = f"by {review.reviewer}, {when(review.time)}"
    if review.state == REVIEW_STATE_CURRENT:
        return joined([text("current", GOOD), f"reviewed {signed}"])
    if review.state == REVIEW_STATE_STALE:
        return joined([text("STALE", f"{ALARM} reverse"), f"was reviewed {signed}"])
    return text("not reviewed")


def _sides(claim: Claim) -> tuple[str, str]:
    """Count approved evidence. Stale support is left out; stale contrary evidence is not."""
    approved = [item for item in claim.evidence if item.state == EVIDENCE_STATE_APPROVED]
    supporting = sum(item.stance == STANCE_SUPPORTS and not item.stale for item in approved)
    return str(supporting), str(sum(item.stance == STANCE_CONTRADICTS for item in approved))


def _attention(claim: Claim) -> Iterator[Text]:
    if stale := sum(item.stale for item in claim.evidence):
        yield text(f"{stale} STALE", ALARM)
    if unverified := sum(not (item.verified or item.stale) for item in claim.evidence):
        yield text(f"{unverified} UNVERIFIED", ALARM)
    if claim.gaps:
        yield text(counted(len(claim.gaps), "gap").upper(), f"bold {CAUTION}")
    if proposed := sum(item.state == EVIDENCE_STATE_PROPOSED for item in claim.evidence):
        yield text(f"{proposed} proposed", CAUTION)


def _claim_rows(claim: Claim, *, full: bool) -> Iterator[Row]:
    yield from (evidence.row(item, full=full) for item in claim.evidence)
    if not claim.evidence:
        yield "Evidence", "None is cited."
    yield from map(gap_row, claim.gaps)
    yield "Analysis", paragraphs(claim.analysis, "cyan")
    if claim.evidence:
        yield "Paths", argument.paths(claim, full=full)
    if claim.HasField("verdict"):
        yield "Verdict", argument.verdict(claim.verdict, full=full)
