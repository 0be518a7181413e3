import contextlib

import pytest
import pytest_asyncio

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import (
    ROLE_ADMIN,
    ROLE_PARALEGAL,
    ROLE_SUPER_ADMIN,
    CreateMemberRequest,
    CreateTokenRequest,
    RevokeTokenRequest,
    UpdateMemberRequest,
)
from proofchart.v1.case_pb2 import ACCESS_NONE, SetGrantRequest
from proofchart.v1.chart_pb2 import DeleteChartRequest
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.source_pb2 import (
    ListPassagesRequest,
    ListSourcesRequest,
    ListSourceVersionsRequest,
)
from tests.chart.steps import (
    activity,
    cite,
    delete_chart,
    describe,
    download,
    edit,
    gap,
    get_source,
    list_charts,
    offers,
    on_shared_server,
    remove,
    restrict,
    search,
    sync,
    watch,
)
from tests.support.office import CONTRACT, claim, refused

pytestmark = on_shared_server

SECRET = "The walrus settlement is worth $5,000."


@pytest_asyncio.fixture(loop_scope="module")
async def outsider(office):
    """An administrator with edit access, to whom privileged.txt and the chart on it are closed."""
    outsider = await office.colleague("otto", ROLE_ADMIN)
    await office.upload("contract.txt", CONTRACT)
    await office.upload("privileged.txt", SECRET)
    await office.create(claim("Settled", supports=[("privileged.txt", SECRET)]))
    await office.review()
    await office.upload("privileged.txt", SECRET + " It is final.")
    await restrict(office, "privileged.txt", "ada")
    return outsider


async def test_a_restricted_source_is_in_no_list_search_activity_or_watch(office, outsider):
    client, case_id = outsider.client, office.case_id
    await office.assess()
    async with contextlib.aclosing(watch(outsider, after_sequence=0)) as stream:
        history = await anext(stream)
    seen = str(
        [
            history,
            await activity(outsider),
            await activity(outsider, chart_id="breach"),
            await list_charts(outsider),
            await search(outsider, "walrus settlement beams"),
            await client.sources.ListSources(
                ListSourcesRequest(case_id=case_id, show_removed=True)
            ),
        ]
    )
    assert "contract.txt" in seen
    for word in ("privileged", "walrus", "breach", (await get_source(office, "privileged.txt")).id):
        assert word not in seen


async def test_a_restricted_source_answers_as_one_that_does_not_exist(office, outsider):
    await outsider.create(claim("Mine"), chart_id="mine")
    mine, sources = await outsider.read("mine"), outsider.client.sources
    where = {"case_id": office.case_id}
    for name in ("privileged.txt", (await get_source(office, "privileged.txt")).id, "absent.txt"):
        for call in (
            get_source(outsider, name),
            download(outsider, name, 1),
            describe(outsider, name, 2, title="Mine"),
            remove(outsider, name, 2),
            restrict(outsider, name),
            sources.ListPassages(ListPassagesRequest(source=name, version=1, **where)),
            sources.ListSourceVersions(ListSourceVersionsRequest(source=name, **where)),
            outsider.client.edit(mine, cite(name, quote=SECRET.replace("5", "6"))),
        ):
            with refused(Reason.NOT_FOUND) as caught:
                await call
            assert caught.value.message == f"the case has no source {name!r}"


async def test_a_chart_that_cites_it_is_closed_in_every_way(office, outsider):
    chart = await office.read()
    for call in (
        outsider.read(),
        outsider.assess(),
        offers(outsider),
        search(outsider, "beams", chart_id="breach"),
        sync(outsider, overwrite=True),
        outsider.client.edit(chart, gap()),
        outsider.client.review(chart, acknowledge_authority=True),
        outsider.client.charts.DeleteChart(
            DeleteChartRequest(case_id=chart.case_id, chart_id=chart.id, etag=chart.etag)
        ),
    ):
        with refused(Reason.NOT_FOUND, "^the case has no chart 'breach'$"):
            await call


