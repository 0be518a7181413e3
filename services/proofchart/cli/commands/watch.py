import asyncio
from contextlib import suppress

import click

from proofchart.cli import options, views
from proofchart.cli.failures import note
from proofchart.cli.json_output import print_json
from proofchart.cli.session import CaseSession, on_case


@click.command()
@click.option(
    "--after", type=options.Bounded(0), help="Start after this event: 0 for the whole history."
)
@on_case
async def watch(session: CaseSession, after: int | None) -> None:
    """Follow a case's events until Ctrl-C. With --json, each is one line."""
    if not session.as_json:
        note(f"Watching {session.case.name}. Ctrl-C stops.")
    with suppress(asyncio.CancelledError):
        async for event in session.client.watch(session.case.id, after=after):
            if session.as_json:
                print_json(event, one_line=True)
            else:
                views.cases.event(event)
