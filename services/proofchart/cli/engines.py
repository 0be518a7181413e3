"""What `deliberate` and `adjudicate` share: each works on a request file, or on a stored chart."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click

from proofchart.cli import options
from proofchart.cli.files.document import Document
from proofchart.cli.target import Target, typed
from proofchart.client import Client
from proofchart.errors import ProofchartError
from proofchart.settings.environment import Settings
from proofchart.v1.deliberation_pb2 import AGENTS_LLM, AGENTS_UNSPECIFIED, Agents

DEADLINE_SECONDS = 120
STORE_OPTIONS = {"data": "--data", "case": "--case", "claim_ids": "--claim"}

subject = options.together(
    click.argument("file", required=False, type=click.Path(path_type=Path)),
    click.option("--chart", "chart_id", metavar="CHART", help="A stored chart, in place of FILE."),
)
output = options.together(
    click.option("--mermaid", is_flag=True, help="Print a Mermaid flowchart."),
    options.case,
    options.data,
    options.server,
    options.as_json,
)


def agents(meaning: str) -> options.Decorator:
    return click.option(
        "--agents",
        type=options.EnumChoice(Agents),
        callback=lambda _context, _option, given: given or AGENTS_UNSPECIFIED,
        help=meaning,
    )


def check_usage(file: Path | None, chart_id: str | None) -> None:
    if (file is None) == (chart_id is None):
        raise click.UsageError("give either a request FILE or --chart CHART")
    if typed("mermaid") and typed("as_json"):
        raise click.UsageError("give --json or --mermaid, not both")
    for name, option in STORE_OPTIONS.items():
        if file and typed(name):
            raise click.UsageError(f"{option} goes with --chart; a request FILE needs no store")


def deadline(arguing: Agents.ValueType) -> float:
    """Outlast the time that a model is allowed, so that its own failure is the one reported."""
    for_model = Settings.from_environment().llm_timeout_seconds if arguing == AGENTS_LLM else 0
    return DEADLINE_SECONDS + for_model


@asynccontextmanager
async def engine_for(document: Document, target: Target, name: str) -> AsyncIterator[Client]:
    """Yield a client of the named engine. A field that it refuses is placed in the document."""
    async with target.engine(name) as client:
        try:
            yield client
        except ProofchartError as error:
            raise document.locate(error) if error.field else error from None
