from pathlib import Path

import click

from proofchart.cli import options, views
from proofchart.cli.failures import note
from proofchart.cli.files.case_file import CaseFile, read_case_file
from proofchart.cli.intake import note_unread_pages
from proofchart.cli.json_output import print_json
from proofchart.cli.loading import Loaded, load
from proofchart.cli.lookups import anchor_offers
from proofchart.cli.session import CaseSession, run
from proofchart.cli.target import Target


@click.command()
@click.argument("path", metavar="CASE.yaml", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace edits that were made some other way.")
@click.option(
    "--full", is_flag=True, help="Add the moot court's exchange and each verdict's detail."
)
@options.together(options.data, options.server, options.as_json)
def assess(
    path: Path,
    overwrite: bool,
    full: bool,
    data: Path | None,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Load a case file, then score, argue and weigh its charts.

    Without --data or --server nothing is kept. Run again on a store, it takes in what changed.

    \b
    case: Quayside v. Northmill
    sources: [record/]
    charts:
      - id: breach
        title: Breach of contract
        jurisdiction: Example State
        authority: Civil Jury Instruction 1.1 (2025)
        claims:
          - text: Northmill promised to deliver by a fixed date
            supports:
              - source: supply_contract.pdf
                quote: shall deliver 400 beams by March 3, 2025
    """
    target = Target.chosen(data, server, token)
    file = read_case_file(path, data=target.data)
    loaded = run(_assess(file, target, overwrite=overwrite, full=full, as_json=as_json))
    loaded.uploaded.fail_on(loaded.problems)


async def _assess(
    file: CaseFile, target: Target, *, overwrite: bool, full: bool, as_json: bool
) -> Loaded:
    async with target.store(create=True) as client:
        loaded = await load(client, file, overwrite=overwrite)
        if as_json:
            uploads, omissions = loaded.uploaded.uploads, loaded.uploaded.omissions
            print_json({"charts": loaded.charts, "uploads": uploads, "omissions": omissions})
            note_unread_pages(loaded.uploaded.account.documents)
            for source in loaded.removed:
                note(f"Removed {source.name}, which {file.file_name} no longer lists.")
            return loaded
        session = CaseSession(client, target, as_json, loaded.case, loaded.only_case)
        await show_loaded(session, loaded, full=full)
        if loaded.charts and not (target.data or target.server):
            views.terminal.say("Nothing was kept. To search it and work on it, add --data DIR.")
        return loaded


async def show_loaded(session: CaseSession, loaded: Loaded, *, full: bool = False) -> None:
    views.sources.loaded(loaded.case.name, loaded.uploaded, loaded.removed)
    for chart in loaded.charts:
        offers = await anchor_offers(session.client, chart)
        views.terminal.say("")
        views.charts.report(chart, offers, session.command, full=full)
