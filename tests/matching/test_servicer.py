import pytest

from proofchart.errors import ProofchartError
from proofchart.matching.servicer import MatchingServicer
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.settings.limits import Limits
from proofchart.v1 import matching_pb2
from proofchart.v1.claim_pb2 import CLAIM_STATUS_SUPPORTED
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.matching_pb2 import FindEvidenceRequest, SoughtClaim
from proofchart.v1.matching_pb2_grpc import MatchingServiceStub

HISTORY = InlineSource(name="history.txt", text="Origins\n\nThe museum opened in 1984.")


async def find(sources, claims):
    descriptor = matching_pb2.DESCRIPTOR.services_by_name["MatchingService"]
    servicer = MatchingServicer(Limits(max_article_claims=30), None)
    requests = [FindEvidenceRequest(sources=sources), FindEvidenceRequest(claims=claims)]
    async with (
        serving([service(descriptor, servicer)], service_key=None) as address,
        Connection(address, peer="matching") as connection,
    ):
        call = connection.stub(MatchingServiceStub).FindEvidence(iter(requests))
        return [response async for response in call]


async def test_answers_come_in_the_claims_order():
    texts = [f"The museum opened in {year}." for year in range(1960, 1990)]
    responses = await find([HISTORY], [SoughtClaim(text=text) for text in texts])
    matched = [claim for response in responses for claim in response.claims]
    assert [claim.text for claim in matched] == texts
    [supported] = [claim for claim in matched if claim.status == CLAIM_STATUS_SUPPORTED]
    assert supported.text == supported.evidence[0].quote == "The museum opened in 1984."
    assert supported.evidence[0].citation == "History, para. 2"
    assert not responses[0].models


@pytest.mark.parametrize(
    ("sources", "claims", "named"),
    [
        ([], [SoughtClaim(text="It opened.")], "sources"),
        ([HISTORY], [], "claims"),
        ([HISTORY], [SoughtClaim(text=" ")], r"claims\[0\].text"),
        ([HISTORY], [SoughtClaim(text="It opened.", sources=["yearbook"])], "yearbook"),
        ([HISTORY], [SoughtClaim(text="It opened.")] * 31, "30"),
    ],
)
async def test_a_bad_request_is_refused_with_its_cause(sources, claims, named):
    with pytest.raises(ProofchartError, match=named):
        await find(sources, claims)
