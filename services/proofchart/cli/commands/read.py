from pathlib import Path

import click

from proofchart.cli import options, views
from proofchart.cli.failures import COULD_NOT_RUN, REFUSED, note
from proofchart.cli.intake import ARCHIVE, note_refused, note_unread_pages
from proofchart.cli.json_output import plain, print_json
from proofchart.cli.reading import account_of, read_paths
from proofchart.cli.session import run
from proofchart.cli.target import Target
from proofchart.client import Extracted


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.FILE_OR_FOLDER)
@click.option("--text", "with_text", is_flag=True, help="Show each passage, with its pin.")
@options.server
@options.as_json
def read(
    paths: tuple[Path, ...], with_text: bool, server: str | None, token: str | None, as_json: bool
) -> None:
    """Show what can be read from files, folders and ZIPs, and what cannot. Nothing is kept.

    The exit status is 1 if anything was refused or left unread, and 2 if nothing could be read.
    """
    target = Target.chosen(None, server, token)

    async def extracted() -> Extracted:
        async with target.engine("extraction") as client:
            return await read_paths(client, paths, with_text=with_text)

    record = run(extracted())
    account = account_of(record)
    documents = [each for each in record.documents if each.summary.format != ARCHIVE]
    if as_json:
        sources = [
            plain(each.summary) | {"passages": views.passages.with_pins(each)}
            if with_text
            else each.summary
            for each in documents
        ]
        print_json({"sources": sources, "omissions": record.omissions})
        note_unread_pages(account.documents)
    else:
        if with_text:
            for document in documents:
                views.account.full_text(document)
        views.account.reading(account)
    note_refused(account.refused)
    if not documents:
        note(f"Error: nothing could be read from {', '.join(map(str, paths))}")
        raise click.exceptions.Exit(COULD_NOT_RUN)
    if not account.complete:
        raise click.exceptions.Exit(REFUSED)
