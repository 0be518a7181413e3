from pathlib import Path

import click

from proofchart.cli import options, views
from proofchart.cli.batches import score_in_batches
from proofchart.cli.engines import engine_for
from proofchart.cli.files.document import Document
from proofchart.cli.files.messages import message_of
from proofchart.cli.json_output import print_json
from proofchart.cli.session import run
from proofchart.cli.target import Target
from proofchart.settings.environment import Settings
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreEvidenceResponse, StrengthLevel


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--level",
    "levels",
    type=options.EnumChoice(StrengthLevel),
    multiple=True,
    help="Only items at this level. Can be repeated.",
)
@click.option("--reliable", is_flag=True, help="Only strong and moderate items.")
@options.server
@options.as_json
def score(
    file: Path,
    levels: tuple[StrengthLevel.ValueType, ...],
    reliable: bool,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Score the evidence in FILE, a JSON or YAML request, or - for standard input.

    \b
    items:
      - id: delivery
        sourceDoc: supply_contract.pdf
        quote: shall deliver 400 beams by March 3, 2025
        verified: true
    """
    target = Target.chosen(None, server, token)
    batch_size = Settings.from_environment().limits.max_scoring_items
    document = Document.load(file, bare_list="items")
    request = document.read(message_of(ScoreEvidenceRequest))
    if levels:
        request.filters.levels[:] = levels
    request.filters.reliable_only |= reliable

    async def scored() -> ScoreEvidenceResponse:
        async with engine_for(document, target, "scoring") as client:
            return await score_in_batches(client, request, batch_size)

    response = run(scored())
    if as_json:
        print_json(response)
    else:
        views.scores.listing(response)
