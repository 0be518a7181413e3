import re
from typing import Any

import click

from proofchart.cli import options, views
from proofchart.cli.editing import edit_chart, save
from proofchart.cli.failures import fail_on, note
from proofchart.cli.lookups import (
    assessed_chart,
    claim_named,
    evidence_named,
    proposed_support,
    source_named,
)
from proofchart.cli.session import CaseSession, on_case
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.chart_pb2 import AnchorOffer, OfferAnchorsRequest
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_REJECTED,
    FindingKind,
    Rating,
    Selection,
)
from proofchart.v1.edit_pb2 import (
    AddEvidence,
    Edit,
    JudgeEvidence,
    RateEvidence,
    RemoveEvidence,
    ReselectEvidence,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

evidence_ids = click.argument("ids", metavar="EVIDENCE...", nargs=-1, required=True)
selecting = options.together(
    click.option("--quote", help="The words, as they are in the source."),
    click.option("--pin", help="Where the quote is, if it occurs twice: a page, or page:line."),
    click.option("--span", metavar="START-END", help="Offsets, as `search` shows them."),
    click.option("--passage", type=options.POSITIVE, help="A whole passage, by its number."),
    click.option(
        "--source-version",
        type=options.POSITIVE,
        help="Refuse if the source has changed since you read this version.",
    ),
    click.option("--note", help="Why it matters."),
)
rating = options.together(
    click.option("--investigator", help="In an inquiry: who found it."),
    click.option("--confidence", type=float, help="In an inquiry: its weight, from 0 to 1."),
    click.option(
        "--kind", type=options.EnumChoice(FindingKind), help="In an inquiry: how it was found."
    ),
    click.option("--fact", help="In an inquiry: a name. Items that share it count once."),
    click.option("--addressed", help="In an inquiry: why this contrary item is not fatal."),
    click.option("--timestamp", help="In an inquiry: when it happened."),
)


@click.group()
def evidence() -> None:
    """Cite, list, rate, judge, re-anchor or remove evidence. EVIDENCE is an id, such as e7."""


@evidence.command()
@options.chart
@options.claim
@click.option("--source", required=True, help="The source's name, or the end of it.")
@selecting
@click.option("--contradicts/--supports", help="Which side it is on. It supports, unless told.")
@rating
@options.etag
@on_case
async def add(
    session: CaseSession,
    chart_id: str,
    claim_id: str,
    contradicts: bool,
    etag: str | None,
    **choice: Any,
) -> None:
    """Cite a source for or against CLAIM, by --quote, --span or --passage."""
    rated = {name: choice.pop(name) for name in Rating.DESCRIPTOR.fields_by_name}
    selection = await _selection(session, **choice)
    selection.MergeFrom(Selection(**rated))
    step = AddEvidence(
        claim_id=claim_id,
        stance=STANCE_CONTRADICTS if contradicts else STANCE_SUPPORTS,
        selection=selection,
    )
    await edit_chart(session, chart_id, etag, Edit(add_evidence=step))


@evidence.command()
@options.chart
@click.argument("evidence_id", metavar="EVIDENCE")
@rating
@click.option("--by-merit", is_flag=True, help="Drop the stated confidence, and weigh it by merit.")
@options.etag
@on_case
async def rate(
    session: CaseSession,
    chart_id: str,
    evidence_id: str,
    by_merit: bool,
    etag: str | None,
    **changes: Any,
) -> None:
    """Change how a finding in an inquiry is read. What is not given stays; "" clears a text."""
    options.require_one({**changes, "by_merit": by_merit or None})
    if by_merit and changes["confidence"] is not None:
        raise click.UsageError("give --confidence or --by-merit, not both")
    chart = await session.client.chart(session.case.id, chart_id)
    step = RateEvidence(evidence_id=evidence_id, rating=evidence_named(chart, evidence_id).rating)
    for name, value in changes.items():
        if value is not None:
            setattr(step.rating, name, value)
    if by_merit:
        step.rating.ClearField("confidence")
    await save(session, chart, etag, Edit(rate_evidence=step))


@evidence.command("list")
@options.chart
@on_case
async def list_evidence(session: CaseSession, chart_id: str) -> None:
    """List a chart's evidence, with its ids, scores and states."""
    chart, outage = await assessed_chart(session.client, session.case.id, chart_id)
    session.show({"chart": chart}, lambda: views.evidence.listing(chart))
    if outage:
        note(f"Scores are pending: {outage}.")


@evidence.command()
@options.chart
@click.argument("evidence_id", metavar="EVIDENCE")
@click.option("--source", help="Another source. The same one, unless given.")
@selecting
@options.etag
@on_case
async def reselect(
    session: CaseSession,
    chart_id: str,
    evidence_id: str,
    source: str | None,
    etag: str | None,
    **choice: Any,
) -> None:
    """Point evidence at other words, or at a source's new version."""
    chart = await session.client.chart(session.case.id, chart_id)
    cited = evidence_named(chart, evidence_id)
    selection = await _selection(session, source or cited.source_id, **choice)
    step = ReselectEvidence(evidence_id=evidence_id, selection=selection)
    await save(session, chart, etag, Edit(reselect_evidence=step))


@evidence.command()
@options.chart
@click.argument("ids", metavar="[EVIDENCE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Accept every anchor that is offered.")
@options.etag
@on_case
async def reanchor(
    session: CaseSession, chart_id: str, ids: tuple[str, ...], everything: bool, etag: str | None
) -> None:
    """Accept the new anchors offered for stale evidence.

    With no ids and no --all, it shows the offers and changes nothing.
    """
    if ids and everything:
        raise click.UsageError("name the evidence or give --all, not both")
    chart = await session.client.chart(session.case.id, chart_id)
    request = OfferAnchorsRequest(case_id=session.case.id, chart_id=chart_id)
    response = await session.client.charts.OfferAnchors(request)
    offers = {offer.evidence.id: offer for offer in response.offers}
    if unknown := [name for name in ids if name not in offers]:
        message = f"{chart.id} has no stale evidence {', '.join(unknown)}"
        raise ProofchartError(Reason.NOT_FOUND, message)

    wanted = [offer for name, offer in offers.items() if everything or name in ids]
    lost = [_no_anchor(offer) for offer in wanted if not offer.HasField("anchor")]
    if ids:
        fail_on(lost)
    if edits := [_accepting(offer) for offer in wanted if offer.HasField("anchor")]:
        await save(session, chart, response.etag if etag is None else etag, *edits)
    else:
        session.show(
            response, lambda: views.anchors.listing(chart, response.offers, session.command)
        )
    fail_on(lost)


@evidence.command()
@options.chart
@click.argument("ids", metavar="[EVIDENCE]...", nargs=-1)
@click.option(
    "--claim",
    "claim_ids",
    metavar="CLAIM",
    multiple=True,
    help="All of this claim's proposed support, and nothing contrary. Can be repeated.",
)
@click.option("--confirm-wording", is_flag=True, help="The excerpt is fair despite its cautions.")
@options.etag
@on_case
async def approve(
    session: CaseSession,
    chart_id: str,
    ids: tuple[str, ...],
    claim_ids: tuple[str, ...],
    confirm_wording: bool,
    etag: str | None,
) -> None:
    """Accept evidence, so that it counts toward its claim."""
    if not (ids or claim_ids):
        raise click.UsageError("name the evidence, or give --claim")
    chart = await session.client.chart(session.case.id, chart_id)
    waiting = [item.id for name in claim_ids for item in proposed_support(claim_named(chart, name))]
    if not (ids or waiting):
        message = f"no proposed support awaits approval on {', '.join(claim_ids)}"
        raise ProofchartError(Reason.NOT_FOUND, message)
    steps = [
        JudgeEvidence(
            evidence_id=name, state=EVIDENCE_STATE_APPROVED, confirm_wording=confirm_wording
        )
        for name in dict.fromkeys([*ids, *waiting])
    ]
    await save(session, chart, etag, *(Edit(judge_evidence=step) for step in steps))


@evidence.command()
@options.chart
@evidence_ids
@options.etag
@on_case
async def reject(
    session: CaseSession, chart_id: str, ids: tuple[str, ...], etag: str | None
) -> None:
    """Keep evidence in the chart, but count it for nothing."""
    steps = [JudgeEvidence(evidence_id=name, state=EVIDENCE_STATE_REJECTED) for name in ids]
    await edit_chart(session, chart_id, etag, *(Edit(judge_evidence=step) for step in steps))


@evidence.command()
@options.chart
@evidence_ids
@options.etag
@on_case
async def remove(
    session: CaseSession, chart_id: str, ids: tuple[str, ...], etag: str | None
) -> None:
    """Take evidence out of the chart."""
    steps = [RemoveEvidence(evidence_id=name) for name in ids]
    await edit_chart(session, chart_id, etag, *(Edit(remove_evidence=step) for step in steps))


async def _selection(
    session: CaseSession,
    source: str,
    *,
    quote: str | None,
    pin: str | None,
    span: str | None,
    passage: int | None,
    source_version: int | None,
    note: str | None,
) -> Selection:
    if [quote, span, passage].count(None) != 2:
        raise click.UsageError("pick the words with one of --quote, --span and --passage")
    selection = Selection(
        source=source,
        quote=quote or "",
        pin=pin or "",
        passage=passage or 0,
        source_version=source_version or 0,
        note=note or "",
    )
    if span is not None:
        if not (offsets := re.fullmatch(r"\s*(\d{1,9})\s*[-–:,]\s*(\d{1,9})\s*", span)):
            raise click.UsageError(f"write --span like 120-185, not {span!r}")
        selection.start, selection.end = map(int, offsets.groups())
    if quote is None and source_version is None:
        current = await source_named(session.client, session.case.id, source)
        selection.source_version = current.version
    return selection


def _accepting(offer: AnchorOffer) -> Edit:
    selection = Selection(
        source_version=offer.source_version,
        start=offer.anchor.start,
        end=offer.anchor.end,
        note=offer.evidence.note,
    )
    step = ReselectEvidence(evidence_id=offer.evidence.id, selection=selection)
    return Edit(reselect_evidence=step)


def _no_anchor(offer: AnchorOffer) -> ProofchartError:
    message = (
        f"{offer.evidence.id} has no new anchor, so reselect or remove it: {offer.explanation}"
    )
    return ProofchartError(Reason.STALE_EVIDENCE, message)
