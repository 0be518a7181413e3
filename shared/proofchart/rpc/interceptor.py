"""The one interceptor: checks the service key, and turns exceptions into statuses."""

import asyncio
import hmac
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, NoReturn

import grpc

from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.status import abort

SERVICE_KEY_HEADER = "x-proofchart-service-key"
SENDER_IDLE_SECONDS, LONGEST_DRAIN_SECONDS = 1, 5

Context = grpc.aio.ServicerContext[Any, Any]

log = logging.getLogger(__name__)


def header(context: Context, name: str) -> str:
    for key, value in context.invocation_metadata() or ():
        if key == name and isinstance(value, str):
            return value
    return ""


def log_fault(what: str, fault: BaseException) -> None:
    """Log where a fault arose, without its message, which may quote a source."""
    frames = "".join(traceback.format_tb(fault.__traceback__))
    log.error("%s failed with %s\n%s", what, type(fault).__name__, frames)


class Guard(grpc.aio.ServerInterceptor):
    """Wraps every Proofchart method, streaming or not. Health and reflection stay open."""

    def __init__(self, service_key: str | None) -> None:
        self._service_key = service_key
        self._guarded: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}

    async def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> Any:
        method = handler_call_details.method
        if method not in self._guarded:
            handler = await continuation(handler_call_details)
            if handler is None or not method.startswith("/proofchart."):
                return handler
            self._guarded[method] = self._guard(method, handler)
        return self._guarded[method]

    def _guard(self, method: str, handler: Any) -> Any:
        shape = "_".join(
            "stream" if streaming else "unary"
            for streaming in (handler.request_streaming, handler.response_streaming)
        )
        behavior = getattr(handler, shape)

        async def fail(context: Context, fault: Exception) -> NoReturn:
            if handler.request_streaming:
                await _let_sender_finish(context)
            await abort(context, _as_error(method, fault))

        async def answer(request: Any, context: Context) -> Any:
            try:
                self._admit(context)
                response = await behavior(request, context)
            except Exception as fault:
                await fail(context, fault)
            if handler.request_streaming:
                await _let_sender_finish(context)
            return response

        async def stream(request: Any, context: Context) -> AsyncIterator[Any]:
            try:
                self._admit(context)
                async with aclosing(behavior(request, context)) as responses:
                    async for response in responses:
                        yield response
            except Exception as fault:
                await fail(context, fault)

        return handler._replace(**{shape: stream if handler.response_streaming else answer})

    def _admit(self, context: Context) -> None:
        if self._service_key is not None and not hmac.compare_digest(
            header(context, SERVICE_KEY_HEADER).encode(), self._service_key.encode()
        ):
            raise ProofchartError(
                Reason.UNAUTHENTICATED,
                "this is an internal service: call the gateway, or hold PROOFCHART_SERVICE_KEY",
            )


def _as_error(method: str, fault: Exception) -> ProofchartError:
    if isinstance(fault, ProofchartError):
        return fault
    log_fault(method, fault)
    return ProofchartError(Reason.INTERNAL, "an internal fault; the server's log has more")


async def _let_sender_finish(context: Context) -> None:
    """A grpc.aio client that is still writing when a call ends reports INTERNAL, not our status."""
    with suppress(Exception):
        async with asyncio.timeout(LONGEST_DRAIN_SECONDS):
            while await asyncio.wait_for(context.read(), SENDER_IDLE_SECONDS) is not grpc.aio.EOF:
                pass
