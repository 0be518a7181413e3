"""A case's scoring policy."""

from proofchart.errors import at, check_range
from proofchart.source_types import SourceTypes
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.scoring_pb2 import ScoringPolicy

DEFAULT_MINIMUM_SCORE = 40


def checked_policy(stated: Policy) -> Policy:
    """Return the policy in one spelling, so that restating it is no change."""
    minimum = stated.minimum_score if stated.HasField("minimum_score") else DEFAULT_MINIMUM_SCORE
    check_range("policy.minimum_score", minimum, 0, 100)
    check_range("policy.evidence_per_section", stated.evidence_per_section, 0, 1000)
    with at("policy.scoring"):
        types = SourceTypes(stated.scoring.weights)
    weights = {types.canonical(name): weight for name, weight in stated.scoring.weights.items()}
    return Policy(
        minimum_score=minimum,
        evidence_per_section=stated.evidence_per_section,
        scoring=ScoringPolicy(weights=weights),
    )