async def test_an_outsider_cannot_replace_it_or_confirm_its_bytes(outsider):
    for text in (SECRET + " It is final.", "Something else."):
        with refused(Reason.ALREADY_EXISTS):
            await outsider.upload("privileged.txt", text)


async def test_a_restricted_namesake_is_not_named_in_an_error(office, outsider):
    await office.upload("hidden/memo.txt", SECRET, restricted_to=["ada"])
    await office.upload("open/memo.txt", "It rained.")
    assert (await get_source(outsider, "memo.txt")).name == "open/memo.txt"
    assert "hidden" not in str(await activity(outsider))


async def test_a_chart_that_stops_citing_it_opens_with_no_trace_of_it(office, outsider):
    await office.assess()
    await edit(office, Edit(remove_evidence={"evidence_id": "e1"}))
    seen = str([await outsider.read(), await outsider.assess(), await activity(outsider)])
    assert "privileged" not in seen
    assert "walrus" not in seen


async def test_removal_and_deletion_lift_no_restriction(office, outsider):
    await remove(office, "privileged.txt", 2)
    await delete_chart(office)
    assert not [e for e in await activity(outsider) if e.chart_id or "privileged" in e.summary]
    with refused(Reason.NOT_FOUND):
        await download(outsider, "privileged.txt", 1)


async def test_naming_a_member_opens_it_and_every_version_says_who_may_read(office, outsider):
    await restrict(office, "privileged.txt", "OTTO")
    request = ListSourceVersionsRequest(case_id=office.case_id, source="privileged.txt")
    versions = (await outsider.client.sources.ListSourceVersions(request)).versions
    assert [each.restricted_to for each in versions] == [["ada", "otto"]] * 2
    assert await search(outsider, "walrus")
    assert await outsider.read() == await office.read()


async def token_for(office, member, **fields):
    issued = await office.client.access.CreateToken(CreateTokenRequest(member=member, **fields))
    return issued.token, await office.as_holder_of(issued.secret)


async def test_a_token_ends_when_it_expires(office):
    _, lasting = await token_for(office, "ada", lifetime={"seconds": 3600})
    token, brief = await token_for(office, "ada", lifetime={"nanos": 1000})
    assert await activity(lasting)
    assert token.HasField("expire_time")
    with refused(Reason.UNAUTHENTICATED):
        await activity(brief)
    with refused(Reason.INVALID_FIELD, "^lifetime"):
        await token_for(office, "ada", lifetime={"seconds": -1})


@pytest.mark.parametrize("ending", ["revoked", "disabled", "ungranted"])
async def test_losing_access_ends_calls_and_open_watches(office, ending):
    await office.colleague("pat", ROLE_PARALEGAL)
    token, pat = await token_for(office, "pat")
    stream, client, reason = watch(pat), office.client, Reason.UNAUTHENTICATED
    await anext(stream)
    if ending == "revoked":
        await client.access.RevokeToken(RevokeTokenRequest(token_id=token.id))
    elif ending == "disabled":
        await client.access.UpdateMember(UpdateMemberRequest(member="pat", disabled=True))
    else:
        reason = Reason.NOT_FOUND
        await client.cases.SetGrant(
            SetGrantRequest(case_id=office.case_id, member="pat", access=ACCESS_NONE)
        )
    for call in (anext(stream), activity(pat)):
        with refused(reason):
            await call


async def test_a_tokens_secret_is_not_stored(server, office):
    issued = await office.client.access.CreateToken(CreateTokenRequest())
    stored = b"".join(
        file.read_bytes() for file in server.database.parent.glob("*") if file.is_file()
    )
    assert issued.token.id.encode() in stored
    assert issued.secret.encode() not in stored


async def test_an_administrator_cannot_make_a_super_admin(office):
    await office.colleague("pat", ROLE_PARALEGAL)
    access = office.client.access
    with refused(Reason.PERMISSION_DENIED):
        await access.CreateMember(CreateMemberRequest(name="root", role=ROLE_SUPER_ADMIN))
    with refused(Reason.PERMISSION_DENIED):
        await access.UpdateMember(UpdateMemberRequest(member="pat", role=ROLE_SUPER_ADMIN))
