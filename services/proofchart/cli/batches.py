"""Scores a request of any size, in as many calls as the limit needs, as if it were one."""

import math
import re
from collections.abc import Iterator, Sequence

from proofchart.cli.progress import progress
from proofchart.client import Client
from proofchart.errors import ProofchartError, invalid
from proofchart.v1.scoring_pb2 import (
    ScoredItem,
    ScoreEvidenceRequest,
    ScoreEvidenceResponse,
    ScoreItem,
    ScoreSummary,
)

COUNTS = ("total", "strong", "moderate", "weak", "insufficient")


async def score_in_batches(
    client: Client, request: ScoreEvidenceRequest, size: int
) -> ScoreEvidenceResponse:
    if len(request.items) <= size:
        return await client.scoring.ScoreEvidence(request)
    items = list(request.items)
    _refuse_shared_ids(items)
    scored: dict[int, ScoredItem] = {}
    summaries = []
    with progress(f"Scoring {len(items):,} items", len(items)) as advance:
        for positions in split(items, size):
            batch = ScoreEvidenceRequest(policy=request.policy, filters=request.filters)
            batch.items.extend([items[position] for position in positions])
            # Ids may be empty and filters drop items, so each goes by its place in the file.
            for item, position in zip(batch.items, positions, strict=True):
                item.id = str(position)
            try:
                response = await client.scoring.ScoreEvidence(batch)
            except ProofchartError as error:
                raise _renumbered(error, positions) from None
            for result in response.items:
                position = int(result.id)
                result.id = items[position].id
                scored[position] = result
            summaries.append(response.summary)
            advance(len(positions))
    in_order = [scored[position] for position in sorted(scored)]
    return ScoreEvidenceResponse(items=in_order, summary=_merged(summaries))


def split(items: Sequence[ScoreItem], size: int) -> Iterator[list[int]]:
    """Yield each batch's positions. Items that take a side on one claim are never parted."""
    groups: dict[str | int, list[int]] = {}
    for position, item in enumerate(items):
        groups.setdefault(item.claim if item.stance else position, []).append(position)
    batch: list[int] = []
    for group in groups.values():
        if len(group) > size:
            raise invalid(
                f"items[{group[0]}].claim",
                f"has {len(group):,} items that must be scored together, past the limit of "
                f"{size:,} (PROOFCHART_MAX_SCORING_ITEMS)",
            )
        if len(batch) + len(group) > size:
            yield sorted(batch)
            batch = []
        batch += group
    yield sorted(batch)


def _refuse_shared_ids(items: Sequence[ScoreItem]) -> None:
    """No one batch sees every id."""
    first: dict[str, int] = {}
    for position, item in enumerate(items):
        if (name := item.id) and (other := first.setdefault(name, position)) != position:
            raise invalid(
                f"items[{position}].id", f'"{name[:60]}" is also the id of items[{other}]'
            )


def _renumbered(error: ProofchartError, positions: Sequence[int]) -> ProofchartError:
    field = re.sub(r"^items\[(\d+)\]", lambda at: f"items[{positions[int(at[1])]}]", error.field)
    return ProofchartError(error.reason, error.message, field)


def _merged(summaries: Sequence[ScoreSummary]) -> ScoreSummary:
    counts = {name: sum(getattr(summary, name) for summary in summaries) for name in COUNTS}
    score_sum = round(math.fsum(summary.score_sum for summary in summaries), 6)
    return ScoreSummary(**counts, score_sum=score_sum, mean_score=score_sum / counts["total"])
