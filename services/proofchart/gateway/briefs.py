"""What each engine is asked about a chart's claims."""

from collections.abc import Iterable, Sequence

from proofchart.source_types import SourceTypes
from proofchart.v1 import adjudication_pb2 as pb
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_REJECTED,
    Backing,
    Claim,
    Evidence,
    FindingKind,
)
from proofchart.v1.deliberation_pb2 import DeliberateRequest, RecordItem
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreItem
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS, Stance

# The share of an item's merit that it loses with its verification: (25 - 5) / 75.
MERIT_OF_VERIFICATION = 20 / 75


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
                counted=item.counted,
            )
            for claim in claims
            for item in claim.evidence
        ],
    )


def deliberation_brief(claim: Claim) -> DeliberateRequest:
    """Approved evidence is heard even where it does not count, so that its flaw is raised."""
    heard = [item for item in claim.evidence if item.counted or _is_approved(item)]
    brief = DeliberateRequest(
        question=claim.text,
        gaps=[gap.text for gap in claim.gaps],
        evidence=map(_record_item, heard),
        critiques=[each.critique for each in claim.filings if each.HasField("critique")],
        defenses=[each.defense for each in claim.filings if each.HasField("defense")],
        skip_unmatched_defenses=True,
    )
    ids = {item.id for item in heard}
    for arguments in (brief.critiques, brief.defenses):
        for argument in arguments:
            argument.item_ids[:] = [each for each in argument.item_ids if each in ids]
    return brief


def dispute_brief(claim: Claim) -> pb.AdjudicateRequest:
    """Set a claim against its denial. Merit is the confidence: corroboration counts once."""
    return pb.AdjudicateRequest(
        question=claim.text,
        subject=pb.ADJUDICATION_SUBJECT_CLAIM,
        branches=[
            pb.Branch(
                hypothesis=claim.text,
                evidence=_findings(claim, STANCE_SUPPORTS),
                gaps=[gap.text for gap in claim.gaps],
            ),
            pb.Branch(
                hypothesis=f"It is not so that: {claim.text}",
                evidence=_findings(claim, STANCE_CONTRADICTS),
            ),
        ],
    )


def inquiry_brief(chart: Chart) -> pb.AdjudicateRequest:
    """Give each hypothesis one branch for its evidence, and an empty one for each other backer."""
    brief = pb.AdjudicateRequest(question=chart.title, subject=pb.ADJUDICATION_SUBJECT_CAUSE)
    for claim in chart.claims:
        branches = [
            brief.branches.add(
                hypothesis=claim.text,
                investigator=backing.investigator,
                confidence=backing.confidence if backing.HasField("confidence") else None,
                status=backing.status,
                reason=backing.reason,
            )
            for backing in _backers(claim) or [Backing()]
        ]
        branches[0].id = claim.id
        branches[0].evidence.extend(_findings(claim, STANCE_SUPPORTS))
        branches[0].gaps.extend(gap.text for gap in claim.gaps)
        if stale := [item.id for item in claim.evidence if _is_lost_support(item)]:
            branches[0].gaps.append(
                f"Support for {claim.id} was left out, as its source changed: {', '.join(stale)}"
            )
    _align_origins(brief)
    return brief


def _align_origins(brief: pb.AdjudicateRequest) -> None:
    """Origins are worked out claim by claim, but a fact must be one fact across hypotheses."""
    findings = [finding for branch in brief.branches for finding in branch.evidence]
    merged: dict[str, str] = {}

    def root(origin: str) -> str:
        while origin in merged:
            origin = merged[origin]
        return origin

    first_of_source: dict[str, str] = {}
    for finding in findings:
        origins = {
            root(first_of_source.setdefault(finding.source, finding.origin)),
            root(finding.origin),
        }
        if len(origins) > 1:
            merged[max(origins)] = min(origins)
    for finding in findings if merged else ():
        finding.origin = root(finding.origin)


def _backers(claim: Claim) -> list[Backing]:
    backers = {backing.investigator.casefold(): backing for backing in claim.investigators}
    for item in claim.evidence:
        if item.counted and item.stance == STANCE_SUPPORTS and (name := item.rating.investigator):
            backers.setdefault(name.casefold(), Backing(investigator=name))
    return list(backers.values())


def _record_item(item: Evidence) -> RecordItem:
    return RecordItem(
        id=item.id,
        source=item.source,
        source_type=item.source_type,
        origin=item.origin,
        quote=item.quote,
        pin=item.pin,
        stance=item.stance,
        verified=not item.stale,
        stale=item.stale,
        merit=_weight(item),
        speaker=item.speaker,
        question=item.question,
        cautions=() if item.wording_confirmed else item.cautions,
    )


def _findings(claim: Claim, favoured: Stance.ValueType) -> Iterable[pb.BranchEvidence]:
    for item in claim.evidence:
        if item.counted:
            rating = item.rating
            yield pb.BranchEvidence(
                id=item.id,
                source=item.source,
                origin=item.origin,
                finding=item.quote,
                start=item.start,
                end=item.end,
                type=pb.FINDING_TYPE_SUPPORTING
                if item.stance == favoured
                else pb.FINDING_TYPE_DISCONFIRMING,
                confidence=rating.confidence if rating.HasField("confidence") else _weight(item),
                reliability=_weight(item),
                approved=_is_approved(item),
                kind=FindingKind.Name(rating.kind).rpartition("_")[2].lower()
                if rating.kind
                else "",
                fact=rating.fact,
                addressed=rating.addressed,
                timestamp=rating.timestamp,
            )


def _weight(item: Evidence) -> float:
    """Contrary evidence keeps its merit when it goes stale, so a change never helps a claim."""
    lost_its_verification = item.stale and (item.wording_confirmed or not item.cautions)
    if lost_its_verification and item.stance == STANCE_CONTRADICTS:
        return min(1, round(item.merit + MERIT_OF_VERIFICATION, 9))
    return item.merit


def _is_lost_support(item: Evidence) -> bool:
    return item.stale and item.stance == STANCE_SUPPORTS and item.state != EVIDENCE_STATE_REJECTED


def _is_approved(item: Evidence) -> bool:
    return item.state == EVIDENCE_STATE_APPROVED
