"""Forwards each public call, as bytes, to the service that answers it."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import aclosing
from typing import Any

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from proofchart.gateway.backends import Backends
from proofchart.rpc.interceptor import Context
from proofchart.rpc.server import Service, handler_of, shape_of
from proofchart.v1.access_pb2 import GetCallerRequest

MAY_USE_A_MODEL = ("deliberation", "adjudication")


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
    request_type = GetMessageClass(method.input_type)

    async def options(request: Any, context: Context) -> Mapping[str, Any]:
        """The chart service checks a token in its own transaction. No engine sees one."""
        as_caller = backends.as_caller(context)
        if name == "chart":
            # A watch or a download lasts for as long as its caller wants.
            return {**as_caller, "timeout": None} if method.server_streaming else as_caller
        await backends.access.GetCaller(GetCallerRequest(), **as_caller)
        asked = request_type.FromString(request) if name in MAY_USE_A_MODEL else None
        return {"timeout": backends.timeout(name, context, asked)}

    async def answer(request: Any, context: Context) -> Any:
        return await call(request, **await options(request, context))

    async def stream(request: Any, context: Context) -> AsyncIterator[Any]:
        async with aclosing(call(request, **await options(request, context))) as responses:
            async for response in responses:
                yield response

    return stream if method.server_streaming else answer
