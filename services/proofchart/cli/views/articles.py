"""Where an article stands, what blocks it, and what to do next."""

from collections.abc import Callable, Iterator

from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.lookups import proposed_support
from proofchart.cli.printable import counted
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    say,
    suggest,
    text,
    when,
)
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.draft_pb2 import RISK_HIGH, Risk
from proofchart.v1.gateway_pb2 import SubmitArticleTextResponse

Command = Callable[..., str]
Step = tuple[str, str]

STATE_STYLES = {
    pb.ARTICLE_STATE_PLAN_REVISION_REQUIRED: ALARM,
    pb.ARTICLE_STATE_READY_TO_DRAFT: f"bold {GOOD}",
    pb.ARTICLE_STATE_APPROVED: f"bold {GOOD}",
}


def standing(chart: Chart, command: Command, *, read: bool = False) -> None:
    """`read` says that the evidence was just shown. Approving is not offered before that."""
    say(labelled(standing_rows(chart)))
    if steps := list(_next_steps(chart, command, read=read)):
        suggest("Next:", steps)


def submitted(before: Chart, response: SubmitArticleTextResponse, command: Command) -> None:
    chart = response.chart
    if chart.revision == before.revision:
        say(f"Nothing changed: {chart.id} is still at revision {chart.revision}.")
    else:
        sections = counted(len({claim.section for claim in chart.claims}), "section")
        high = sum(claim.risk == RISK_HIGH for claim in chart.claims)
        say(
            f"Saved the {'draft' if chart.article.drafted else 'plan'} of {chart.id}: "
            f"{counted(len(chart.claims), 'claim')} in {sections}, {high:,} of high risk."
        )
    for notice in response.notices:
        say(text(f"Notice: {notice}", CAUTION))
    standing(chart, command)


def standing_rows(chart: Chart) -> Iterator[Row]:
    yield "State", state(chart)
    review = chart.review
    if review.state == pb.REVIEW_STATE_STALE:
        given = f"It was given by {review.reviewer}, {when(review.time)}."
        yield "Approval", joined([text("WITHDRAWN.", ALARM), given, review.reason], " ")
    if chart.assessment.state != pb.ASSESSMENT_STATE_CURRENT:
        yield "Scores", text("Scores are pending.", CAUTION)
    for blocker in chart.article.blockers:
        place = text(blocker.claim_id and blocker.section and f"({blocker.section})", QUIET)
        yield text("BLOCKER", ALARM), joined([blocker.reason, place], " ")


def state(chart: Chart) -> Text:
    article, review = chart.article, chart.review
    name = words(pb.ArticleState, article.state).upper().replace(" ", "_")
    parts = [text(name, STATE_STYLES.get(article.state, "bold"))]
    if article.state == pb.ARTICLE_STATE_APPROVED:
        parts.append(text(f"by {review.reviewer}, {when(review.time)}"))
    if article.blockers:
        parts.append(text(counted(len(article.blockers), "blocker"), ALARM))
    return joined(parts)


def risk(claim: Claim) -> Text:
    if not claim.risk:
        return Text()
    return text(f"{words(Risk, claim.risk)} risk", CAUTION if claim.risk == RISK_HIGH else QUIET)


def _next_steps(chart: Chart, command: Command, *, read: bool) -> Iterator[Step]:
    research = command("article", "research", "RESEARCH.yaml", "--article", chart.id)
    match chart.article.state:
        case pb.ARTICLE_STATE_PLANNED:
            yield "Add research, and test the plan against it", research
            yield "Or use the sources that the case has", command("suggest", chart.id)
        case pb.ARTICLE_STATE_PLAN_REVISION_REQUIRED:
            yield "Add research", research
            yield "Or revise the plan", command("article", "plan", chart.id, "PLAN.md")
        case pb.ARTICLE_STATE_READY_TO_DRAFT:
            yield "Submit the draft", command("article", "draft", chart.id, "DRAFT.md")
        case pb.ARTICLE_STATE_IN_REVIEW:
            yield from _review_steps(chart, command, read=read)


def _review_steps(chart: Chart, command: Command, *, read: bool) -> Iterator[Step]:
    blockers = chart.article.blockers
    blocked = {blocker.claim_id for blocker in blockers}
    if any(blocker.kind == pb.BLOCKER_KIND_STALE_EVIDENCE for blocker in blockers):
        yield "See what changed in the sources", command("evidence", "reanchor", chart.id)
    if any(claim.id in blocked and not claim.evidence for claim in chart.claims):
        yield "Look for the evidence that is missing", command("suggest", chart.id)
    if not read:
        yield "Read the claims beside their evidence", command("article", "matrix", chart.id)
        return
    as_shown = ("--etag", chart.etag)
    proposed = (item for claim in chart.claims for item in proposed_support(claim))
    if waiting := [item.id for item in proposed if item.acceptable]:
        approving = command("evidence", "approve", chart.id, *waiting, *as_shown)
        yield "Approve the acceptable support above, less any that you doubt", approving
    elif blockers:
        revising = command("article", "draft", chart.id, "DRAFT.md")
        yield "Reword or cut what the sources do not bear out, and submit it again", revising
    if not blockers:
        yield "Give final approval", command("article", "approve", chart.id, *as_shown)
