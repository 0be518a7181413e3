"""Forwards each public call, as bytes, to the service that answers it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from typing import Any

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from proofchart.gateway.backends import Backends, asks_a_model
from proofchart.rpc.interceptor import Context
from proofchart.rpc.server import Service, handler_of, shape_of

MAY_USE_A_MODEL = ("deliberation", "adjudication")


def forwarded(backends: Backends, name: str, descriptor: ServiceDescriptor) -> Service:
    handlers = {}
    for method in descriptor.methods:
        path = f"/{descriptor.full_name}/{method.name}"
        call = backends.connections[name].method(shape_of(method), path)
        route = (
            _ToChart(backends, call) if name == "chart" else _ToEngine(backends, call, name, method)
        )
        behavior = route.stream if method.server_streaming else route.answer
        handlers[method.name] = handler_of(method, behavior, raw=True)
    return Service(descriptor.full_name, handlers)


class _ToChart:
    """The chart service checks the caller's token itself, in the call's own transaction."""

    def __init__(self, backends: Backends, call: Callable[..., Any]) -> None:
        self._backends = backends
        self._call = call

    async def answer(self, request: bytes, context: Context) -> Any:
        return await self._call(request, **self._backends.as_caller(context))

    def stream(self, request: bytes, context: Context) -> Any:
        """A watch or a download lasts for as long as its caller wants."""
        return self._call(request, metadata=self._backends.as_caller(context)["metadata"])


class _ToEngine:
    """No engine sees a token, so each call's is checked with the chart service."""

    def __init__(
        self, backends: Backends, call: Callable[..., Any], name: str, method: MethodDescriptor
    ) -> None:
        self._backends = backends
        self._call = call
        self._name = name
        self._request_type = GetMessageClass(method.input_type)
        self._last_admitted: object = None

    async def answer(self, request: bytes, context: Context) -> Any:
        """A caller who was just admitted is checked while the engine works, and answered after."""
        asked = self._request_type.FromString(request) if self._name in MAY_USE_A_MODEL else None
        caller = self._backends.as_caller(context)["metadata"]
        check = self._check(context)
        if caller != self._last_admitted or asks_a_model(asked):
            await check
            self._last_admitted = caller
            return await self._call(request, timeout=self._timeout(context, asked))
        work = self._call(request, timeout=self._timeout(context, asked))
        outcomes = await asyncio.gather(check, work, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
        return outcomes[1]

    async def stream(self, request: Any, context: Context) -> AsyncIterator[Any]:
        await self._check(context)
        asked = self._request_type.FromString(request) if self._name in MAY_USE_A_MODEL else None
        responses = self._call(request, timeout=self._timeout(context, asked))
        async with aclosing(responses):
            async for response in responses:
                yield response

    async def _check(self, context: Context) -> None:
        try:
            await self._backends.authenticate(context)
        except BaseException:
            self._last_admitted = None
            raise

    def _timeout(self, context: Context, asked: Any) -> float:
        return self._backends.timeout(self._name, context, asked)
