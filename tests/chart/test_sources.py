import hashlib
import math
from dataclasses import replace

from proofchart.client import pages
from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL, ListMembersRequest, ListTokensRequest
from proofchart.v1.case_pb2 import (
    CreateCaseRequest,
    ListActivityRequest,
    ListCasesRequest,
    ListGrantsRequest,
)
from proofchart.v1.chart_pb2 import ListChartsRequest
from proofchart.v1.gateway_pb2 import UploadSourceRequest
from proofchart.v1.source_pb2 import (
    DownloadSourceRequest,
    ListPassagesRequest,
    ListSourcesRequest,
    ListSourceVersionsRequest,
    SourceDetails,
)
from tests.chart.steps import (
    describe,
    download,
    get_source,
    on_shared_server,
    remove,
    search,
    update_case,
)
from tests.support.office import CONTRACT, PROMISE, claim, refused

pytestmark = on_shared_server


async def found(office, text, **fields):
    return [passage.source for passage in await search(office, text, **fields)]


async def test_every_version_downloads_as_it_was_uploaded(office):
    first = b"\xef\xbb\xbfFirst\r\ndraft.\r\n"
    await office.upload("memo.txt", first)
    await office.upload("memo.txt", "Second.")
    assert await download(office, "memo.txt", 1) == first
    assert await download(office, "memo.txt") == b"Second."
    with refused(Reason.NOT_FOUND, "version 3"):
        await download(office, "memo.txt", 3)


async def test_a_download_stays_with_the_source_that_it_began_on(office):
    page = b"<p>Lease</p><!--" + b"x" * 16_000_000 + b"-->"
    await office.upload("exhibits/lease.html", page)
    request = DownloadSourceRequest(case_id=office.case_id, source="lease.html")
    parts = office.client.sources.DownloadSource(request)
    first = await anext(parts)
    await office.upload("lease.html", "<p>Another lease</p>")
    whole = b"".join([first.chunk, *[part.chunk async for part in parts]])
    assert hashlib.sha256(whole).digest() == hashlib.sha256(page).digest()


async def test_a_source_is_named_by_its_id_its_name_or_an_unambiguous_ending(office):
    source = (await office.upload("a/Lease.txt", "One.")).source
    for reference in (source.id, "A/LEASE.TXT", "a\\lease.txt", "lease.txt"):
        assert (await get_source(office, reference)).id == source.id
    await office.upload("b/lease.txt", "Two.")
    with refused(Reason.INVALID_FIELD, "a/Lease.txt or b/lease.txt"):
        await get_source(office, "lease.txt")


async def test_a_removal_never_falls_on_a_namesake_in_another_folder(office):
    await office.upload("lease.txt", "One.")
    await office.upload("old/lease.txt", "Two.")
    with refused(Reason.NOT_FOUND):
        await remove(office, "drafts/lease.txt")
    await remove(office, "lease.txt")
    with refused(Reason.CONFLICT):
        await remove(office, "lease.txt")
    assert not (await get_source(office, "old/lease.txt")).removed


async def test_a_quote_may_name_its_source_from_the_folder_above(office):
    await office.upload("contract.txt", CONTRACT)
    chart = await office.create(claim("Promised", supports=[("record/contract.txt", PROMISE)]))
    assert chart.claims[0].evidence[0].source == "contract.txt"


async def test_details_are_kept_by_an_upload_and_changed_only_on_the_current_version(office):
    await office.upload("memo.txt", "One.", details={"title": "Memo", "url": "https://example.com"})
    assert (await office.upload("memo.txt", "Two.")).source.details.title == "Memo"
    with refused(Reason.CONFLICT):
        await describe(office, "memo.txt", version=1, title="Late")
    assert (await describe(office, "memo.txt", 2, url="")).details == SourceDetails(title="Memo")


async def test_bad_names_details_and_policies_are_refused_by_field(office):
    for name in ("", "../a.txt", "/a.txt", "a\0.txt", "a\n.txt", "a" * 501):
        with refused(Reason.INVALID_FIELD, "^name"):
            await office.upload(name or " ", "Text.")
    for details in (
        {"quality_score": math.nan},
        {"quality_score": 101},
        {"type": "rumour"},
        {"retrieve_time": {"seconds": 2**60}},
        {"retrieve_time": {"nanos": -1}},
    ):
        with refused(Reason.INVALID_FIELD, "^details"):
            await office.upload("memo.txt", "Text.", details=details)
    for policy in ({"minimum_score": math.inf}, {"scoring": {"weights": {"memo": math.nan}}}):
        with refused(Reason.INVALID_FIELD, "^policy"):
            await update_case(office, policy=policy)
    for chart_id in ("", "a b", "a" * 65):
        with refused(Reason.INVALID_FIELD, r"^chart\.id"):
            await office.create(chart_id=chart_id)


async def test_a_file_cut_short_is_not_stored(office):
    parts = [
        UploadSourceRequest(header={"case_id": office.case_id, "name": "memo.txt", "size": 9}),
        UploadSourceRequest(chunk=b"Half"),
    ]
    with refused(Reason.INVALID_FIELD, "size"):
        await office.client.gateway.UploadSource(iter(parts))
    with refused(Reason.NOT_FOUND):
        await get_source(office, "memo.txt")


