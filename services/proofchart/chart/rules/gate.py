"""Where an article stands, and what keeps it from going further."""

from collections import defaultdict
from collections.abc import Iterator

from proofchart.errors import ProofchartError, Reason
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1 import claim_pb2
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.claim_pb2 import Claim, Evidence
from proofchart.v1.draft_pb2 import RISK_HIGH
from proofchart.v1.text_pb2 import STANCE_SUPPORTS


def show_standing(chart: pb.Chart, policy: Policy) -> None:
    """Work out the state and the blockers of an article whose claims and review are presented."""
    article = chart.article
    if article.drafted:
        article.blockers.extend(_draft_blockers(chart))
        approved = chart.review.state == pb.REVIEW_STATE_CURRENT
        article.state = pb.ARTICLE_STATE_APPROVED if approved else pb.ARTICLE_STATE_IN_REVIEW
    elif article.plan_checked and all(claim.assessed for claim in chart.claims):
        article.blockers.extend(_plan_blockers(chart, policy.evidence_per_section or 1))
        article.state = (
            pb.ARTICLE_STATE_PLAN_REVISION_REQUIRED
            if article.blockers
            else pb.ARTICLE_STATE_READY_TO_DRAFT
        )
    else:
        article.state = pb.ARTICLE_STATE_PLANNED


def check_draftable(chart: pb.Chart) -> None:
    article = chart.article
    if article.state == pb.ARTICLE_STATE_PLAN_REVISION_REQUIRED:
        raise ProofchartError(Reason.PLAN_NOT_READY, f"the plan needs revising: {_listed(article)}")
    if article.state == pb.ARTICLE_STATE_PLANNED:
        if article.plan_checked:
            raise ProofchartError(Reason.ASSESSMENT_OUTDATED, "the plan awaits its scores")
        raise ProofchartError(
            Reason.PLAN_NOT_READY, "the plan has not been checked: gather its evidence first"
        )


def check_approvable(chart: pb.Chart) -> None:
    if not chart.article.drafted:
        raise ProofchartError(Reason.GATE_CLOSED, "the article has no draft to approve")
    if chart.assessment.state != pb.ASSESSMENT_STATE_CURRENT:
        raise ProofchartError(Reason.ASSESSMENT_OUTDATED, "the article awaits its scores")
    if count := len(chart.article.blockers):
        blockers = f"{count:,} blocker{'s' * (count > 1)}"
        raise ProofchartError(Reason.GATE_CLOSED, f"{blockers}: {_listed(chart.article)}")


def _plan_blockers(chart: pb.Chart, needed: int) -> Iterator[pb.Blocker]:
    if not chart.claims:
        yield pb.Blocker(kind=pb.BLOCKER_KIND_NO_CLAIMS, reason="the plan makes no claim")
    support: defaultdict[str, list[Evidence]] = defaultdict(list)
    for claim in chart.claims:
        support[claim.section] += _standing_support(claim)
    for section, items in support.items():
        acceptable = {(item.source_id, item.start, item.end) for item in items if item.acceptable}
        if len(acceptable) < needed:
            has = f"{len(acceptable)} of the {needed} acceptable items that it needs"
            lacks = f"has {has}" if needed > 1 else "has no acceptable supporting evidence"
            why = f" ({_why_unacceptable(items)})" if any(not e.acceptable for e in items) else ""
            yield pb.Blocker(
                kind=pb.BLOCKER_KIND_SECTION_LACKS_EVIDENCE,
                section=section,
                reason=f"{section or 'the opening'} {lacks}{why}; add research, or revise the plan",
            )


def _draft_blockers(chart: pb.Chart) -> Iterator[pb.Blocker]:
    if not chart.claims:
        yield pb.Blocker(kind=pb.BLOCKER_KIND_NO_CLAIMS, reason="no claim was found to check")
    for claim in chart.claims:
        for kind, reason in _faults(claim):
            yield pb.Blocker(kind=kind, section=claim.section, claim_id=claim.id, reason=reason)


def _faults(claim: Claim) -> Iterator[tuple[pb.BlockerKind.ValueType, str]]:
    if stale := [item.id for item in claim.evidence if item.stale]:
        advice = f"reselect or remove {', '.join(stale)}"
        yield pb.BLOCKER_KIND_STALE_EVIDENCE, f"{claim.id} cites a source that changed; {advice}"
    for quotation in claim.quotations:
        if not quotation.passes:
            why = "its source changed" if quotation.evidence_id else quotation.explanation
            yield pb.BLOCKER_KIND_FAILED_QUOTATION, f"a quotation in {claim.id} fails: {why}"
    if claim.risk != RISK_HIGH or claim.status == claim_pb2.CLAIM_STATUS_SUPPORTED:
        return
    if claim.status == claim_pb2.CLAIM_STATUS_PENDING:
        yield pb.BLOCKER_KIND_SCORES_PENDING, f"{claim.id} awaits its scores"
    else:
        yield pb.BLOCKER_KIND_UNSUPPORTED_CLAIM, f"{claim.id} is of high risk, and {_lack(claim)}"


def _lack(claim: Claim) -> str:
    support = _standing_support(claim)
    if claim.status in (claim_pb2.CLAIM_STATUS_CONTRADICTED, claim_pb2.CLAIM_STATUS_DISPUTED):
        return "approved evidence stands against it"
    if claim.status == claim_pb2.CLAIM_STATUS_PARTIAL:
        return "has a recorded gap" if claim.gaps else _why_unacceptable(support)
    proposed = [item for item in support if item.state == claim_pb2.EVIDENCE_STATE_PROPOSED]
    if waiting := [item.id for item in proposed if not item.stale]:
        return f"its evidence awaits approval ({', '.join(waiting)})"
    return "nothing supports it; support, reword or remove it"


def _standing_support(claim: Claim) -> list[Evidence]:
    return [
        item
        for item in claim.evidence
        if item.stance == STANCE_SUPPORTS and item.state != claim_pb2.EVIDENCE_STATE_REJECTED
    ]


def _why_unacceptable(items: list[Evidence]) -> str:
    item = next((each for each in items if not each.acceptable), None)
    if item is None:
        return "its acceptable evidence awaits approval"
    if item.stale:
        return f"the source of {item.id} changed"
    if item.source_details.summary_only:
        return f"{item.id} is from a summary, without the text that was retrieved"
    if not item.verified:
        return f"the wording of {item.id} needs confirming"
    return f"{item.id} or its source scores under the case's minimum"


def _listed(article: pb.Article) -> str:
    return ". ".join(blocker.reason for blocker in article.blockers)
