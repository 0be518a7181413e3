import asyncio
import dataclasses
import logging
import signal
from contextlib import suppress
from pathlib import Path

import click

from proofchart.cli import options, views
from proofchart.cli.commands.assess import show_loaded
from proofchart.cli.failures import report
from proofchart.cli.files.case_file import CaseFile, read_case_file
from proofchart.cli.intake import note_refused
from proofchart.cli.json_output import print_json
from proofchart.cli.loading import Loaded, load
from proofchart.cli.lookups import is_inquiry
from proofchart.cli.session import CaseSession, run
from proofchart.cli.target import DEFAULT_DATA, Target
from proofchart.settings.environment import Settings
from proofchart.wiring.roles import ROLES
from proofchart.wiring.roles import serve as serving

Suggestions = list[tuple[str, str]]


@click.command(epilog=f"Roles: {', '.join(ROLES)}.")
@click.argument("role", metavar="[ROLE]", type=click.Choice(list(ROLES), False), default="all")
@click.option(
    "--data",
    type=options.FOLDER,
    metavar="DIR",
    envvar="PROOFCHART_DATA",
    default=DEFAULT_DATA,
    show_default=True,
    help="The store, for the roles all and chart.",
)
@click.option("--listen", metavar="HOST:PORT", help="Where to listen. Port 0 takes a free one.")
@click.option(
    "--load",
    "case_path",
    metavar="CASE.yaml",
    type=click.Path(path_type=Path),
    help="Load a case file, and show its charts.",
)
@options.as_json
def serve(role: str, data: Path, listen: str | None, case_path: Path | None, as_json: bool) -> None:
    """Run every service in one process, or only ROLE, until Ctrl-C or SIGTERM."""
    if case_path and role != "all":
        raise click.UsageError("--load needs every service: leave out the role")
    settings = Settings.from_environment()
    if listen:
        settings = dataclasses.replace(settings, listen=listen)
    file = read_case_file(case_path, data=data) if case_path else None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("proofchart").setLevel(logging.INFO)
    with suppress(KeyboardInterrupt):
        run(_serve(role, settings, data, file, as_json))


async def _serve(
    role: str, settings: Settings, data: Path, file: CaseFile | None, as_json: bool
) -> None:
    async with serving(role, settings, data=data) as running:
        suggestions = await _load(file, Target(data), as_json) if file else []
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        if as_json:
            ready = {"role": role, "address": running.address, "events": running.events}
            print_json(ready, one_line=True)
        else:
            name = "Proofchart" if role == "all" else f"Proofchart's {role} service"
            where = f"listening on {running.address}" if running.address else "running"
            click.echo("; ".join(filter(None, [f"{name} is {where}", running.events])) + ".")
        if suggestions:
            views.terminal.suggest("Ctrl-C stops it. Try these in another terminal:", suggestions)
        await stop.wait()


async def _load(file: CaseFile, target: Target, as_json: bool) -> Suggestions:
    async with target.store() as client:
        loaded = await load(client, file)
        session = CaseSession(client, target, as_json, loaded.case, loaded.only_case)
        if not as_json:
            await show_loaded(session, loaded)
            click.echo()
    note_refused(loaded.uploaded.refused_within)
    report(loaded.problems)
    return [] if as_json else _suggestions(session, loaded)


def _suggestions(session: CaseSession, loaded: Loaded) -> Suggestions:
    tries = [("List the record", ["source", "list"])]
    for chart in loaded.charts[:1]:
        quotes = (item.quote for claim in chart.claims for item in claim.evidence)
        words = dict.fromkeys(word for word in next(quotes, "").split() if word.isalpha())
        if longest := sorted(words, key=len, reverse=True)[:2]:
            tries.append(("Search it", ["search", " ".join(longest)]))
        if is_inquiry(chart):
            tries.append(("Read the reasoning tree", ["adjudicate", "--chart", chart.id]))
        else:
            tries.append(("Hear each claim argued", ["deliberate", "--chart", chart.id]))
            tries.append(("Sign off the chart", ["review", chart.id, "--acknowledge-authority"]))
    tries.append(("See what has happened", ["activity"]))
    return [(purpose, session.command(*arguments)) for purpose, arguments in tries]
