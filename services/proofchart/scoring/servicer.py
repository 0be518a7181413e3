"""The gRPC edge of the scoring service."""

import asyncio

from proofchart.scoring.batch import score_batch
from proofchart.settings.limits import Limits
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreEvidenceResponse
from proofchart.v1.scoring_pb2_grpc import ScoringServiceServicer

# A request this small is scored in a few milliseconds, and is not worth a thread.
INLINE_ITEMS = 500
INLINE_BYTES = 16_000


class ScoringServicer(ScoringServiceServicer):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    async def ScoreEvidence(
        self, request: ScoreEvidenceRequest, context: object
    ) -> ScoreEvidenceResponse:
        self._limits.check("max_scoring_items", len(request.items), "items", "items")
        if len(request.items) <= INLINE_ITEMS and request.ByteSize() <= INLINE_BYTES:
            return score_batch(request)
        return await asyncio.to_thread(score_batch, request)
