from collections.abc import Sequence
from pathlib import Path

import click

from proofchart.cli import options
from proofchart.cli.commands.find import ENGINES, read_record, sources
from proofchart.cli.failures import REFUSED, note
from proofchart.cli.files.decoding import STANDARD_INPUT, content_of, name_of
from proofchart.cli.json_output import print_json
from proofchart.cli.printable import counted, one_line, printable
from proofchart.cli.progress import progress
from proofchart.cli.session import run
from proofchart.cli.target import Target
from proofchart.client import Client
from proofchart.settings.environment import Settings
from proofchart.v1.draft_pb2 import Draft


@click.command()
@click.argument("file", metavar="DRAFT", type=click.Path(dir_okay=False, path_type=Path))
@sources
@click.option("--strict", is_flag=True, help="Require support for every claim, whatever its risk.")
@options.together(options.server, options.as_json)
def check(
    file: Path,
    paths: tuple[Path, ...],
    strict: bool,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Check a draft's quotations, citations and claims against its sources.

    DRAFT is a Markdown, DOCX, HTML, PDF or text file, or - for Markdown on standard input. Nothing
    is stored. The exit status is 0 only if every quotation passes, every citation resolves, and
    every high-risk claim is supported.

    \b
    proofchart check article.md --source research/
    """
    run(_check(Target.chosen(None, server, token), file, paths, strict=strict, as_json=as_json))


async def _check(
    target: Target, file: Path, paths: Sequence[Path], *, strict: bool, as_json: bool
) -> None:
    content = _content(file)
    async with target.engine(*ENGINES) as client:
        draft = await _read_draft(client, file, content)
        record = await read_record(client, paths, file)
        total = len(draft.claims)
        with progress(f"Checking {counted(total, 'claim')}", total) as advance:
            report = await client.check(
                record.inline_sources(), draft, strict=strict, on_judged=advance
            )
    if as_json:
        print_json(report)
    else:
        from proofchart.cli.views import checked

        checked.report(report)
    if not report.passes:
        raise click.exceptions.Exit(REFUSED)


def _content(file: Path) -> bytes:
    if file.is_file():
        limits = Settings.from_environment().limits
        limits.check("max_draft_bytes", file.stat().st_size, "bytes", str(file))
    return content_of(file)


async def _read_draft(client: Client, file: Path, content: bytes) -> Draft:
    name = "draft.md" if file == STANDARD_INPUT else printable(file.name)
    with progress(f"Reading {name}", None):
        draft = await client.read_draft(name, content)
    for notice in draft.notices:
        note(one_line(f"Note: {name_of(file)}: {notice}"))
    return draft
