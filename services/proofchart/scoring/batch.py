"""Scores a batch of items: settles each item's inputs, then filters and summarizes."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from proofchart.errors import ProofchartError, check_range, invalid
from proofchart.scoring.factors import add_score
from proofchart.scoring.independence import OPPOSITE, Sides, origin_of
from proofchart.scoring.specificity import specificity_of
from proofchart.source_types import SourceTypes
from proofchart.v1.scoring_pb2 import (
    STRENGTH_LEVEL_INSUFFICIENT,
    STRENGTH_LEVEL_MODERATE,
    STRENGTH_LEVEL_STRONG,
    STRENGTH_LEVEL_WEAK,
    ScoredItem,
    ScoreEvidenceRequest,
    ScoreEvidenceResponse,
    ScoreFilters,
    ScoreItem,
    ScoreSummary,
    StrengthLevel,
)

RELIABLE = frozenset({STRENGTH_LEVEL_STRONG, STRENGTH_LEVEL_MODERATE})
EVERY_LEVEL = RELIABLE | {STRENGTH_LEVEL_WEAK, STRENGTH_LEVEL_INSUFFICIENT}


def score_batch(request: ScoreEvidenceRequest) -> ScoreEvidenceResponse:
    """Score every item, or raise ProofchartError naming the first field at fault."""
    wanted = _wanted_levels(request.filters)
    try:
        types = SourceTypes(request.policy.weights)
    except ProofchartError as error:
        raise error.within("policy") from None
    items = list(request.items)
    _check_ids(items)
    scorer = _Scorer(types, Sides(items))
    response = ScoreEvidenceResponse()
    add = response.items.add
    scored = [add() for _ in items]
    for index, item in enumerate(items):
        try:
            scorer.score(item, scored[index])
        except ProofchartError as error:
            raise error.within(f"items[{index}]") from None
    response.summary.CopyFrom(_summary(scored))
    if wanted == EVERY_LEVEL:
        return response
    passing = [each for each in scored if each.strength_level in wanted]
    return ScoreEvidenceResponse(items=passing, summary=response.summary)


class _Scorer:
    """Scores the items of one batch, working out each file name and each quote once."""

    def __init__(self, types: SourceTypes, sides: Sides) -> None:
        self._weights = types.weights
        self._canonical = cache(types.canonical)
        self._infer = cache(types.infer)
        self._specificity_of = cache(specificity_of)
        self._sides = sides

    def score(self, item: ScoreItem, scored: ScoredItem) -> None:
        scored.id = item.id
        scored.source_doc = name = item.source_doc
        stated = item.source_type
        scored.source_type = kind = (
            self._canonical(stated) if stated else self._infer(name, item.source_title)
        )
        corroborations, contradictions = self._counts(item, scored)
        add_score(
            scored,
            self._weights[kind],
            item.verified,
            corroborations,
            contradictions,
            self._specificity(item),
        )

    def _specificity(self, item: ScoreItem) -> float:
        stated = item.specificity
        check_range("specificity", stated)
        if stated or item.HasField("specificity"):
            return stated
        return self._specificity_of(item.quote)

    def _counts(self, item: ScoreItem, scored: ScoredItem) -> tuple[int, int]:
        """Return the counts for and against, and name the sources of those that are derived."""
        same, opposite, stance = item.corroboration_count, item.contradiction_count, item.stance
        if same < 0 or opposite < 0:
            field = "corroboration_count" if same < 0 else "contradiction_count"
            raise invalid(field, f"must be 0 or more, not {min(same, opposite)}")
        if not stance:
            return same, opposite
        claim, origin = item.claim, origin_of(item)
        if stance not in OPPOSITE:
            raise invalid("stance", f"must be supports or contradicts, not {stance}")
        if not claim:
            raise invalid("claim", "is required, since the item has a stance")
        if not item.HasField("corroboration_count"):
            same, names = self._sides.others((claim, stance), origin)
            scored.corroborating_sources.extend(names)
        if not item.HasField("contradiction_count"):
            opposite, names = self._sides.others((claim, OPPOSITE[stance]), origin)
            scored.contradicting_sources.extend(names)
        return same, opposite


def _check_ids(items: Sequence[ScoreItem]) -> None:
    first_use: dict[str, int] = {}
    for index, item in enumerate(items):
        if (name := item.id) and (first := first_use.setdefault(name, index)) != index:
            raise invalid(f"items[{index}].id", f'"{name[:60]}" is also the id of items[{first}]')


def _wanted_levels(filters: ScoreFilters) -> frozenset[StrengthLevel.ValueType]:
    levels = frozenset(filters.levels) or EVERY_LEVEL
    if not levels <= EVERY_LEVEL:
        raise invalid("filters.levels", "must each be strong, moderate, weak or insufficient")
    return levels & RELIABLE if filters.reliable_only else levels


def _summary(scored: Sequence[ScoredItem]) -> ScoreSummary:
    levels = Counter([each.strength_level for each in scored])
    score_sum = round(math.fsum([each.strength_score for each in scored]), 6)
    return ScoreSummary(
        total=len(scored),
        strong=levels[STRENGTH_LEVEL_STRONG],
        moderate=levels[STRENGTH_LEVEL_MODERATE],
        weak=levels[STRENGTH_LEVEL_WEAK],
        insufficient=levels[STRENGTH_LEVEL_INSUFFICIENT],
        score_sum=score_sum,
        mean_score=score_sum / len(scored) if scored else 0,
    )
