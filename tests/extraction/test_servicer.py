import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager

import psutil
import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.pool import WorkerPool
from proofchart.extraction.servicer import ExtractionServicer
from proofchart.rpc.channel import Connection
from proofchart.rpc.server import service, serving
from proofchart.settings.limits import Limits
from proofchart.v1 import extraction_pb2
from proofchart.v1.extraction_pb2 import ExtractRequest
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceStub
from tests.extraction.files import lines, pdf

PAGE = [lines("The seal held.")]


@asynccontextmanager
async def extraction(**limits):
    descriptor = extraction_pb2.DESCRIPTOR.services_by_name["ExtractionService"]
    async with (
        ExtractionServicer(Limits(**limits)) as servicer,
        serving([service(descriptor, servicer)], service_key=None) as address,
        Connection(address, peer="extraction") as connection,
    ):
        yield connection.stub(ExtractionServiceStub)


async def upload(stub, name, content):
    async def requests():
        yield ExtractRequest(name=name)
        for at in range(0, len(content), 500_000):
            yield ExtractRequest(chunk=content[at : at + 500_000])

    return [response async for response in stub.Extract(requests())]


async def refusal(stub, name, content):
    with pytest.raises(ProofchartError) as caught:
        await upload(stub, name, content)
    return caught.value


def workers():
    children = psutil.Process().children()
    return [each for each in children if "proofchart.extraction.worker" in each.cmdline()]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def test_small_text_starts_no_process():
    async with extraction() as stub:
        (response,) = await upload(stub, "note.txt", b"The seal held.")
        assert response.passages[0].text == "The seal held.\n"
        assert (response.summary.name, response.summary.format) == ("note.txt", "text")
        assert not workers()


async def test_a_worker_is_reused_and_ends_with_the_service():
    async with extraction() as stub:
        await upload(stub, "a.pdf", pdf(PAGE))
        first = workers()
        await upload(stub, "a.html", b"<p>The seal held.")
        assert len(first) == 1 and workers() == first
    assert not workers()


async def test_a_large_file_comes_in_small_batches_with_the_summary_last():
    async with extraction() as stub:
        responses = await upload(stub, "a.log", b"the seal held at noon\n" * 50_000)
    assert all(response.ByteSize() < 1_000_000 for response in responses)
    assert [each.HasField("summary") for each in responses][-2:] == [False, True]
    assert responses[-1].summary.length == 22 * 50_000


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("memo.DOC", "save it as .docx or PDF"),
        ("a.rar", "unpack"),
        ("notes", "add .txt"),
        ("a.pdf", "damaged"),
    ],
)
async def test_an_unreadable_file_fails_alone_and_by_name(name, advice):
    async with extraction() as stub:
        error, read = await asyncio.gather(
            refusal(stub, name, b"%PDF-1.7 and then nothing"), upload(stub, "b.pdf", pdf(PAGE))
        )
    assert error.reason is Reason.UNREADABLE_FILE
    assert error.message.startswith(f"{name}: ") and advice in error.message
    assert read[0].passages[0].text == "The seal held.\n"


async def test_the_name_comes_first():
    async with extraction() as stub:
        error = await refusal(stub, "", b"text")
    assert (error.reason, error.field) == (Reason.INVALID_FIELD, "name")


@pytest.mark.parametrize(
    ("limit", "allowed", "name", "content"),
    [
        ("max_file_bytes", 10, "a.txt", lambda: b"x" * 11),
        ("max_file_pages", 2, "a.txt", lambda: b"a\fb\fc"),
        ("max_file_pages", 2, "a.pdf", lambda: pdf(PAGE, PAGE, PAGE)),
        ("max_extraction_seconds", 1, "a.md", lambda: b"*a* [b](c)\n\n" * 400_000),
        ("max_extraction_memory_bytes", 100_000_000, "a.html", lambda: b"<p>a" * 2_000_000),
    ],
)
async def test_a_file_past_a_limit_is_refused_and_the_next_is_read(limit, allowed, name, content):
    async with extraction(**{limit: allowed}) as stub:
        error = await refusal(stub, name, content())
        assert error.message.startswith(f"{name}: ") and limit.upper() in error.message
        assert error.reason is Reason.LIMIT_EXCEEDED or "its reader stopped" in error.message
        assert (await upload(stub, "b.txt", b"It held."))[0].passages


async def test_a_worker_that_dies_costs_only_its_file():
    async with extraction() as stub:
        refused = asyncio.create_task(refusal(stub, "a.md", b"*a* [b](c)\n\n" * 400_000))
        await until(workers)
        workers()[0].kill()
        assert (await refused).message.startswith("a.md: its reader stopped")
        assert (await upload(stub, "b.md", b"It held."))[0].passages


async def test_a_cancelled_call_ends_its_worker():
    async with extraction() as stub:
        call = asyncio.create_task(upload(stub, "a.md", b"*a* [b](c)\n\n" * 400_000))
        await until(workers)
        call.cancel()
        await until(lambda: not workers())
        assert call.cancelled()


async def test_an_idle_worker_goes_away(tmp_path):
    (path := tmp_path / "upload").write_text("It held.")
    pool = WorkerPool(Limits(), idle_seconds=0.2)
    assert [response async for response in pool.read("a.md", path)]
    await until(lambda: not workers())


async def test_a_busy_worker_dies_with_its_parent(tmp_path):
    (path := tmp_path / "upload").write_bytes(b"*a* [b](c)\n\n" * 1_000_000)
    program = (
        "import asyncio, sys\n"
        "from proofchart.extraction.pool import Limits, WorkerPool\n"
        "async def main(): await anext(WorkerPool(Limits()).read('a.md', sys.argv[1]))\n"
        "asyncio.run(main())"
    )
    with psutil.Popen([sys.executable, "-c", program, path]) as parent:
        await until(lambda: any(sum(each.cpu_times()[:2]) > 0.5 for each in parent.children()))
        (worker,) = parent.children()
        parent.kill()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await until(has_ended)


def test_a_worker_loads_no_server_code():
    program = (
        "import sys\n"
        "from proofchart.extraction import formats, worker\n"
        "[each.reader() for each in formats.FORMATS]\n"
        "print({'grpc', 'click'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
