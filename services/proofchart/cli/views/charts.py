"""A chart's report: its standing at a glance, then each claim in turn."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from proofchart.cli.lookups import is_article, is_inquiry
from proofchart.cli.printable import counted
from proofchart.cli.views import anchors, argument, articles, claims, inquiries, matrix
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    say,
    say_table,
    section,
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
    EVIDENCE_STATE_APPROVED,
    Claim,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS


def report(
    chart: Chart, offers: Sequence[AnchorOffer], command: Callable[..., str], *, full: bool
) -> None:
    if is_article(chart):
        say(*matrix.heading(chart, counted(len(chart.claims), "claim")))
        say(*matrix.sections(chart, full=full))
    else:
        say(*_overview(chart))
        say(*(inquiries.hypotheses if is_inquiry(chart) else _elements)(chart, full=full))
    if offers:
        say("", section(text("Stale evidence", ALARM)))
        anchors.offered(chart, offers, command)
    if is_article(chart):
        matrix.closing(chart, command)
    else:
        say("", Rule(style=QUIET), labelled(_standing(chart)), text(chart.notice, QUIET))


def summary(chart: Chart) -> None:
    say(*_overview(chart), "", text(chart.notice, QUIET))


def listing(charts: Sequence[Chart]) -> None:
    rows = [
        (
            chart.id,
            chart.title,
            str(chart.revision),
            when(chart.update_time),
            _in_brief(chart),
        )
        for chart in charts
    ]
    headings = ["Chart", "Title", "Revision>", "Saved", "Review"]
    say_table(headings, rows, empty="This case has no charts yet.")
    if charts:
        say("", text(charts[0].notice, QUIET))


def _in_brief(chart: Chart) -> Text:
    if is_article(chart):
        return articles.state(chart)
    return text("(an inquiry)", QUIET) if is_inquiry(chart) else _review(chart.review)


def _elements(chart: Chart, *, full: bool) -> Iterator[RenderableType]:
    for claim in chart.claims:
        title = joined([text(claim.id, "bold"), claims.status(claim), claim.section])
        yield from ("", section(title), text(claim.text, "bold"), "")
        yield labelled(_claim_rows(claim, full=full), width=11)


def _identity(chart: Chart) -> Text:
    return joined([chart.id, f"revision {chart.revision}", f"etag {chart.etag}"])


def _overview(chart: Chart) -> Iterator[RenderableType]:
    if is_inquiry(chart):
        yield from inquiries.overview(chart)
        return
    yield text(": ".join(filter(None, [chart.count, chart.title])), "bold underline")
    yield labelled(
        [
            ("Authority", joined([chart.authority, chart.jurisdiction])),
            ("Chart", _identity(chart)),
            *_standing(chart),
        ]
    )
    yield ""
    rows = [
        (
            claim.id,
            claim.text,
            claims.status(claim),
            *_sides(claim),
            joined(claims.attention(claim), "\n"),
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
    yield ("Inquiry", _identity(chart)) if is_inquiry(chart) else ("Review", joined(lines, "\n"))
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


def _claim_rows(claim: Claim, *, full: bool) -> Iterator[Row]:
    yield from claims.record(claim, inquiry=False, full=full)
    if claim.evidence:
        yield "Paths", argument.paths(claim, full=full)
    if claim.HasField("verdict"):
        yield "Verdict", argument.verdict(claim.verdict, full=full)
