import pytest

from proofchart.adjudication.servicer import AdjudicationServicer
from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.settings.limits import Limits
from proofchart.v1 import adjudication_pb2 as pb
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from tests.adjudication.requests import branch, pro


@pytest.fixture
async def stub():
    servicer = AdjudicationServicer(Limits(max_hypotheses=2, max_adjudication_items=1_000))
    services = [service(pb.DESCRIPTOR.services_by_name["AdjudicationService"], servicer)]
    async with (
        serving(services, service_key=None) as address,
        Connection(address, peer="adjudication") as connection,
    ):
        yield connection.stub(AdjudicationServiceStub)


def request(*hypotheses, items=1, confidence=0.9):
    evidence = [pro(f"Request {number} timed out", confidence) for number in range(items)]
    return pb.AdjudicateRequest(branches=[branch(each, *evidence) for each in hypotheses])


@pytest.mark.parametrize("items", [1, 1_000])
async def test_a_request_up_to_the_limit_gets_a_verdict(stub, items):
    result = await stub.Adjudicate(request("H", items=items))
    assert (result.root_cause, result.fact_count) == ("H", items)


async def test_pooled_branches_are_one_hypothesis_for_the_limit(stub):
    assert len((await stub.Adjudicate(request("A", "a", "B"))).hypotheses) == 2


@pytest.mark.parametrize(
    ("too_much", "setting"),
    [(request("A", "B", "C"), "MAX_HYPOTHESES"), (request("A", items=1_001), "ADJUDICATION_ITEMS")],
)
async def test_a_request_past_a_limit_is_refused_with_the_setting(stub, too_much, setting):
    with pytest.raises(ProofchartError, match=setting) as refusal:
        await stub.Adjudicate(too_much)
    assert refusal.value.reason is Reason.LIMIT_EXCEEDED


async def test_a_batch_answers_in_order(stub):
    batch = pb.BatchAdjudicateRequest(requests=[request("B"), request("A")])
    assert [each.root_cause for each in (await stub.BatchAdjudicate(batch)).responses] == ["B", "A"]


async def test_a_bad_request_is_named_by_its_place_in_the_batch(stub):
    batch = pb.BatchAdjudicateRequest(requests=[request("A"), request("B", confidence=85)])
    with pytest.raises(ProofchartError) as refusal:
        await stub.BatchAdjudicate(batch)
    assert refusal.value.field == "requests[1].branches[0].evidence[0].confidence"


async def test_the_limit_of_items_covers_a_whole_batch(stub):
    with pytest.raises(ProofchartError, match="1,200 evidence items"):
        await stub.BatchAdjudicate(
            pb.BatchAdjudicateRequest(requests=[request("A", items=600)] * 2)
        )
