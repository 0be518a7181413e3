"""Reading, editing, searching and reassessing, through the gateway of the all-in-one server."""

import asyncio
import itertools
import statistics
import time

import psutil

from benchmarks.bench import median_time, timings
from benchmarks.prose import Prose, text_of
from proofchart.v1.claim_pb2 import Selection
from proofchart.v1.edit_pb2 import Edit, ReselectEvidence
from proofchart.v1.event_pb2 import EVENT_KIND_CHART_ASSESSED
from proofchart.v1.source_pb2 import SearchPassagesRequest
from tests.support.office import claim, next_event

TYPES = ("contract", "deposition", "report", "letter", "email")


async def full_chart(office):
    """Make 20 elements with 100 references to 10 sources; every fourth element is disputed."""
    prose = Prose(2)
    record = {f"{TYPES[n % 5]}_{n}.txt": prose.paragraphs(30) for n in range(10)}
    for name, paragraphs in record.items():
        await office.upload(name, text_of(paragraphs))
    claims = []
    for number in range(20):
        cited = [(name, record[name][number][0]) for name in prose.chance.sample(list(record), 5)]
        against = 2 if number % 4 == 0 else 0
        claims.append(
            claim(prose.sentence(), supports=cited[against:], contradicts=cited[:against])
        )
    await office.create(*claims)
    return await office.assess(), record


async def idle_memory(bench):
    server = psutil.Process(bench.cluster.processes["all"].pid)
    resident = sum(each.memory_info().rss for each in [server, *server.children(recursive=True)])
    bench.report("Idle server, with its Redis", resident / 1e6, "MB", at_most=200)


async def reading_and_editing(bench):
    office = await bench.office("Reading and editing")
    chart, _ = await full_chart(office)
    seconds = await median_time(office.read, 200)
    await bench.report_cost("Read a chart of 20 elements, 100 references", seconds, at_most=8)

    cited = chart.claims[7].evidence[0]
    ends = itertools.cycle([cited.start + cited.quote.rindex(" "), cited.end])

    async def narrow_or_widen():
        nonlocal chart
        span = Selection(source_version=1, start=cited.start, end=next(ends))
        step = ReselectEvidence(evidence_id=cited.id, selection=span)
        chart = await office.client.edit(chart, Edit(reselect_evidence=step))

    seconds = await median_time(narrow_or_widen, 200)
    await office.assess()
    await bench.report_cost("Cite a span in it, durably", seconds, at_most=8)


async def reassessing(bench):
    office = await bench.office("Reassessing")
    _, record = await full_chart(office)
    events = office.client.watch(office.case_id, after=0)
    await next_event(events, EVENT_KIND_CHART_ASSESSED)
    delays = []
    for version, name in zip(range(60), itertools.cycle(["report_2.txt", "letter_3.txt"])):
        began = time.perf_counter()
        await office.upload(name, f"{text_of(record[name])}\n\nRevision {version}.")
        await next_event(events, EVENT_KIND_CHART_ASSESSED)
        delays.append(time.perf_counter() - began)
        await asyncio.sleep(0.05)
    await events.aclose()
    slow = statistics.quantiles(delays, n=20)[-1]
    await bench.report_cost("Source change to new assessment, 95th percentile", slow, at_most=50)


async def searching(bench):
    for passages, target in ((10_000, 15), (100_000, None)):
        office, prose = await bench.office(f"Searching {passages}"), Prose(3)
        for number in range(passages // 500):
            await office.upload(f"report_{number}.txt", text_of(prose.paragraphs(500)))
        requests = iter(
            [
                SearchPassagesRequest(case_id=office.case_id, text=" ".join(prose.words(20)))
                for _ in range(70)
            ]
        )
        search = office.client.sources.SearchPassages
        taken = await timings(lambda: search(next(requests)), 60)  # noqa: B023
        name = f"Search {passages:,} passages for 20 words"
        await bench.report_cost(name, statistics.median(taken), at_most=target)
