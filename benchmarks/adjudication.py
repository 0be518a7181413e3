"""Adjudication through the gateway, on findings that are new at every call."""

import random
import statistics
import time

from benchmarks.bench import WARM_UP, median_time, ms
from proofchart.v1 import adjudication_pb2 as pb

HYPOTHESES = 10
# Each step to ten times the size, and how many pairs of calls time it.
STEPS = ((100, 15), (1_000, 5), (2_000, 5))

SERVICES = ("checkout", "billing", "search", "login", "inventory", "shipping", "reporting", "mail")
PARTS = ("connection pool", "cache", "job queue", "read replica", "load balancer", "worker", "disk")
MEASURES = ("latency", "error rate", "queue depth", "memory use", "lock wait", "retry count")
ERRORS = ("timed out", "was refused", "ran out of memory", "lost its lease", "failed to resolve")
SOURCES = ("metrics", "traces", "access.log", "kernel.log", "deploys", "staging", "tickets", "chat")
FINDINGS = (
    "The {measure} of the {service} {part} rose from {small} to {large} at {clock}",
    "{large} requests to {service} {error} on host web-{small} after {clock}",
    "No change in {measure} was seen on {service} {part} {small} during the incident",
    "Release 4.{small}.{large} of {service} changed the settings of its {part}",
    "Restarting the {service} {part} cut its {measure} by {small}%",
    "The {service} {part} {error} while the {other} team was running a backfill",
    "Replaying {large} {service} calls against the {other} {part} did not raise the {measure}",
    "An engineer reports that {service} {error} whenever the {other} {part} is drained",
)


def finding(chance):
    return chance.choice(FINDINGS).format(
        service=chance.choice(SERVICES),
        other=chance.choice(SERVICES),
        part=chance.choice(PARTS),
        measure=chance.choice(MEASURES),
        error=chance.choice(ERRORS),
        small=chance.randint(2, 99),
        large=chance.randint(100, 9_999),
        clock=f"{chance.randrange(24):02}:{chance.randrange(60):02}",
    )


def incident(chance, size):
    """One item in ten cites an earlier finding again, for or against another hypothesis."""
    request = pb.AdjudicateRequest(question="Why did orders fail?")
    for number in range(HYPOTHESES):
        hypothesis = f"The {SERVICES[number % 8]} {PARTS[number % 7]} was saturated"
        request.branches.add(
            investigator=f"agent {number}", hypothesis=hypothesis, confidence=chance.random()
        )
    told = []
    for number in range(size):
        again = told and chance.random() < 0.1
        told.append(chance.choice(told) if again else (chance.choice(SOURCES), finding(chance)))
        supports = chance.random() < 0.6
        request.branches[number % HYPOTHESES].evidence.add(
            id=f"e{number}",
            source=told[-1][0],
            finding=told[-1][1],
            confidence=round(chance.uniform(0.1, 0.9), 2),
            type=pb.FINDING_TYPE_SUPPORTING if supports else pb.FINDING_TYPE_DISCONFIRMING,
            kind="reproduction" if chance.random() < 0.05 else "",
            addressed="It came later" if not supports and chance.random() < 0.6 else "",
        )
    return request


async def adjudicating(bench):
    chance, adjudicate = random.Random(1), bench.lobby.client.adjudication.Adjudicate

    async def seconds_for(size):
        request = incident(chance, size)
        began = time.perf_counter()
        await adjudicate(request)
        return time.perf_counter() - began

    requests = [incident(chance, 100) for _ in range(WARM_UP + 200)]
    usual = await median_time(lambda: adjudicate(requests.pop()), 200)
    await bench.report_cost(f"Adjudicate {HYPOTHESES} hypotheses with 100 items", usual, at_most=5)
    for size, times in STEPS:
        pairs = [(await seconds_for(size), await seconds_for(10 * size)) for _ in range(times)]
        small, large = map(statistics.median, zip(*pairs, strict=True))
        bench.report(
            f"Adjudicate {10 * size:,} items, against {size:,}",
            large / small,
            "times",
            at_most=12,
            detail=f"{ms(small)} to {ms(large)}",
        )
