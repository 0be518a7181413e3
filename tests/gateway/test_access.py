"""What each kind of caller can do, for every RPC that the gateway serves."""

import collections
import contextlib
import dataclasses
import itertools

import pytest
import pytest_asyncio
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub

from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.channel import Connection
from proofchart.rpc.interceptor import SERVICE_KEY_HEADER
from proofchart.rpc.server import service_in, shape_of
from proofchart.v1 import store_pb2
from proofchart.v1.access_pb2 import (
    ROLE_ADMIN,
    ROLE_ATTORNEY,
    ROLE_EDITOR,
    ROLE_PARALEGAL,
    ROLE_SUPER_ADMIN,
    CreateTokenRequest,
    GetCallerRequest,
    ListMembersRequest,
    ListTokensRequest,
    RevokeTokenRequest,
)
from proofchart.v1.case_pb2 import ACCESS_EDIT, ACCESS_NONE, ACCESS_VIEW, ListCasesRequest
from proofchart.v1.gateway_pb2 import SubmitArticleTextRequest
from tests.chart.articles import CHECK_PLAN
from tests.chart.server import SERVICE_KEY, Server, running
from tests.chart.steps import activity, cite, list_charts, on_shared_server, retitle, update_case
from tests.support.office import INQUIRY, PROMISE, Office, claim, draft, refused

pytestmark = on_shared_server

# One letter a caller. Y: done. D: denied. P: needs a person. N: not found.
# A group is one kind of member with an edit grant, a view grant, and none. The agent has the
# admin's role. The last column is another organization's admin.
TABLE = """
                    super admin attorney paralegal editor agent other
GetCaller           YYY   YYY   YYY      YYY       YYY    YYY   Y
CreateOrganization  YYY   DDD   DDD      DDD       DDD    PPP   D
CreateMember        YYY   YYY   DDD      DDD       DDD    PPP   Y
UpdateMember        YYY   YYY   DDD      DDD       DDD    PPP   N
ListMembers         YYY   YYY   YYY      YYY       YYY    YYY   Y
CreateToken         YYY   YYY   DDD      DDD       DDD    PPP   N
ListTokens          YYY   YYY   YYY      YYY       YYY    YYY   Y
RevokeToken         YYY   YYY   DDD      DDD       DDD    PPP   N
CreateCase          YYY   YYY   YYY      YYY       YYY    PPP   Y
GetCase             YYN   YYN   YYN      YYN       YYN    YYN   N
ListCases           YYY   YYY   YYY      YYY       YYY    YYY   Y
UpdateCase          YDN   YDN   YDN      DDN       DDN    PDN   N
SetGrant            YYY   YYY   YDN      DDN       DDN    PPN   N
ListGrants          YYY   YYY   YYN      YYN       YYN    YYN   N
ListActivity        YYN   YYN   YYN      YYN       YYN    YYN   N
WatchCase           YYN   YYN   YYN      YYN       YYN    YYN   N
UploadSource        YDN   YDN   YDN      YDN       YDN    YDN   N
PreviewUpload       YDN   YDN   YDN      YDN       YDN    YDN   N
GetSource           YYN   YYN   YYN      YYN       YYN    YYN   N
ListSources         YYN   YYN   YYN      YYN       YYN    YYN   N
ListSourceVersions  YYN   YYN   YYN      YYN       YYN    YYN   N
UpdateSource        YDN   YDN   YDN      YDN       YDN    YDN   N
RestrictSource      YDN   YDN   YDN      DDN       DDN    PDN   N
RemoveSource        YDN   YDN   YDN      YDN       YDN    PDN   N
ListPassages        YYN   YYN   YYN      YYN       YYN    YYN   N
DownloadSource      YYN   YYN   YYN      YYN       YYN    YYN   N
SearchPassages      YYN   YYN   YYN      YYN       YYN    YYN   N
CheckQuotes         YYN   YYN   YYN      YYN       YYN    YYN   N
CheckInlineQuotes   YYY   YYY   YYY      YYY       YYY    YYY   Y
CreateChart         YDN   YDN   YDN      YDN       DDN    YDN   N
GetChart            YYN   YYN   YYN      YYN       NNN    YYN   N
ListCharts          YYN   YYN   YYN      YYN       YYN    YYN   N
EditChart           YDN   YDN   YDN      YDN       NDN    YDN   N
SyncChart           YDN   YDN   YDN      YDN       DDN    YDN   N
DeleteChart         YDN   YDN   YDN      YDN       NDN    PDN   N
ReviewChart         YDN   YDN   YDN      DDN       DDN    PDN   N
OfferAnchors        YYN   YYN   YYN      YYN       NNN    YYN   N
AssessChart         YYN   YYN   YYN      YYN       NNN    YYN   N
DeliberateClaim     YYN   YYN   YYN      YYN       NNN    YYN   N
AdjudicateInquiry   YYN   YYN   YYN      YYN       NNN    YYN   N
StreamDeliberation  YYY   YYY   YYY      YYY       YYY    YYY   Y
GetMatrix           YYN   YYN   YYN      YYN       YYN    YYN   N
GetArticleText      YYN   YYN   YYN      YYN       YYN    YYN   N
SubmitArticleText   YDN   YDN   YDN      YDN       YDN    YDN   N
ImportResearch      YDN   YDN   YDN      YDN       YDN    YDN   N
SuggestEvidence     YDN   YDN   YDN      YDN       YDN    YDN   N
ApproveArticle      YDN   YDN   YDN      DDN       YDN    PDN   N
ExtractClaims       YYY   YYY   YYY      YYY       YYY    YYY   Y
FindEvidence        YYY   YYY   YYY      YYY       YYY    YYY   Y
CheckDraft          YYY   YYY   YYY      YYY       YYY    YYY   Y
CheckText           YYY   YYY   YYY      YYY       YYY    YYY   Y
ScoreEvidence       YYY   YYY   YYY      YYY       YYY    YYY   Y
Deliberate          YYY   YYY   YYY      YYY       YYY    YYY   Y
BatchDeliberate     YYY   YYY   YYY      YYY       YYY    YYY   Y
Adjudicate          YYY   YYY   YYY      YYY       YYY    YYY   Y
BatchAdjudicate     YYY   YYY   YYY      YYY       YYY    YYY   Y
Extract             YYY   YYY   YYY      YYY       YYY    YYY   Y
"""
ROWS = {name: groups for name, *groups in map(str.split, TABLE.strip().splitlines()[1:])}
LETTERS = {
    Reason.PERMISSION_DENIED: "D",
    Reason.PERSON_REQUIRED: "P",
    Reason.NOT_FOUND: "N",
    Reason.UNAUTHENTICATED: "U",
}
KINDS = {
    "super": ROLE_SUPER_ADMIN,
    "admin": ROLE_ADMIN,
    "attorney": ROLE_ATTORNEY,
    "paralegal": ROLE_PARALEGAL,
    "editor": ROLE_EDITOR,
    "agent": ROLE_ADMIN,
}
PLAN = PROMISE.encode()
NUMBERS = itertools.count()


