"""Whether a review, an assessment or a quote still describes the present.

Nothing stores a "current" flag: each answer compares a recorded basis with the present one.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.adjudication_pb2 import AdjudicateResponse
from proofchart.v1.case_pb2 import Case
from proofchart.v1.chart_pb2 import (
    REVIEW_STATE_CURRENT,
    REVIEW_STATE_NONE,
    REVIEW_STATE_STALE,
    Assessment,
    Basis,
    Chart,
    ReviewState,
)
from proofchart.v1.claim_pb2 import Claim, Evidence
from proofchart.v1.deliberation_pb2 import DeliberateResponse
from proofchart.v1.store_pb2 import ClaimAssessment, StoredChart, StoredReview


@dataclass(frozen=True)
class CitedSource:
    name: str
    version: int
    removed: bool


@dataclass(frozen=True)
class Snapshot:
    """A chart and all that its meaning depends on, as one transaction saw them."""

    key: int
    epoch: str
    case: Case
    stored: StoredChart
    sources: Mapping[str, CitedSource] = field(default_factory=dict)
    review: StoredReview | None = None
    assessment: Assessment = field(default_factory=Assessment)
    results: dict[str, ClaimAssessment] = field(default_factory=dict)
    verdict: AdjudicateResponse | None = None
    # The present version of each source that a hearing consulted, if the reader may see it.
    consulted: Mapping[str, int] = field(default_factory=dict)

    @property
    def chart(self) -> Chart:
        return self.stored.chart

    @cached_property
    def basis(self) -> Basis:
        versions = {source_id: source.version for source_id, source in self.sources.items()}
        return self._basis(self.chart.revision, versions)

    @property
    def etag(self) -> str:
        basis = self.basis
        versions = sorted(basis.source_versions.items())
        state = f"{basis.epoch} {self.key} {basis.policy_version} {versions}"
        return f"{basis.revision}-{hashlib.sha256(state.encode()).hexdigest()[:16]}"

    @property
    def assessed(self) -> bool:
        return self.assessment.basis == self.basis

    @property
    def review_is_stale(self) -> bool:
        return review_state(self.review, self.basis) == REVIEW_STATE_STALE

    def circumstances(self) -> bytes:
        """Return a hash of all that a claim's meaning depends on, besides itself and its result."""
        versions = sorted(self.basis.source_versions.items())
        state = self.epoch, self.chart.kind, self.case.policy_version, versions
        policy = self.case.policy.minimum_score
        return hashlib.sha256(
            repr((state, policy, sorted(self.consulted.items()))).encode()
        ).digest()

    def basis_of(self, claim: Claim) -> Basis:
        versions = {item.source_id: self.sources[item.source_id].version for item in claim.evidence}
        return self._basis(claim.revision, versions)

    def result_of(self, claim: Claim) -> ClaimAssessment | None:
        """Return the claim's assessment, unless it was computed from something else."""
        result = self.results.get(claim.id)
        return result if result is not None and result.basis == self.basis_of(claim) else None

    def deliberation_of(self, result: ClaimAssessment) -> DeliberateResponse:
        """Prefer the last hearing, unless it may repeat words that changed or are now closed."""
        hearing = result.hearing
        if result.HasField("hearing") and all(
            self.consulted.get(source) == version for source, version in hearing.consulted.items()
        ):
            return hearing.deliberation
        return result.deliberation

    def is_stale(self, evidence: Evidence) -> bool:
        return evidence.source_version != self.sources[evidence.source_id].version

    def _basis(self, revision: int, versions: Mapping[str, int]) -> Basis:
        return Basis(
            epoch=self.epoch,
            revision=revision,
            source_versions=versions,
            policy_version=self.case.policy_version,
        )


def review_state(review: StoredReview | None, present: Basis) -> ReviewState.ValueType:
    """Say whether a sign-off still describes the chart and the sources it cites."""
    if review is None or review.basis.revision != present.revision:
        return REVIEW_STATE_NONE
    return REVIEW_STATE_CURRENT if review.basis == present else REVIEW_STATE_STALE


def check_etag(given: str, present: str, what: str) -> None:
    if not given:
        raise invalid("etag", "is required: pass the one that you last read")
    if given != present:
        raise ProofchartError(
            Reason.CONFLICT, f"{what} changed since you read it, so nothing was saved; read again"
        )