async def test_what_is_typed_is_text_never_query_syntax(office):
    await office.upload("contract.txt", CONTRACT)
    for text in (
        "Quayside's $96,000 (pay) NOT",
        "beams NOT steel",
        "beams AND unicorns",
        "NEAR(beams, 2)",
        'scope: beams* ^ {words} -"',
        "beams'; DROP TABLE passages; --\0",
    ):
        assert "contract.txt" in await found(office, text), text
    assert not await found(office, "bea*")
    assert not await found(office, office.case_id.replace("_", ""))
    with refused(Reason.INVALID_FIELD, "^text"):
        await search(office, '"" * ()')


async def test_double_quotes_mean_a_phrase(office):
    await office.upload("a.txt", "The steel beams were delivered.")
    await office.upload("b.txt", "Beams of steel.")
    assert sorted(await found(office, "steel beam")) == ["a.txt", "b.txt"]
    assert await found(office, '"steel beams"') == ["a.txt"]
    assert await found(office, "“beams of steel” delivered") == ["b.txt"]


async def test_case_accents_and_ligatures_do_not_hide_a_word(office):
    await office.upload("a.txt", "The ﬁnal café stood in İzmir.")
    for word in ("FINAL", "cafe", "İzmir", "izmir"):
        assert await found(office, word) == ["a.txt"], word


async def test_a_word_broken_at_a_lines_end_is_found_both_ways(office):
    await office.upload("a.txt", "Northmill gave an indem-\nnity to a third-\nparty carrier")
    for text in ("indemnity", '"third-party carrier"', '"an indemnity to"'):
        assert await found(office, text) == ["a.txt"], text
    assert not await found(office, '"carrier Northmill"')


async def test_search_covers_only_the_current_versions_of_this_case(office):
    case = (await office.client.cases.CreateCase(CreateCaseRequest(name="Other"))).case
    await replace(office, case_id=case.id).upload("other.txt", "A walrus.")
    await office.upload("a.txt", "A walrus.")
    await office.upload("a.txt", "A heron.")
    assert not await found(office, "walrus")
    await describe(office, "a.txt", 2, title="Birds")
    assert [each.source_version for each in await search(office, "heron")] == [3]
    await remove(office, "a.txt", 3)
    assert not await found(office, "heron")
    await office.upload("a.txt", "A heron.")
    assert await found(office, "heron") == ["a.txt"]


async def test_search_gives_a_hundred_candidates_and_then_the_cited_passages(office):
    await office.reviewed_chart()
    await office.upload("log.txt", "".join(f"Crane {n}. {'Idle. ' * 200}\n\n" for n in range(130)))
    passages = await search(office, "crane", chart_id="breach")
    assert [each.cited for each in passages] == [False] * 100 + [True]
    assert PROMISE in passages[-1].preview
    assert len(await search(office, "crane", limit=3)) == 3
    with refused(Reason.INVALID_FIELD, "^limit"):
        await search(office, "crane", limit=101)


async def test_a_preview_is_at_most_four_thousand_characters(office):
    await office.upload("long.txt", "crane " * 3000)
    assert 0 < max(len(each.preview) for each in await search(office, "crane")) <= 4000


async def test_every_list_pages_through_each_item_once(office):
    client, case_id = office.client, office.case_id
    for name in ("b", "É", "a"):
        await office.colleague(name, ROLE_PARALEGAL)
        await client.cases.CreateCase(CreateCaseRequest(name=name))
        await office.upload(f"{name}.txt", name)
        await office.upload("log.txt", f"{name} {'was idle. ' * 200}\n\n" * 4)
        await office.create(chart_id=name)
    log = {"case_id": case_id, "source": "log.txt"}
    for method, request, field in (
        (client.access.ListMembers, ListMembersRequest(), "members"),
        (client.access.ListTokens, ListTokensRequest(), "tokens"),
        (client.cases.ListCases, ListCasesRequest(), "cases"),
        (client.cases.ListGrants, ListGrantsRequest(case_id=case_id), "grants"),
        (client.cases.ListActivity, ListActivityRequest(case_id=case_id), "events"),
        (client.sources.ListSources, ListSourcesRequest(case_id=case_id), "sources"),
        (client.sources.ListSourceVersions, ListSourceVersionsRequest(**log), "versions"),
        (client.sources.ListPassages, ListPassagesRequest(**log), "passages"),
        (client.charts.ListCharts, ListChartsRequest(case_id=case_id), "charts"),
    ):
        whole = list(getattr(await method(request), field))
        request.page_size = 2
        paged = [list(getattr(page, field)) async for page in pages(method, request)]
        assert len(whole) > 2, field
        assert paged == [whole[at : at + 2] for at in range(0, len(whole), 2)], field
        for request.page_token in ("é", "AAAA", "bnVsbA==", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5"):
            with refused(Reason.INVALID_FIELD, "^page_token"):
                await method(request)
        request.page_size = -1
        with refused(Reason.INVALID_FIELD, "^page_size"):
            await method(request)


async def test_punctuation_parts_words_except_within_a_number_or_a_compound(office):
    await office.upload("a.txt", "A third-party carrier was paid 96,000.")
    await office.upload("b.txt", "The third of 96 beams, lot 000.")
    assert sorted(await found(office, "carrier/beams")) == ["a.txt", "b.txt"]
    assert await found(office, "$96,000 third-party") == ["a.txt"]


async def test_a_quote_across_a_long_blank_does_not_break_search(office):
    await office.upload("a.txt", "Rain fell. " * 130 + "The crane" + " " * 1950 + "stood idle.")
    await office.create(claim("Idle", supports=[("a.txt", "crane stood idle")]))
    assert all(each.cited for each in await search(office, "crane", chart_id="breach"))
