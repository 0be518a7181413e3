"""The gRPC edge of the moot court."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TypeVar

from google.protobuf.message import Message

from proofchart.deliberation.counsel.argument import OralArgument
from proofchart.deliberation.court import Sitting, deliberate
from proofchart.errors import at
from proofchart.llm import LanguageModel, required
from proofchart.rpc.interceptor import Context
from proofchart.settings.limits import Limits
from proofchart.v1.deliberation_pb2 import (
    AGENTS_LLM,
    BatchDeliberateRequest,
    BatchDeliberateResponse,
    DeliberateRequest,
    DeliberateResponse,
    StreamDeliberationRequest,
    StreamDeliberationResponse,
)
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceServicer

# Smaller requests are answered within about 15 ms, which a thread would only add to.
INLINE_BYTES = 24_000

Response = TypeVar("Response")


class DeliberationServicer(DeliberationServiceServicer):
    def __init__(self, limits: Limits, model: LanguageModel | None = None) -> None:
        self._limits = limits
        self._model = model

    async def Deliberate(self, request: DeliberateRequest, context: Context) -> DeliberateResponse:
        if not _wants_a_model(request):
            return await _answer(request, partial(deliberate, request, self._limits))
        argument = await self._convene(request, context)
        async for _ in argument.turns():
            pass
        return argument.response

    async def StreamDeliberation(
        self, request: StreamDeliberationRequest, context: Context
    ) -> AsyncIterator[StreamDeliberationResponse]:
        if _wants_a_model(request.request):
            argument = await self._convene(request.request, context)
            async for turn in argument.turns():
                yield StreamDeliberationResponse(turn=turn)
            result = argument.response
        else:
            result = await self.Deliberate(request.request, context)
            for turn in result.exchange:
                yield StreamDeliberationResponse(turn=turn)
        yield StreamDeliberationResponse(result=result)

    async def BatchDeliberate(
        self, request: BatchDeliberateRequest, context: Context
    ) -> BatchDeliberateResponse:
        self._limits.check("max_arguments", len(request.requests), "requests", "requests")
        # Judging all by rule first refuses a bad batch before any token is spent.
        batch = await _answer(request, partial(self._deliberate_each, request))
        for index, each in enumerate(request.requests):
            if _wants_a_model(each):
                with at(f"requests[{index}]"):
                    batch.responses[index].CopyFrom(await self.Deliberate(each, context))
        return batch

    def _deliberate_each(self, batch: BatchDeliberateRequest) -> BatchDeliberateResponse:
        response = BatchDeliberateResponse()
        for index, request in enumerate(batch.requests):
            with at(f"requests[{index}]"):
                response.responses.append(deliberate(request, self._limits))
        return response

    async def _convene(self, request: DeliberateRequest, context: Context) -> OralArgument:
        model = required(self._model)
        sitting = await _answer(request, partial(Sitting, request, self._limits))
        return OralArgument(sitting, model.conversation(context.time_remaining()), model.name)


def _wants_a_model(request: DeliberateRequest) -> bool:
    return request.config.agents == AGENTS_LLM


async def _answer(request: Message, work: Callable[[], Response]) -> Response:
    return work() if request.ByteSize() <= INLINE_BYTES else await asyncio.to_thread(work)
