"""What each engine is asked about a chart's claims."""

from collections.abc import Sequence

from proofchart.source_types import SourceTypes
from proofchart.v1 import adjudication_pb2 as adjudication
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_APPROVED, Claim, Evidence
from proofchart.v1.deliberation_pb2 import DeliberateRequest, RecordItem
from proofchart.v1.scoring_pb2 import ScoredItem, ScoreEvidenceRequest, ScoreItem
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS, Stance


def counts(item: Evidence) -> bool:
    """Support counts only while it is verified; contrary evidence, until a person deals with it."""
    approved = item.state == EVIDENCE_STATE_APPROVED
    return approved and (item.verified or item.stance == STANCE_CONTRADICTS)


def scoring_brief(claims: Sequence[Claim], policy: Policy) -> ScoreEvidenceRequest:
    # A type that was stated under an earlier policy may be one that this policy lacks.
    known = SourceTypes(policy.scoring.weights).weights
    return ScoreEvidenceRequest(
        policy=policy.scoring,
        items=[
            ScoreItem(
                id=item.id,
                claim=claim.id,
                source_doc=item.source,
                source_title=item.source_title,
                source_type=item.source_details.type if item.source_details.type in known else "",
                origin=item.origin,
                quote=item.quote,
                stance=item.stance,
                verified=item.verified,
                counted=counts(item),
            )
            for claim in claims
            for item in claim.evidence
        ],
    )


def deliberation_brief(claim: Claim, scores: Sequence[ScoredItem]) -> DeliberateRequest:
    return DeliberateRequest(
        question=claim.text,
        gaps=[gap.text for gap in claim.gaps],
        evidence=[
            RecordItem(
                id=item.id,
                source=item.source,
                source_type=score.source_type,
                origin=item.origin,
                quote=item.quote,
                pin=item.pin,
                stance=item.stance,
                verified=not item.stale,
                stale=item.stale,
                merit=score.merit,
                speaker=item.speaker,
                question=item.question,
                cautions=() if item.wording_confirmed else item.cautions,
            )
            for item, score in zip(claim.evidence, scores, strict=True)
            if item.state == EVIDENCE_STATE_APPROVED
        ],
    )


def dispute_brief(claim: Claim, scores: Sequence[ScoredItem]) -> adjudication.AdjudicateRequest:
    """Set a claim against its denial. Merit is the confidence: corroboration counts once."""
    counted = [pair for pair in zip(claim.evidence, scores, strict=True) if counts(pair[0])]
    return adjudication.AdjudicateRequest(
        question=claim.text,
        subject=adjudication.ADJUDICATION_SUBJECT_CLAIM,
        branches=[
            adjudication.Branch(
                hypothesis=claim.text,
                evidence=[_finding(item, score, STANCE_SUPPORTS) for item, score in counted],
                gaps=[gap.text for gap in claim.gaps],
            ),
            adjudication.Branch(
                hypothesis=f"It is not so that: {claim.text}",
                evidence=[_finding(item, score, STANCE_CONTRADICTS) for item, score in counted],
            ),
        ],
    )


def _finding(
    item: Evidence, score: ScoredItem, favoured: Stance.ValueType
) -> adjudication.BranchEvidence:
    return adjudication.BranchEvidence(
        id=item.id,
        source=item.source,
        origin=item.origin,
        finding=item.quote,
        start=item.start,
        end=item.end,
        confidence=score.merit,
        approved=item.state == EVIDENCE_STATE_APPROVED,
        type=adjudication.FINDING_TYPE_SUPPORTING
        if item.stance == favoured
        else adjudication.FINDING_TYPE_DISCONFIRMING,
    )
