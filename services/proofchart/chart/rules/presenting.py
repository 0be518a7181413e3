"""Turns a snapshot into the chart that a reader sees."""

import copy

from cachetools import LRUCache

from proofchart.chart.rules.freshness import Snapshot, review_state
from proofchart.chart.rules.gate import show_standing
from proofchart.chart.rules.kinds import KINDS
from proofchart.chart.rules.status import claim_status, counts, is_acceptable
from proofchart.results import show_deliberation, show_scores
from proofchart.results.notice import NOTICE
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    ASSESSMENT_STATE_OUTDATED,
    REVIEW_STATE_NONE,
    REVIEW_STATE_STALE,
    Chart,
    Review,
)
from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.store_pb2 import ClaimAssessment

REMEMBERED_BYTES = 4_000_000
# Most of a chart is the same from one read to the next. The key is all that `work_out` reads.
_WORKED_OUT: LRUCache[object, bytes] = LRUCache(
    REMEMBERED_BYTES, lambda claim: min(len(claim) + 1000, REMEMBERED_BYTES)
)


def present(snapshot: Snapshot) -> Chart:
    chart = copy.deepcopy(snapshot.chart)
    chart.etag = snapshot.etag
    chart.notice = NOTICE
    chart.review.CopyFrom(present_review(snapshot))
    chart.assessment.CopyFrom(snapshot.assessment)
    chart.assessment.state = (
        ASSESSMENT_STATE_CURRENT if snapshot.assessed else ASSESSMENT_STATE_OUTDATED
    )
    if snapshot.assessed and snapshot.verdict is not None:
        chart.verdict.CopyFrom(snapshot.verdict)
    circumstances = snapshot.circumstances()
    for claim in chart.claims:
        result = snapshot.results.get(claim.id)
        inputs = circumstances, claim.SerializeToString(), result and result.SerializeToString()
        if (worked_out := _WORKED_OUT.get(inputs)) is None:
            work_out(claim, snapshot)
            _WORKED_OUT[inputs] = claim.SerializeToString()
        else:
            claim.ParseFromString(worked_out)
    if KINDS[chart.kind].is_article:
        for claim in chart.claims:
            _show_in_text(claim, snapshot)
        show_standing(chart, snapshot.case.policy)
    return chart


def work_out(claim: Claim, snapshot: Snapshot) -> None:
    """Fill in, on a copy of a stored claim, the fields that are never stored."""
    kind = KINDS[snapshot.chart.kind]
    for item in claim.evidence:
        item.ClearField("likeness")
        if snapshot.is_stale(item):
            item.stale = True
        # A quote from a mere summary always carries a caution, which confirming does not lift.
        elif not item.cautions or (item.wording_confirmed and not item.source_details.summary_only):
            item.verified = True
        item.counted = counts(item, kind)
    if (result := snapshot.result_of(claim)) is not None:
        _show_result(claim, result, snapshot)
    claim.status = claim_status(claim)


def present_review(snapshot: Snapshot) -> Review:
    state = review_state(snapshot.review, snapshot.basis)
    if snapshot.review is None or state == REVIEW_STATE_NONE:
        return Review(state=REVIEW_STATE_NONE)
    review, reviewed = copy.deepcopy(snapshot.review.review), snapshot.review.basis
    review.state = state
    if state == REVIEW_STATE_STALE:
        changed = {
            source_id: source
            for source_id, source in snapshot.sources.items()
            if source.version != reviewed.source_versions.get(source_id)
        }
        review.changed_sources.extend(sorted(source.name for source in changed.values()))
        review.affected_claims.extend(
            claim.id
            for claim in snapshot.chart.claims
            if any(item.source_id in changed for item in claim.evidence)
        )
        causes = sorted(
            f"{source.name} {'was removed' if source.removed else 'changed'}"
            for source in changed.values()
        )
        if reviewed.policy_version != snapshot.basis.policy_version:
            causes.append("the case's scoring policy changed")
        if reviewed.epoch != snapshot.basis.epoch:
            causes.append("the store began a new history")
        review.reason = f"Since this review, {' and '.join(causes)}."
    return review


def _show_result(claim: Claim, result: ClaimAssessment, snapshot: Snapshot) -> None:
    minimum = snapshot.case.policy.minimum_score
    show_scores(claim, result.scores)
    for item in claim.evidence:
        item.acceptable = is_acceptable(item, minimum)
    claim.assessed = True
    show_deliberation(claim, snapshot.deliberation_of(result))
    if result.HasField("verdict"):
        claim.verdict.CopyFrom(result.verdict)


def _show_in_text(claim: Claim, snapshot: Snapshot) -> None:
    if (place := snapshot.stored.places.get(claim.id)) is not None:
        claim.start, claim.end, claim.pin = place.start, place.end, place.pin
    for quotation in claim.quotations:
        found_by = quotation.evidence_id
        quotation.passes = any(item.id == found_by and not item.stale for item in claim.evidence)
