import math

import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.scoring.servicer import ScoringServicer
from proofchart.settings.limits import Limits
from proofchart.v1.scoring_pb2 import DESCRIPTOR, ScoreEvidenceRequest
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub


async def score(items, **request):
    servicer = ScoringServicer(Limits(max_scoring_items=2_000))
    services = [service(DESCRIPTOR.services_by_name["ScoringService"], servicer)]
    async with (
        serving(services, service_key=None) as address,
        Connection(address, peer="scoring") as connection,
    ):
        stub = connection.stub(ScoringServiceStub)
        return await stub.ScoreEvidence(ScoreEvidenceRequest(items=items, **request))


@pytest.mark.parametrize("count", [1, 2_000])
async def test_a_batch_up_to_the_limit_is_scored(count):
    response = await score([{"source_doc": "contract.pdf", "verified": True}] * count)
    assert (len(response.items), response.summary.mean_score) == (count, 65)


async def test_a_batch_past_the_limit_is_refused_with_the_setting():
    with pytest.raises(ProofchartError, match="PROOFCHART_MAX_SCORING_ITEMS") as refusal:
        await score([{}] * 2_001)
    assert refusal.value.reason is Reason.LIMIT_EXCEEDED


async def test_a_weight_that_is_not_a_number_is_refused_by_field():
    with pytest.raises(ProofchartError) as refusal:
        await score([{}], policy={"weights": {"email": math.nan}})
    assert refusal.value.field == "policy.weights.email"
