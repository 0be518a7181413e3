import asyncio
import hashlib
from dataclasses import replace

import pytest

from proofchart.errors import Reason
from proofchart.settings.limits import Limits
from proofchart.v1.gateway_pb2 import UploadSourceRequest
from proofchart.v1.source_pb2 import DownloadSourceRequest, ListSourcesRequest, UploadHeader
from tests.support.office import refused

TEXT = b"The valve failed on May 2."


@pytest.fixture
def server_settings(server_settings):
    return replace(server_settings, limits=Limits(max_file_bytes=6_000_000))


def parts(office, *chunks, **header):
    yield UploadSourceRequest(header=UploadHeader(case_id=office.case_id, name="a.txt", **header))
    yield from (UploadSourceRequest(chunk=chunk) for chunk in chunks)


async def stored(office):
    request = ListSourcesRequest(case_id=office.case_id)
    return (await office.client.sources.ListSources(request)).sources


async def test_a_size_alone_is_enough_to_announce_a_file(office):
    await office.client.gateway.UploadSource(parts(office, TEXT[:9], TEXT[9:], size=len(TEXT)))
    assert [source.sha256 for source in await stored(office)] == [hashlib.sha256(TEXT).hexdigest()]


@pytest.mark.parametrize("header", [{}, {"size": len(TEXT) + 1}, {"sha256": "0" * 64}])
async def test_a_file_that_may_have_been_cut_short_is_not_stored(office, header):
    with refused(Reason.INVALID_FIELD, "header"):
        await office.client.gateway.UploadSource(parts(office, TEXT, **header))
    assert not await stored(office)


async def test_an_abandoned_upload_stores_nothing(office):
    sent = asyncio.Event()

    async def stalled():
        for part in parts(office, TEXT, size=2 * len(TEXT)):
            yield part
        sent.set()
        await asyncio.Event().wait()

    call = asyncio.create_task(office.client.gateway.UploadSource(stalled()))
    await sent.wait()
    call.cancel()
    await office.upload("b.txt", TEXT)
    assert [source.name for source in await stored(office)] == ["b.txt"]


async def test_a_file_larger_than_one_message_arrives_whole(office):
    text = "".join(f"Pump {number} was tested and its seal held.\n\n" for number in range(120_000))
    source = (await office.upload("pumps.txt", text)).source
    assert source.size > 4 * 1024 * 1024
    request = DownloadSourceRequest(case_id=office.case_id, source="pumps.txt")
    chunks = [part.chunk async for part in office.client.sources.DownloadSource(request)]
    assert b"".join(chunks) == text.encode()


async def test_a_file_past_the_limit_is_refused_by_name_whatever_its_header_says(office):
    with refused(Reason.LIMIT_EXCEEDED, "a.txt.*PROOFCHART_MAX_FILE_BYTES"):
        await office.client.gateway.UploadSource(parts(office, size=6_000_001))
    with refused(Reason.LIMIT_EXCEEDED, "a.txt.*PROOFCHART_MAX_FILE_BYTES"):
        await office.client.gateway.UploadSource(parts(office, *[b"x" * 1_000_000] * 20, size=1))


async def test_a_broken_file_is_named_and_not_stored(office):
    await office.upload("a.txt", TEXT)
    with refused(Reason.UNREADABLE_FILE, "broken.pdf"):
        await office.upload("broken.pdf", "%PDF-1.7 and then nothing")
    assert [(source.name, source.version) for source in await stored(office)] == [("a.txt", 1)]


async def test_a_refusal_reaches_a_sender_that_is_still_sending(office):
    for _ in range(10):
        with refused(Reason.UNREADABLE_FILE, "film.mov"):
            await office.upload("film.mov", bytes(5_000_000))


async def test_a_large_file_that_is_unchanged_is_not_sent_again(office, tmp_path):
    await office.upload("a.txt", TEXT + b" " * 2_000_000)
    sent, header = [], UploadHeader(case_id=office.case_id, name="a.txt")
    [again] = (await office.client.upload(tmp_path / "upload", header, on_sent=sent.append)).uploads
    assert (again.source.version, sent) == (1, [])
