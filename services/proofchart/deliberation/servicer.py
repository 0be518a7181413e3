"""The gRPC edge of the moot court."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from google.protobuf.message import Message

from proofchart.deliberation.court import deliberate
from proofchart.errors import at
from proofchart.settings.limits import Limits
from proofchart.v1.deliberation_pb2 import (
    BatchDeliberateRequest,
    BatchDeliberateResponse,
    DeliberateRequest,
    DeliberateResponse,
)
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceServicer

# Smaller requests are answered in a few milliseconds, which a thread would only add to.
INLINE_BYTES = 8_000

Response = TypeVar("Response")


class DeliberationServicer(DeliberationServiceServicer):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    async def Deliberate(self, request: DeliberateRequest, context: object) -> DeliberateResponse:
        return await _answer(request, lambda: deliberate(request, self._limits))

    async def BatchDeliberate(
        self, request: BatchDeliberateRequest, context: object
    ) -> BatchDeliberateResponse:
        self._limits.check("max_arguments", len(request.requests), "requests", "requests")
        return await _answer(request, lambda: self._deliberate_each(request))

    def _deliberate_each(self, batch: BatchDeliberateRequest) -> BatchDeliberateResponse:
        response = BatchDeliberateResponse()
        for index, request in enumerate(batch.requests):
            with at(f"requests[{index}]"):
                response.responses.append(deliberate(request, self._limits))
        return response


async def _answer(request: Message, work: Callable[[], Response]) -> Response:
    return work() if request.ByteSize() <= INLINE_BYTES else await asyncio.to_thread(work)
