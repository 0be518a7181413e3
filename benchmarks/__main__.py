"""Run the scenarios against a real server, and print each figure beside its target."""

import argparse
import statistics
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop
from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks import adjudication, charts, engines, intake, quotes, stance, startup
from benchmarks.bench import Bench
from benchmarks.floor import empty_call
from tests.support.cluster import Cluster
from tests.support.office import Office

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        charts.idle_memory,
        engines.scoring,
        engines.deliberating,
        adjudication.adjudicating,
        charts.reading_and_editing,
        charts.reassessing,
        charts.searching,
        quotes.quoting,
        intake.taking_in,
        intake.intake_memory,
        stance.stance,
        startup.starting,
    )
}


async def measure(names, pdfs):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = Cluster(stack, folder / "store")
        address = (await cluster.start("all"))["address"]
        lobby = await Office.open(stack, address, cluster.owner_token, folder)
        bench = Bench(cluster, lobby, await stack.enter_async_context(empty_call()), pdfs)
        await bench.floor()
        for name in names:
            print(f"measuring {name}", file=sys.stderr)
            await SCENARIOS[name](bench)
        return bench


def table_of(bench):
    caption = (
        f"E, an empty call over two bare hops: {statistics.median(bench.floors) * 1000:.2f} ms"
    )
    table = Table("", "Measured", "Target", "", "", box=box.SIMPLE_HEAD, caption=caption)
    for figure in bench.figures:
        bounds = {"≤": figure.at_most, "≥": figure.at_least}
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds.items() if bound)
        verdict = "[red]MISSED" if figure.missed else "met" if target else ""
        places = 2 if figure.value < 3 else 1
        table.add_row(
            figure.name, f"{figure.value:,.{places}f} {figure.unit}", target, verdict, figure.detail
        )
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--strict", action="store_true", help="exit 1 if a target is missed")
    parser.add_argument("--pdfs", type=Path, metavar="DIR", help="take in this folder's PDFs")
    options = parser.parse_args()
    if options.pdfs and not options.pdfs.is_dir():
        parser.error(f"{options.pdfs} is not a folder")
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"no scenario is called {', '.join(unknown)}")
    bench = uvloop.run(measure(dict.fromkeys(options.scenarios or SCENARIOS), options.pdfs))
    Console(width=140).print(table_of(bench))
    return int(options.strict and any(figure.missed for figure in bench.figures))


sys.exit(main())
