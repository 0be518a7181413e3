from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

import click

from proofchart.cli import options, views
from proofchart.cli.failures import COULD_NOT_RUN, REFUSED, note
from proofchart.cli.files.quotes import Written, located, read_quotes, typed_quotes
from proofchart.cli.intake import note_refused, note_unread_pages
from proofchart.cli.json_output import print_json
from proofchart.cli.printable import counted
from proofchart.cli.progress import progress
from proofchart.cli.reading import account_of, read_paths
from proofchart.cli.session import CaseSession, on_case, run
from proofchart.cli.target import DEFAULT_DATA, Target, typed
from proofchart.errors import ProofchartError, invalid
from proofchart.settings.environment import Settings
from proofchart.v1.quote_pb2 import CitedQuote, QuoteCheck
from proofchart.v1.source_pb2 import CheckQuotesRequest

# A stored record costs nothing to name again, and short calls keep the bar moving.
STORED_BATCH = 1_000

Check = Callable[[list[CitedQuote]], AsyncIterator[QuoteCheck]]


@click.command()
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option(
    "--from",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="One quote a line, or - for standard input. A .json or .yaml file lists each with its "
    "source and pin.",
)
@click.option(
    "--source",
    "paths",
    metavar="PATH",
    multiple=True,
    type=options.FILE_OR_FOLDER,
    help="A file, folder or ZIP to look in. Can be repeated.",
)
@click.option("--cited-to", default="", metavar="NAME", help="The source that they are cited to.")
@click.option("--pin", default="", help='Where they are cited, such as 7:24, "p. 3" or "¶ 4.2".')
@options.together(options.case, options.data, options.server, options.as_json)
def quote(
    texts: tuple[str, ...],
    file: Path | None,
    paths: tuple[Path, ...],
    cited_to: str,
    pin: str,
    **where: Any,
) -> None:
    """Check that quotes are in the record, word for word.

    The record is each --source, or with none, a case's stored sources. The exit status is 0 only
    if every quote passes.

    \b
    proofchart quote "We received only 14 pallets" --source record/ --pin 7:24
    """
    if bool(texts) == bool(file):
        raise click.UsageError("give either the quotes, each in quotation marks, or --from FILE")
    if paths and (typed("data") or typed("case")):
        raise click.UsageError(
            "--source names files, and needs no store; name a stored source with --cited-to"
        )
    if not (paths or where["data"] or where["server"] or DEFAULT_DATA.is_dir()):
        raise click.UsageError("say where to look: --source PATH, --data DIR or --server HOST:PORT")
    quotes = read_quotes(file) if file else typed_quotes(texts)
    for each in quotes:
        each.cited.source = each.cited.source or cited_to
        each.cited.pin = each.cited.pin or pin
    if paths:
        target = Target.chosen(None, where["server"], where["token"])
        run(_in_files(target, paths, quotes, as_json=where["as_json"]))
    else:
        _in_case(quotes=quotes, **where)


async def _in_files(
    target: Target, paths: Sequence[Path], quotes: Sequence[Written], *, as_json: bool
) -> None:
    async with target.engine("extraction") as client:
        record = await read_paths(client, paths, with_text=True)
        account = account_of(record)
        note_refused(account.refused)
        note_unread_pages(account.documents)
        if not (account.read or account.refused):
            raise invalid("--source", f"there is nothing to read in {', '.join(map(str, paths))}")
        checks = await _checked(
            quotes, lambda batch: client.check_inline(record.inline_sources(), batch), _most()
        )
    _show(checks, as_json=as_json)
    if not account.read:
        note("Error: no source could be read, so nothing was checked")
        raise click.exceptions.Exit(COULD_NOT_RUN)
    _fail_unless_all_pass(checks)


@on_case
async def _in_case(session: CaseSession, quotes: Sequence[Written]) -> None:
    async def check(batch: list[CitedQuote]) -> AsyncIterator[QuoteCheck]:
        request = CheckQuotesRequest(case_id=session.case.id, quotes=batch)
        for result in (await session.client.sources.CheckQuotes(request)).quotes:
            yield result

    checks = await _checked(quotes, check, min(_most(), STORED_BATCH))
    _show(checks, as_json=session.as_json)
    _fail_unless_all_pass(checks)


async def _checked(quotes: Sequence[Written], check: Check, at_once: int) -> list[QuoteCheck]:
    checks = []
    with progress(f"Checking {counted(len(quotes), 'quote')}", len(quotes)) as advance:
        for first in range(0, len(quotes), at_once):
            batch = quotes[first : first + at_once]
            try:
                async for result in check([each.cited for each in batch]):
                    checks.append(result)
                    advance(1)
            except ProofchartError as error:
                raise located(error, batch) from None
    return checks


def _most() -> int:
    return max(Settings.from_environment().limits.max_quotes, 1)


def _show(checks: Sequence[QuoteCheck], *, as_json: bool) -> None:
    if as_json:
        print_json({"quotes": checks})
    else:
        views.quotes.report(checks)


def _fail_unless_all_pass(checks: Sequence[QuoteCheck]) -> None:
    if not all(check.passes for check in checks):
        raise click.exceptions.Exit(REFUSED)
