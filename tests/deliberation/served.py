"""The moot court behind a real gRPC server."""

from contextlib import asynccontextmanager

from proofchart.deliberation.servicer import DeliberationServicer
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.v1.deliberation_pb2 import DESCRIPTOR
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceStub


@asynccontextmanager
async def served_court(limits, model=None):
    descriptor = DESCRIPTOR.services_by_name["DeliberationService"]
    servicer = DeliberationServicer(limits, model)
    async with (
        serving([service(descriptor, servicer)], service_key=None) as address,
        Connection(address, peer="deliberation") as connection,
    ):
        yield connection.stub(DeliberationServiceStub)
