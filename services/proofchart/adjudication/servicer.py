"""The gRPC edge of the adjudication service."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from proofchart.adjudication.submission import plain
from proofchart.adjudication.verdict import adjudicate
from proofchart.errors import ProofchartError
from proofchart.settings.limits import Limits
from proofchart.v1.adjudication_pb2 import (
    AdjudicateRequest,
    AdjudicateResponse,
    BatchAdjudicateRequest,
    BatchAdjudicateResponse,
)
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceServicer

# A request this small is adjudicated in a few milliseconds, and is not worth a thread.
INLINE_BYTES = 24_000

Request = TypeVar("Request", AdjudicateRequest, BatchAdjudicateRequest)
Response = TypeVar("Response")


class AdjudicationServicer(AdjudicationServiceServicer):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    async def Adjudicate(self, request: AdjudicateRequest, context: object) -> AdjudicateResponse:
        return await _run(self._one, request)

    async def BatchAdjudicate(
        self, request: BatchAdjudicateRequest, context: object
    ) -> BatchAdjudicateResponse:
        return await _run(self._batch, request)

    def _one(self, request: AdjudicateRequest) -> AdjudicateResponse:
        self._check_items([request], "branches")
        branches = [*request.branches, *request.alternatives]
        hypotheses = {plain(branch.hypothesis) for branch in branches}
        self._limits.check("max_hypotheses", len(hypotheses), "hypotheses", "branches")
        return adjudicate(request)

    def _batch(self, batch: BatchAdjudicateRequest) -> BatchAdjudicateResponse:
        self._limits.check("max_adjudication_items", len(batch.requests), "requests", "requests")
        self._check_items(batch.requests, "requests")
        verdicts = BatchAdjudicateResponse()
        for index, request in enumerate(batch.requests):
            try:
                verdicts.responses.append(self._one(request))
            except ProofchartError as error:
                raise error.within(f"requests[{index}]") from None
        return verdicts

    def _check_items(self, requests: Sequence[AdjudicateRequest], field: str) -> None:
        items = sum(
            len(branch.evidence)
            for request in requests
            for branch in (*request.branches, *request.alternatives)
        )
        self._limits.check("max_adjudication_items", items, "evidence items", field)


async def _run(work: Callable[[Request], Response], request: Request) -> Response:
    if request.ByteSize() <= INLINE_BYTES:
        return work(request)
    return await asyncio.to_thread(work, request)
