"""Runs gRPC services, with health, reflection and a graceful stop."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.interceptor import Guard

MAX_MESSAGE_BYTES = 32 * 1024 * 1024
STOP_GRACE_SECONDS = 5

Handler = Any  # grpc.RpcMethodHandler, which is generic only to a type checker


@dataclass(frozen=True)
class Service:
    """A service of the protos, and the handler of each of its methods."""

    name: str
    handlers: dict[str, Handler]


def service_in(protos: ModuleType) -> ServiceDescriptor:
    """Return the one service of a generated module, such as `scoring_pb2`."""
    services: Mapping[str, ServiceDescriptor] = protos.DESCRIPTOR.services_by_name
    [descriptor] = services.values()
    return descriptor


def shape_of(method: MethodDescriptor) -> str:
    """Return gRPC's name for how a method streams, such as "unary_stream"."""
    sides = (method.client_streaming, method.server_streaming)
    return "_".join("stream" if streaming else "unary" for streaming in sides)


def handler_of(method: MethodDescriptor, behavior: Callable[..., Any], *, raw: bool) -> Handler:
    """Make a method's handler. A raw one takes and gives the messages' bytes."""
    make = getattr(grpc, f"{shape_of(method)}_rpc_method_handler")
    if raw:
        return make(behavior)
    return make(
        behavior,
        GetMessageClass(method.input_type).FromString,
        GetMessageClass(method.output_type).SerializeToString,
    )


def service(descriptor: ServiceDescriptor, servicer: object) -> Service:
    """Bind each method of a service to the servicer's method of the same name."""
    return Service(
        descriptor.full_name,
        {
            method.name: handler_of(method, getattr(servicer, method.name), raw=False)
            for method in descriptor.methods
        },
    )


@asynccontextmanager
async def serving(
    services: Sequence[Service], *, address: str = "127.0.0.1:0", service_key: str | None
) -> AsyncIterator[str]:
    """Serve until the block ends, and yield the address. Without a key, any caller is admitted."""
    server = grpc.aio.server(
        interceptors=[Guard(service_key)],
        options=[
            ("grpc.so_reuseport", 0),
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
        ],
    )
    checker = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    for each in services:
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(each.name, each.handlers)]
        )
        await checker.set(each.name, health_pb2.HealthCheckResponse.SERVING)
    names = [each.name for each in services]
    reflection.enable_server_reflection(
        [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    try:
        port = server.add_insecure_port(address)
    except RuntimeError as error:
        raise ProofchartError(
            Reason.UNAVAILABLE, f"cannot listen on {address}: it is in use, or not HOST:PORT"
        ) from error
    await server.start()
    try:
        yield f"{address.rpartition(':')[0]}:{port}"
    finally:
        await checker.enter_graceful_shutdown()
        await server.stop(STOP_GRACE_SECONDS)
