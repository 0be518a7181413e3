"""What a claim's evidence amounts to."""

from proofchart.chart.rules.kinds import Kind
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_CONTRADICTED,
    CLAIM_STATUS_DISPUTED,
    CLAIM_STATUS_PARTIAL,
    CLAIM_STATUS_PENDING,
    CLAIM_STATUS_SUPPORTED,
    CLAIM_STATUS_UNSUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_REJECTED,
    Claim,
    ClaimStatus,
    Evidence,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS


def is_acceptable(evidence: Evidence, minimum: float) -> bool:
    details = evidence.source_details
    return (
        evidence.verified
        and evidence.state != EVIDENCE_STATE_REJECTED
        and evidence.strength_score >= minimum
        and not (details.HasField("quality_score") and details.quality_score < minimum)
    )


def counts(evidence: Evidence, kind: Kind) -> bool:
    """Support counts only while it is verified; contrary evidence, until a person deals with it."""
    state = evidence.state
    approved = state == EVIDENCE_STATE_APPROVED
    if not (approved or (kind.is_inquiry and state != EVIDENCE_STATE_REJECTED)):
        return False
    return evidence.verified or (
        evidence.stance == STANCE_CONTRADICTS and (approved or not evidence.cautions)
    )


def claim_status(claim: Claim) -> ClaimStatus.ValueType:
    approved = [item for item in claim.evidence if item.state == EVIDENCE_STATE_APPROVED]
    support = [item for item in approved if item.stance == STANCE_SUPPORTS and not item.stale]
    if any(item.stance == STANCE_CONTRADICTS for item in approved):
        return CLAIM_STATUS_DISPUTED if support else CLAIM_STATUS_CONTRADICTED
    if not support:
        return CLAIM_STATUS_UNSUPPORTED
    if claim.gaps or not any(item.verified for item in support):
        return CLAIM_STATUS_PARTIAL
    if not claim.assessed:
        return CLAIM_STATUS_PENDING
    if any(item.acceptable for item in support):
        return CLAIM_STATUS_SUPPORTED
    return CLAIM_STATUS_PARTIAL
