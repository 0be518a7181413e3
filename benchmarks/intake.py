"""Taking in PDFs through the gateway, as `source add` does: located, indexed and committed."""

import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack, suppress

import psutil

from benchmarks.filings import brief, write_filing, write_production
from benchmarks.peers import peers_python, seconds_to_extract
from benchmarks.prose import Prose
from proofchart.cli.files.listing import Listing, list_paths
from proofchart.cli.uploading import upload_files
from proofchart.v1.source_pb2 import UploadHeader
from tests.support.cluster import Cluster
from tests.support.office import Office

FILES = 84
ROUNDS = 3
SAMPLE_SECONDS = 0.02


async def taking_in(bench):
    folder = bench.pdfs or bench.lobby.folder / "production"
    if not bench.pdfs:
        folder.mkdir()
        write_production(folder, Prose(5), FILES)
    files = [file for file in list_paths([folder]).files if file.path.suffix.lower() == ".pdf"]
    python, rounds = peers_python(), []
    for number in range(ROUNDS):
        # Each round has a new store, which has seen none of the files and has no worker running.
        async with AsyncExitStack() as stack:
            office, _ = await fresh_server(stack, bench, f"intake-{number}")
            began = time.perf_counter()
            account = (await add(office, files)).account
            ours = time.perf_counter() - began
        read = {document.name for document in account.read}
        assert read, f"{folder} holds no PDF that can be read"
        assert bench.pdfs or account.complete, account.refused
        paths = [file.path for file in files if file.name in read]
        peer = seconds_to_extract(python, "kreuzberg", paths)
        rounds.append((ours, peer, seconds_to_extract(sys.executable, "pypdfium2", paths)))
    ours, peer, floor = map(statistics.median, zip(*rounds, strict=True))
    pages = sum(document.page_count for document in account.read)
    by_ocr = sum(len(document.ocr_pages) for document in account.read)
    aside = f"; {by_ocr:,} by OCR, which the others skip" if by_ocr else ""
    bench.report(
        f"Take in {len(paths):,} PDFs of {pages:,} pages, against kreuzberg",
        peer / ours,
        "times",
        at_least=1,
        detail=f"{pages / ours:,.0f} to {pages / peer:,.0f} pages/s{aside}",
    )
    detail = f"{pages / ours:,.0f} to {pages / floor:,.0f} pages/s"
    bench.report("The same, against bare pypdfium2", floor / ours, "times", detail=detail)


async def intake_memory(bench):
    peaks = []
    for pages in (500, 5_000):
        path = bench.lobby.folder / f"brief_{pages}.pdf"
        write_filing(path, Prose(pages), pages, brief)
        async with AsyncExitStack() as stack:
            office, server = await fresh_server(stack, bench, f"memory-{pages}")
            adding = asyncio.create_task(add(office, list_paths([path]).files))
            peak = 0
            while not adding.done():
                peak = max(peak, resident_bytes(server))
                await asyncio.wait([adding], timeout=SAMPLE_SECONDS)
            account = adding.result().account
        assert [document.page_count for document in account.read] == [pages], account.refused
        peaks.append(peak)
    small, large = peaks
    bench.report(
        "Peak memory for 5,000 pages, against 500",
        large / small,
        "times",
        at_most=1.5,
        detail=f"{small / 1e6:,.0f} to {large / 1e6:,.0f} MB",
    )


async def fresh_server(stack, bench, name):
    cluster = Cluster(stack, bench.lobby.folder / name)
    address = (await cluster.start("all"))["address"]
    office = await Office.open(stack, address, cluster.owner_token, bench.lobby.folder)
    return office, psutil.Process(cluster.processes["all"].pid)


async def add(office, files):
    return await upload_files(office.client, Listing(files), UploadHeader(case_id=office.case_id))


def resident_bytes(server):
    """A child that has not yet begun its own program shares its parent's memory."""
    total, command = server.memory_info().rss, server.cmdline()
    for child in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss if child.cmdline() != command else 0
    return total
