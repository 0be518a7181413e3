"""Forwards each public call, as bytes, to the service that answers it."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from typing import Any

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

from proofchart.gateway.backends import Backends, credentials
from proofchart.rpc.channel import Metadata
from proofchart.rpc.interceptor import Context
from proofchart.rpc.server import Service, handler_of, shape_of
from proofchart.v1.access_pb2 import GetCallerRequest


def forwarded(backends: Backends, name: str, descriptor: ServiceDescriptor) -> Service:
    return Service(
        descriptor.full_name,
        {
            method.name: handler_of(method, forwarder(backends, name, method), raw=True)
            for method in descriptor.methods
        },
    )


def forwarder(backends: Backends, name: str, method: MethodDescriptor) -> Callable[..., Any]:
    path = f"/{method.containing_service.full_name}/{method.name}"
    call = backends.connections[name].method(shape_of(method), path)

    async def admit(context: Context) -> Metadata:
        """The chart service checks a token in its own transaction. No engine sees one."""
        if name == "chart":
            return credentials(context)
        await backends.access.GetCaller(
            GetCallerRequest(),
            metadata=credentials(context),
            timeout=backends.timeout("chart", context),
        )
        return ()

    async def answer(request: Any, context: Context) -> Any:
        metadata = await admit(context)
        return await call(request, metadata=metadata, timeout=backends.timeout(name, context))

    async def stream(request: Any, context: Context) -> AsyncIterator[Any]:
        metadata = await admit(context)
        # A watch or a download lasts for as long as its caller wants.
        timeout = None if name == "chart" else backends.timeout(name, context)
        async with aclosing(call(request, metadata=metadata, timeout=timeout)) as responses:
            async for response in responses:
                yield response

    return stream if method.server_streaming else answer
