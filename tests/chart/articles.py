"""An article whose claims are given, so that its rules are tested apart from finding them."""

from proofchart.rpc.channel import Connection
from proofchart.rpc.interceptor import SERVICE_KEY_HEADER
from proofchart.v1.access_pb2 import CreateTokenRequest, GetCallerRequest
from proofchart.v1.article_pb2 import ApproveArticleRequest
from proofchart.v1.draft_pb2 import RISK_HIGH, Draft, DraftClaim, Quotation
from proofchart.v1.edit_pb2 import CheckPlan, Edit
from proofchart.v1.store_pb2 import PutArticleTextRequest
from proofchart.v1.store_pb2_grpc import StoreServiceStub
from tests.chart.server import SERVICE_KEY

OPENED = "The harbor museum opened in 1984."
STAFF = "It employs 40 people."
HISTORY = f"{OPENED} {STAFF} The director called it a gift to the town."
CHECK_PLAN = Edit(check_plan=CheckPlan())


def says(text, section="Origins", risk=RISK_HIGH, quotes=()):
    quotations = [Quotation(text=each) for each in quotes]
    return DraftClaim(text=text, section=section, risk=risk, quotations=quotations)


async def submit(server, office, *claims, plan=False, etag=None, by=None):
    """Submit as the member `by`, or as the office's own."""
    draft = Draft(name="article.md", title="The museum", claims=claims)
    for claim in draft.claims:
        claim.start = len(draft.text)
        draft.text += f"{claim.text}\n"
        claim.end = len(draft.text) - 1
    member = by or (await office.client.access.GetCaller(GetCallerRequest())).member.name
    token = (await office.client.access.CreateToken(CreateTokenRequest(member=member))).secret
    metadata = (("authorization", f"Bearer {token}"), (SERVICE_KEY_HEADER, SERVICE_KEY))
    if etag is None:
        etag = (await office.assess()).etag
    request = PutArticleTextRequest(
        case_id=office.case_id, chart_id="breach", etag=etag, draft=draft, plan=plan
    )
    async with Connection(server.internal_address, peer="the store", metadata=metadata) as store:
        await store.stub(StoreServiceStub).PutArticleText(request)
    return await office.assess()


async def approve(office, etag=None):
    etag = etag or (await office.read()).etag
    request = ApproveArticleRequest(case_id=office.case_id, chart_id="breach", etag=etag)
    return (await office.client.articles.ApproveArticle(request)).chart
