import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, service_in, serving
from proofchart.rpc.status import CODES, DETAILS_KEY
from proofchart.v1 import errors_pb2, extraction_pb2, scoring_pb2
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceServicer, ExtractionServiceStub
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub
from tests.support.office import refused


class Failing(ExtractionServiceServicer):
    def __init__(self, fault):
        self.fault = fault

    async def ScoreEvidence(self, request, context):
        raise self.fault

    async def Extract(self, requests, context):
        yield extraction_pb2.ExtractResponse()
        raise self.fault


async def failing_with(stack, fault, service_key=None):
    services = [service(service_in(each), Failing(fault)) for each in (scoring_pb2, extraction_pb2)]
    return await stack.enter_async_context(serving(services, service_key=service_key))


def test_the_reasons_are_those_of_the_contract_and_each_has_a_code():
    names = {name.removeprefix("ERROR_REASON_") for name in errors_pb2.ErrorReason.keys()}  # noqa: SIM118
    assert names - {"UNSPECIFIED"} == set(Reason.__members__)
    assert set(CODES) == set(Reason)


async def test_any_client_gets_the_code_the_reason_and_the_field(stack):
    address = await failing_with(stack, ProofchartError(Reason.CONFLICT, "read again", "etag"))
    async with grpc.aio.insecure_channel(address) as channel:
        with pytest.raises(grpc.aio.AioRpcError) as caught:
            await ScoringServiceStub(channel).ScoreEvidence(scoring_pb2.ScoreEvidenceRequest())
    assert caught.value.code() == grpc.StatusCode.ABORTED
    assert caught.value.details() == "etag: read again"
    info = error_details_pb2.ErrorInfo()
    status_pb2.Status.FromString(caught.value.trailing_metadata()[DETAILS_KEY]).details[0].Unpack(
        info
    )
    assert (info.reason, info.domain, info.metadata["field"]) == ("CONFLICT", "proofchart", "etag")


async def test_a_very_long_message_keeps_its_status(stack):
    address = await failing_with(stack, ProofchartError(Reason.NOT_FOUND, "語" * 20_000))
    async with Connection(address, peer="scoring") as connection:
        with refused(Reason.NOT_FOUND, "語…$"):
            await connection.stub(ScoringServiceStub).ScoreEvidence(
                scoring_pb2.ScoreEvidenceRequest()
            )


async def test_the_text_of_a_fault_reaches_neither_the_caller_nor_the_log(stack, caplog):
    address = await failing_with(stack, ValueError("privileged" + " words"))
    async with Connection(address, peer="engine") as connection:
        with refused(Reason.INTERNAL) as unary:
            await connection.stub(ScoringServiceStub).ScoreEvidence(
                scoring_pb2.ScoreEvidenceRequest()
            )
        with refused(Reason.INTERNAL) as streaming:
            async for _ in connection.stub(ExtractionServiceStub).Extract(iter([])):
                pass
    assert "ValueError" in caplog.text
    assert "privileged words" not in f"{unary.value} {streaming.value} {caplog.text}"


async def test_health_and_reflection_need_no_key(stack):
    address = await failing_with(stack, ValueError(), service_key="secret")
    async with grpc.aio.insecure_channel(address) as channel:
        health = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        listing = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(
            iter([reflection_pb2.ServerReflectionRequest(list_services="")])
        )
        [answer] = [each async for each in listing]
    assert health.status == health_pb2.HealthCheckResponse.SERVING
    names = [each.name for each in answer.list_services_response.service]
    assert "proofchart.v1.ScoringService" in names


async def test_two_servers_never_share_a_port(stack):
    address = await failing_with(stack, ValueError())
    with refused(Reason.UNAVAILABLE, "in use"):
        await stack.enter_async_context(serving([], address=address, service_key=None))
