from collections.abc import Sequence
from pathlib import Path

import click

from proofchart.cli import options
from proofchart.cli.failures import REFUSED, note
from proofchart.cli.files.listing import list_paths
from proofchart.cli.files.quotes import STRUCTURED, read_quotes
from proofchart.cli.intake import note_refused, note_unread_pages
from proofchart.cli.json_output import print_json
from proofchart.cli.printable import counted, one_line
from proofchart.cli.progress import progress
from proofchart.cli.reading import account_of, read_paths
from proofchart.cli.session import run
from proofchart.cli.target import Target
from proofchart.client import Client, Extracted
from proofchart.errors import ProofchartError, invalid
from proofchart.v1.claim_pb2 import CLAIM_STATUS_SUPPORTED
from proofchart.v1.matching_pb2 import SoughtClaim

ENGINES = ("extraction", "matching")

sources = click.option(
    "--source",
    "paths",
    metavar="PATH",
    multiple=True,
    required=True,
    type=options.FILE_OR_FOLDER,
    help="A file, folder or ZIP to look in. Can be repeated.",
)


@click.command()
@click.argument("texts", metavar="[CLAIM]...", nargs=-1)
@click.option(
    "--from",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="One claim a line, or - for standard input.",
)
@options.together(sources, options.server, options.as_json)
def find(
    texts: tuple[str, ...],
    file: Path | None,
    paths: tuple[Path, ...],
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Find the passages that bear on each claim, and say whether they support it.

    Nothing is stored. The exit status is 0 only if every claim is supported.

    \b
    proofchart find "Only 14 pallets arrived" --source record/
    """
    if bool(texts) == bool(file):
        raise click.UsageError("give either the claims, each in quotation marks, or --from FILE")
    claims = _read_claims(file) if file else _typed_claims(texts)
    run(_find(Target.chosen(None, server, token), claims, file, paths, as_json=as_json))


async def read_record(client: Client, paths: Sequence[Path], checked: Path | None) -> Extracted:
    """Read the sources, less the file being checked, which would support everything it says."""
    record = await read_paths(client, paths, with_text=True)
    if checked and (own := _names_of(checked, paths)):
        record.documents = [each for each in record.documents if each.summary.name not in own]
        note(one_line(f"Note: {checked} is what is being checked, so it is not a source"))
    account = account_of(record)
    note_refused(account.refused)
    note_unread_pages(account.documents)
    if not account.read:
        raise invalid("--source", f"no source could be read in {', '.join(map(str, paths))}")
    return record


def _names_of(file: Path, paths: Sequence[Path]) -> set[str]:
    listed = list_paths(paths).files if file.is_file() else []
    return {each.name for each in listed if each.path.is_file() and each.path.samefile(file)}


async def _find(
    target: Target,
    claims: Sequence[SoughtClaim],
    file: Path | None,
    paths: Sequence[Path],
    *,
    as_json: bool,
) -> None:
    async with target.engine(*ENGINES) as client:
        record = await read_record(client, paths, file)
        with progress(f"Judging {counted(len(claims), 'claim')}", len(claims)) as advance:
            answer = await client.find(record.inline_sources(), claims, on_judged=advance)
    if as_json:
        print_json(answer)
    else:
        from proofchart.cli.views import found

        found.report(answer)
    if any(claim.status != CLAIM_STATUS_SUPPORTED for claim in answer.claims):
        raise click.exceptions.Exit(REFUSED)


def _typed_claims(texts: Sequence[str]) -> list[SoughtClaim]:
    for number, text in enumerate(texts, 1):
        if not text.strip():
            raise invalid(f"claim {number}", "has no words")
    return [SoughtClaim(text=text) for text in texts]


def _read_claims(file: Path) -> list[SoughtClaim]:
    if file.suffix.lower() in STRUCTURED:
        raise invalid(str(file), "must be plain text, with one claim a line")
    try:
        return [SoughtClaim(text=line.cited.quote) for line in read_quotes(file)]
    except ProofchartError as error:
        raise ProofchartError(
            error.reason, error.message.replace("quote", "claim"), error.field
        ) from None
