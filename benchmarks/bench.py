"""What every scenario is given: a served store, the floor, and a place for its figures."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.cluster import Cluster
from tests.support.office import Office

WARM_UP = 3


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


@dataclass
class Bench:
    cluster: Cluster
    lobby: Office
    empty_call: Callable
    pdfs: Path | None = None
    figures: list[Figure] = field(default_factory=list)
    floors: list[float] = field(default_factory=list)

    async def office(self, name):
        """Return a new case."""
        lobby, token = self.lobby, self.cluster.owner_token
        return await Office.open(lobby.stack, lobby.address, token, lobby.folder, name)

    async def floor(self):
        """Measure E again, so that each figure is set against the machine as it then was."""
        self.floors.append(statistics.median(await timings(self.empty_call, 300)))
        return self.floors[-1]

    async def report_cost(self, name, seconds, *, at_most=None):
        self.report(name, seconds / await self.floor(), "E", at_most=at_most, detail=ms(seconds))

    def report(self, *details, **more):
        self.figures.append(Figure(*details, **more))


async def timings(action, times):
    taken = []
    for _ in range(WARM_UP + times):
        began = time.perf_counter()
        await action()
        taken.append(time.perf_counter() - began)
    return taken[WARM_UP:]


async def median_time(action, times):
    return statistics.median(await timings(action, times))


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"