@dataclasses.dataclass
class Firm:
    server: Server
    owner: Office
    other: Office
    tokens: dict
    methods: dict


async def served_at(address):
    """Return the methods that a server says it has, by name."""
    async with Connection(address, peer="the server") as connection:
        asking = connection.stub(ServerReflectionStub).ServerReflectionInfo
        [answer] = [
            each async for each in asking(iter([ServerReflectionRequest(list_services="")]))
        ]
    names = [each.name for each in answer.list_services_response.service]
    find = descriptor_pool.Default().FindServiceByName
    methods = [m for name in names if not name.startswith("grpc.") for m in find(name).methods]
    by_name = {method.name: method for method in methods}
    assert len(by_name) == len(methods)
    return by_name


async def approvable_article(office):
    request = SubmitArticleTextRequest(
        case_id=office.case_id, chart_id="article", name="article.md", content=PLAN, plan=True
    )
    chart = (await office.client.gateway.SubmitArticleText(request)).chart
    chart = await office.client.edit(chart, cite("contract.txt", quote=PROMISE), CHECK_PLAN)
    request.plan, request.etag = False, chart.etag
    await office.client.gateway.SubmitArticleText(request)


async def token_of(office, member):
    return await office.client.access.CreateToken(CreateTokenRequest(member=member))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def firm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    async with running(folder / "store") as server, contextlib.AsyncExitStack() as stack:
        owner = await Office.open(stack, server.address, server.owner_token, folder)
        await owner.reviewed_chart()
        await approvable_article(owner)
        await owner.colleague("pat", ROLE_PARALEGAL)
        tokens = collections.defaultdict(list)
        for kind, role in KINDS.items():
            for access in (ACCESS_EDIT, ACCESS_VIEW, ACCESS_NONE):
                name = f"{kind} {access}"
                await owner.colleague(name, role, agent=kind == "agent", access=access)
                tokens[kind].append((await token_of(owner, name)).secret)
        other = await server.new_organization(stack, folder)
        tokens["other"].append((await token_of(other, "ada")).secret)
        yield Firm(server, owner, other, dict(tokens), await served_at(server.address))


