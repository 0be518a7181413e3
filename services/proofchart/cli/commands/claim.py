from typing import Any

import click

from proofchart.cli import options
from proofchart.cli.editing import edit_chart
from proofchart.cli.session import CaseSession, on_case
from proofchart.v1.adjudication_pb2 import BranchStatus
from proofchart.v1.claim_pb2 import Backing, ClaimDraft
from proofchart.v1.draft_pb2 import Risk
from proofchart.v1.edit_pb2 import (
    AddClaim,
    Edit,
    MoveClaim,
    RemoveClaim,
    SetBacking,
    SetRisk,
    UpdateClaim,
)

details = options.together(
    click.option("--section", help="The heading that it goes under."),
    click.option("--analysis", help="Your reasoning, kept apart from quoted facts."),
)


@click.group()
def claim() -> None:
    """Add, reword, back, rate, move or remove a chart's claims. CLAIM is an id, such as c2."""


@claim.command()
@options.chart
@click.argument("text")
@details
@options.etag
@on_case
async def add(
    session: CaseSession,
    chart_id: str,
    text: str,
    section: str | None,
    analysis: str | None,
    etag: str | None,
) -> None:
    """Add a claim at the end of a chart."""
    draft = ClaimDraft(text=text, section=section or "", analysis=analysis or "")
    await edit_chart(session, chart_id, etag, Edit(add_claim=AddClaim(claim=draft)))


@claim.command()
@options.chart
@options.claim
@click.option("--text", help="The claim's new wording.")
@details
@click.option(
    "--reason", default="", help="Why, for the log. Rewording an article's claim needs it."
)
@options.etag
@on_case
async def update(
    session: CaseSession,
    chart_id: str,
    claim_id: str,
    reason: str,
    etag: str | None,
    **changes: str | None,
) -> None:
    """Change a claim's wording, section or analysis."""
    options.require_one(changes)
    step = UpdateClaim(claim_id=claim_id, reason=reason, **changes)
    await edit_chart(session, chart_id, etag, Edit(update_claim=step))


@claim.command()
@options.chart
@options.claim
@click.option("--investigator", help="Who holds it. You, unless given.")
@click.option("--confidence", type=float, help="Their own, from 0 to 1. It changes no score.")
@click.option("--status", type=options.EnumChoice(BranchStatus), help="How their work ended.")
@click.option("--reason", help="Why it was killed or merged.")
@options.etag
@on_case
async def back(
    session: CaseSession, chart_id: str, claim_id: str, etag: str | None, **stand: Any
) -> None:
    """Record an investigator's stand on a hypothesis, in place of their earlier one."""
    step = SetBacking(claim_id=claim_id, backing=Backing(**stand))
    await edit_chart(session, chart_id, etag, Edit(set_backing=step))


@claim.command()
@options.chart
@options.claim
@click.argument("position", type=options.POSITIVE)
@options.etag
@on_case
async def move(
    session: CaseSession, chart_id: str, claim_id: str, position: int, etag: str | None
) -> None:
    """Move a claim to POSITION, counted from 1."""
    step = MoveClaim(claim_id=claim_id, position=position)
    await edit_chart(session, chart_id, etag, Edit(move_claim=step))


@claim.command()
@options.chart
@options.claim
@click.argument("level", type=options.EnumChoice(Risk))
@click.option("--reason", required=True, help="Why, for the log.")
@options.etag
@on_case
async def risk(
    session: CaseSession,
    chart_id: str,
    claim_id: str,
    level: Risk.ValueType,
    reason: str,
    etag: str | None,
) -> None:
    """Correct the risk of an article's claim. A claim of high risk must be supported."""
    step = SetRisk(claim_id=claim_id, risk=level, reason=reason)
    await edit_chart(session, chart_id, etag, Edit(set_risk=step))


@claim.command()
@options.chart
@options.claim
@click.option("--reason", default="", help="Why, for the log. An article's claim needs it.")
@options.etag
@on_case
async def remove(
    session: CaseSession, chart_id: str, claim_id: str, reason: str, etag: str | None
) -> None:
    """Remove a claim, with its evidence and gaps."""
    step = RemoveClaim(claim_id=claim_id, reason=reason)
    await edit_chart(session, chart_id, etag, Edit(remove_claim=step))
