"""What must hold before a person signs a chart off."""

from collections.abc import Iterable

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.gate import check_approvable
from proofchart.chart.rules.kinds import require_article
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.rules.presenting import present
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.chart_pb2 import CHART_KIND_ELEMENTS, Chart, Review
from proofchart.v1.claim_pb2 import CLAIM_STATUS_PENDING, CLAIM_STATUS_SUPPORTED, ClaimStatus
from proofchart.v1.store_pb2 import StoredReview


def sign_off(snapshot: Snapshot, reviewer: Caller, *, acknowledge_authority: bool) -> StoredReview:
    """Return the record of a review, or raise the first thing that stands in its way."""
    chart = present(snapshot)
    _check_reviewable(chart, acknowledge_authority=acknowledge_authority)
    return _record(snapshot, reviewer)


def approval(snapshot: Snapshot, approver: Caller) -> StoredReview:
    """Return the record of an article's approval, or raise what closes its gate."""
    require_article(snapshot.chart)
    check_approvable(present(snapshot))
    return _record(snapshot, approver)


def _record(snapshot: Snapshot, signer: Caller) -> StoredReview:
    chart = snapshot.chart
    review = Review(
        reviewer=signer.name, time=now(), revision=chart.revision, authority=chart.authority
    )
    return StoredReview(review=review, basis=snapshot.basis, reviewer_id=signer.id)


def _check_reviewable(chart: Chart, *, acknowledge_authority: bool) -> None:
    if chart.kind != CHART_KIND_ELEMENTS:
        instead = (
            "an article: approve it"
            if chart.HasField("article")
            else "an inquiry: approve its evidence"
        )
        raise invalid("chart_id", f"{chart.id} is {instead} instead")
    if not (chart.authority and chart.jurisdiction):
        raise ProofchartError(
            Reason.AUTHORITY_NOT_ACKNOWLEDGED,
            "the chart must name its jurisdiction and authority before they can be acknowledged",
        )
    if not acknowledge_authority:
        raise ProofchartError(
            Reason.AUTHORITY_NOT_ACKNOWLEDGED,
            f"check the elements against their authority, {chart.authority}"
            f" ({chart.jurisdiction}), and acknowledge it",
        )
    if not chart.claims:
        raise ProofchartError(Reason.GAP_REQUIRED, "the chart has no claims to review")
    _refuse_any(
        Reason.STALE_EVIDENCE,
        "reselect or remove the stale evidence first",
        (
            f"{item.id} on {claim.id} ({item.source})"
            for claim in chart.claims
            for item in claim.evidence
            if item.stale
        ),
    )
    _refuse_any(
        Reason.GAP_REQUIRED,
        "record a gap for each claim that is not supported",
        (
            f"{claim.id} is {ClaimStatus.Name(claim.status).removeprefix('CLAIM_STATUS_').lower()}"
            for claim in chart.claims
            if claim.status not in (CLAIM_STATUS_SUPPORTED, CLAIM_STATUS_PENDING) and not claim.gaps
        ),
    )
    _refuse_any(
        Reason.ASSESSMENT_OUTDATED,
        "these claims await their scores",
        (claim.id for claim in chart.claims if claim.status == CLAIM_STATUS_PENDING),
    )


def _refuse_any(reason: Reason, advice: str, blockers: Iterable[str]) -> None:
    if listed := ", ".join(blockers):
        raise ProofchartError(reason, f"{advice}: {listed}")
