"""Calls a Proofchart server through its generated stubs, raising ProofchartError on failure."""

from collections.abc import AsyncIterator, Callable
from functools import partialmethod
from typing import Any, Self, TypeVar, cast

import grpc

from proofchart.rpc.status import error_of

Stub = TypeVar("Stub")
Metadata = tuple[tuple[str, str], ...]

OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_http_proxy", 0),
    # Otherwise a new channel shares the back-off of any other that failed to reach its address.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


class Connection:
    """One channel, whose calls all carry `metadata` and by default end after `timeout` seconds.

    A call that streams has no default deadline. Leaving a response stream early cancels it.
    """

    def __init__(
        self, address: str, *, peer: str, metadata: Metadata = (), timeout: float | None = None
    ) -> None:
        self._channel = grpc.aio.insecure_channel(address, options=OPTIONS)
        self._peer = peer
        self._metadata = metadata
        self._timeout = timeout

    def stub(self, kind: Callable[[grpc.aio.Channel], Stub]) -> Stub:
        return kind(cast(grpc.aio.Channel, self))

    def method(self, shape: str, path: str, **codecs: Any) -> Callable[..., Any]:
        """Return a callable for one method; without codecs, it takes and gives bytes."""
        start = getattr(self._channel, shape)(path, **codecs)
        default = self._timeout if shape == "unary_unary" else None

        def call(request: Any, timeout: float | None, metadata: Metadata) -> Any:
            timeout = default if timeout is None else timeout
            return start(request, timeout=timeout, metadata=(*self._metadata, *metadata))

        async def answer(
            request: Any, *, timeout: float | None = None, metadata: Metadata = ()
        ) -> Any:
            try:
                return await call(request, timeout, metadata)
            except grpc.aio.AioRpcError as failure:
                raise error_of(failure, self._peer) from None

        async def stream(
            request: Any, *, timeout: float | None = None, metadata: Metadata = ()
        ) -> AsyncIterator[Any]:
            responses = call(request, timeout, metadata)
            try:
                async for response in responses:
                    yield response
            except grpc.aio.AioRpcError as failure:
                raise error_of(failure, self._peer) from None
            finally:
                responses.cancel()

        return stream if shape.endswith("stream") else answer

    unary_unary = partialmethod(method, "unary_unary")
    unary_stream = partialmethod(method, "unary_stream")
    stream_unary = partialmethod(method, "stream_unary")
    stream_stream = partialmethod(method, "stream_stream")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._channel.close()