async def valid_requests(method, owner):
    """Return the messages of a call that succeeds for whoever is allowed to make it."""
    new, kind = f"new{next(NUMBERS)}", GetMessageClass(method.input_type)
    usual = {"case_id": owner.case_id, "chart_id": "breach", "source": "contract.txt"}
    usual |= {"member": "pat", "name": new, "chart": draft(chart_id=new)}
    fields = {name: usual[name] for name in usual.keys() & method.input_type.fields_by_name.keys()}
    match method.name:
        case "CreateOrganization":
            fields["admin"] = "ada"
        case "CreateMember" | "UpdateMember":
            fields["role"] = ROLE_PARALEGAL
        case "RevokeToken":
            fields["token_id"] = (await token_of(owner, "pat")).token.id
        case "UpdateCase":
            fields["etag"] = (await update_case(owner)).etag
        case "SetGrant":
            fields["access"] = ACCESS_VIEW
        case "UpdateSource":
            fields["version"] = 1
        case "RemoveSource":
            source = (await owner.upload("spare.txt", "Spare.")).source
            fields |= {"source": source.id, "version": source.version}
        case "SearchPassages":
            fields |= {"text": "beams", "chart_id": ""}
        case "EditChart":
            fields |= {"etag": (await owner.read()).etag, "edits": [retitle(new)]}
        case "DeleteChart":
            fields |= {"chart_id": new, "etag": (await owner.create(chart_id=new)).etag}
        case "ReviewChart":
            fields |= {"etag": (await owner.read()).etag, "acknowledge_authority": True}
        case "Deliberate":
            fields["question"] = "Was it late?"
        case "StreamDeliberation":
            fields["request"] = {"question": "Was it late?"}
        case "DeliberateClaim":
            fields["claim_id"] = "c1"
        case "AdjudicateInquiry":
            fields["chart_id"] = (await owner.create(claim("Ice"), chart_id=new, kind=INQUIRY)).id
        case "Adjudicate":
            fields |= {"question": "Why?", "branches": [{"hypothesis": h} for h in ("Ice", "Rain")]}
        case "PreviewUpload":
            fields["header"] = {"case_id": owner.case_id, "name": f"{new}.txt", "size": 5}
        case "UploadSource":
            header = {"case_id": owner.case_id, "name": f"{new}.txt", "size": 5}
            return [kind(header=header), kind(chunk=b"Text.")]
        case "CheckInlineQuotes":
            fields |= {"sources": [{"name": "a", "text": "Text."}], "quotes": [{"quote": "Text"}]}
        case "GetMatrix" | "GetArticleText" | "SuggestEvidence":
            fields["chart_id"] = "article"
        case "ApproveArticle":
            fields |= {"chart_id": "article", "etag": (await owner.read("article")).etag}
        case "SubmitArticleText":
            fields |= {"chart_id": new, "name": "plan.md", "content": PLAN, "plan": True}
        case "ImportResearch":
            fields["items"] = [{"title": new, "text": "Text."}]
        case "ExtractClaims":
            fields |= {"name": "plan.md", "content": PLAN}
        case "CheckText":
            fields |= {"name": "a.md", "content": PLAN, "sources": [{"name": "a", "text": "Text."}]}
        case "FindEvidence":
            fields |= {"sources": [{"name": "a", "text": "Text."}], "claims": [{"text": "Text."}]}
        case "CheckDraft":
            draft_ = {"name": "a.md", "text": "Text.", "claims": [{"text": "Text.", "end": 5}]}
            fields |= {"sources": [{"name": "a", "text": "Text."}], "draft": draft_}
        case "Extract":
            return [kind(name="memo.txt"), kind(chunk=b"Text.")]
    return [kind(**fields)]


