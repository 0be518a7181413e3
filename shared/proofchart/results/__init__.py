"""Writes the engines' results onto a claim, for readers and for the next engine alike."""

from collections.abc import Iterable

from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.deliberation_pb2 import DeliberateResponse
from proofchart.v1.scoring_pb2 import ScoredItem


def show_scores(claim: Claim, scores: Iterable[ScoredItem]) -> None:
    for item, score in zip(claim.evidence, scores, strict=True):
        item.strength_score = score.strength_score
        item.strength_level = score.strength_level
        item.source_type = score.source_type
        item.merit = score.merit
        item.factors.CopyFrom(score.factors)
        # Merging lists costs as much when they are empty, and most are.
        if score.corroboration_count:
            item.corroborating_sources.extend(score.corroborating_sources)
        if score.contradiction_count:
            item.contradicting_sources.extend(score.contradicting_sources)


def show_deliberation(claim: Claim, result: DeliberateResponse) -> None:
    """Replace any that the claim already shows."""
    if claim.paths:
        del claim.paths[:], claim.exchange[:]
    claim.paths.extend(result.paths)
    claim.exchange.extend(result.exchange)
    claim.best_path, claim.model = result.best_path, result.model
    claim.dropped[:] = result.dropped
