"""The gRPC edge of the adjudication service."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import grpc

from proofchart.adjudication.consulting import consult
from proofchart.adjudication.submission import plain
from proofchart.adjudication.verdict import adjudicate
from proofchart.errors import ProofchartError, at
from proofchart.llm import LanguageModel, required
from proofchart.settings.limits import Limits
from proofchart.v1.adjudication_pb2 import (
    AdjudicateRequest,
    AdjudicateResponse,
    BatchAdjudicateRequest,
    BatchAdjudicateResponse,
)
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceServicer
from proofchart.v1.deliberation_pb2 import AGENTS_LLM

# A request this small is adjudicated in a few milliseconds, and is not worth a thread.
INLINE_BYTES = 24_000

Context = grpc.aio.ServicerContext[Any, Any]
Request = TypeVar("Request", AdjudicateRequest, BatchAdjudicateRequest)
Response = TypeVar("Response")


class AdjudicationServicer(AdjudicationServiceServicer):
    def __init__(self, limits: Limits, model: LanguageModel | None = None) -> None:
        self._limits = limits
        self._model = model

    async def Adjudicate(self, request: AdjudicateRequest, context: Context) -> AdjudicateResponse:
        if request.agents != AGENTS_LLM:
            return await _run(self._one, request)
        conversation = required(self._model).conversation(context.time_remaining())
        await _run(self._check_size, request)
        return await consult(conversation, request)

    async def BatchAdjudicate(
        self, request: BatchAdjudicateRequest, context: Context
    ) -> BatchAdjudicateResponse:
        # Every request is checked before a model is sent any of them.
        verdicts = await _run(self._batch, request)
        asking = [index for index, each in enumerate(request.requests) if each.agents == AGENTS_LLM]
        if asking:
            conversation = required(self._model).conversation(context.time_remaining())
            for index in asking:
                with at(f"requests[{index}]"):
                    verdict = await consult(conversation, request.requests[index])
                verdicts.responses[index].CopyFrom(verdict)
        return verdicts

    def _one(self, request: AdjudicateRequest) -> AdjudicateResponse:
        self._check_size(request)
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

    def _check_size(self, request: AdjudicateRequest) -> None:
        self._check_items([request], "branches")
        branches = [*request.branches, *request.alternatives]
        hypotheses = {plain(branch.hypothesis) for branch in branches}
        self._limits.check("max_hypotheses", len(hypotheses), "hypotheses", "branches")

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
