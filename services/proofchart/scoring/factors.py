"""The five factors, their sum and its level."""

from proofchart.v1.scoring_pb2 import (
    STRENGTH_LEVEL_INSUFFICIENT,
    STRENGTH_LEVEL_MODERATE,
    STRENGTH_LEVEL_STRONG,
    STRENGTH_LEVEL_WEAK,
    ScoredItem,
    StrengthLevel,
)

MOST_OWN_POINTS = 75


def add_score(
    scored: ScoredItem,
    weight: float,
    verified: bool,
    corroborations: int,
    contradictions: int,
    specificity: float,
) -> None:
    """Write the factors and what follows from them. Copying a message would double the cost."""
    factors = scored.factors
    factors.source_type = source = _tidy(weight * 30)
    factors.verification = verification = 25 if verified else 5
    factors.corroboration = gained = min(8 * corroborations, 25)
    factors.contradictions = lost = max(-5 * contradictions, -15)
    factors.specificity = detail = _tidy(specificity * 20)
    own_points = source + verification + detail
    scored.strength_score = score = _tidy(max(0, min(100, own_points + gained + lost)))
    scored.strength_level = level_of(score)
    scored.merit = _tidy(own_points / MOST_OWN_POINTS)
    scored.specificity = specificity
    scored.corroboration_count = corroborations
    scored.contradiction_count = contradictions


def level_of(score: float) -> StrengthLevel.ValueType:
    if score >= 75:
        return STRENGTH_LEVEL_STRONG
    if score >= 50:
        return STRENGTH_LEVEL_MODERATE
    return STRENGTH_LEVEL_WEAK if score >= 25 else STRENGTH_LEVEL_INSUFFICIENT


def _tidy(points: float) -> float:
    """Round to six places, so that binary arithmetic cannot leave 75 just short of strong."""
    return (points * 1e6 + 0.5) // 1 / 1e6