async def outcome(address, method, requests, metadata):
    path = f"/{method.containing_service.full_name}/{method.name}"
    sent = [request.SerializeToString() for request in requests]
    async with Connection(address, peer="the server", metadata=metadata) as connection:
        start = connection.method(shape_of(method), path)
        call = start(iter(sent) if method.client_streaming else sent[0], timeout=30)
        try:
            if method.server_streaming:
                async with contextlib.aclosing(call):
                    await anext(call)
            else:
                await call
        except ProofchartError as error:
            return LETTERS.get(error.reason, f"[{error}]")
    return "Y"


def bearing(token):
    return (("authorization", f"Bearer {token}"),)


async def test_every_rpc_that_the_gateway_serves_has_a_row(firm):
    assert firm.methods.keys() == ROWS.keys()


@pytest.mark.parametrize("name", ROWS)
async def test_each_caller_can_do_just_what_the_table_says(firm, name):
    method = firm.methods[name]

    async def attempt(metadata):
        requests = await valid_requests(method, firm.owner)
        return await outcome(firm.server.address, method, requests, metadata)

    row = ["".join([await attempt(bearing(t)) for t in group]) for group in firm.tokens.values()]
    assert row == ROWS[name]
    strangers = [(), bearing(""), bearing("pc_wrong"), ((SERVICE_KEY_HEADER, SERVICE_KEY),)]
    assert [await attempt(metadata) for metadata in strangers] == ["U"] * 4


async def test_lists_hold_only_what_is_the_callers_own(firm):
    other, owner = firm.other.client, firm.owner
    assert "owner" not in str(await other.access.ListMembers(ListMembersRequest()))
    tokens = (await other.access.ListTokens(ListTokensRequest())).tokens
    assert {token.member for token in tokens} == {"ada"}
    assert owner.case_id not in str(await other.cases.ListCases(ListCasesRequest(all=True)))

    ungranted = (await owner.as_holder_of(firm.tokens["attorney"][2])).client
    tokens = (await ungranted.access.ListTokens(ListTokensRequest())).tokens
    assert {token.member for token in tokens} == {f"attorney {ACCESS_NONE}"}
    assert owner.case_id not in str(await ungranted.cases.ListCases(ListCasesRequest()))
    with refused(Reason.PERMISSION_DENIED):
        await ungranted.cases.ListCases(ListCasesRequest(all=True))

    editor = await owner.as_holder_of(firm.tokens["editor"][0])
    articles = await list_charts(editor)
    assert all(chart.HasField("article") for chart in articles)
    seen = {event.chart_id for event in await activity(editor)}
    assert seen <= {"", *(chart.id for chart in articles)}


async def test_the_gateway_does_not_serve_the_store(firm):
    metadata = (*bearing(firm.server.owner_token), (SERVICE_KEY_HEADER, SERVICE_KEY))
    for method in service_in(store_pb2).methods:
        requests = [GetMessageClass(method.input_type)()]
        assert "UNIMPLEMENTED" in await outcome(firm.server.address, method, requests, metadata)


async def test_internal_services_refuse_even_the_owner_without_the_service_key(firm):
    address, owner = firm.server.internal_address, bearing(firm.server.owner_token)
    methods = await served_at(address)
    assert {"PutAssessments", "GetChart", "ScoreEvidence", "Extract"} <= methods.keys()
    for method in methods.values():
        requests = [GetMessageClass(method.input_type)()]
        for metadata in (owner, (*owner, (SERVICE_KEY_HEADER, "wrong"))):
            assert await outcome(address, method, requests, metadata) == "U", method.name
    key = ((SERVICE_KEY_HEADER, SERVICE_KEY),)
    assert await outcome(address, methods["GetCaller"], [GetCallerRequest()], key) == "U"
    assert await outcome(address, methods["GetCaller"], [GetCallerRequest()], owner + key) == "Y"


async def test_a_revoked_token_gets_no_answer_from_an_engine_that_it_just_used(firm):
    issued = await token_of(firm.owner, "pat")
    method, metadata = firm.methods["ScoreEvidence"], bearing(issued.secret)
    requests = await valid_requests(method, firm.owner)
    assert [await outcome(firm.server.address, method, requests, metadata) for _ in "12"] == [
        "Y"
    ] * 2
    await firm.owner.client.access.RevokeToken(RevokeTokenRequest(token_id=issued.token.id))
    assert [await outcome(firm.server.address, method, requests, metadata) for _ in "12"] == [
        "U"
    ] * 2
