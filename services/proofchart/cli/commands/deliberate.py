from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from proofchart.cli import engines, views
from proofchart.cli.failures import note
from proofchart.cli.files.document import Document
from proofchart.cli.files.messages import message_of
from proofchart.cli.json_output import print_json
from proofchart.cli.lookups import claim_named
from proofchart.cli.progress import progress
from proofchart.cli.session import CaseSession, on_case, run
from proofchart.cli.target import Target
from proofchart.v1.deliberation_pb2 import Agents, DeliberateRequest, StreamDeliberationRequest
from proofchart.v1.gateway_pb2 import DeliberateClaimRequest, DeliberateClaimResponse


@click.command()
@engines.subject
@click.option(
    "--claim",
    "claim_ids",
    metavar="ID",
    multiple=True,
    help="Only this claim of the chart. Can be repeated.",
)
@engines.agents("Who argues: the built-in rules, a model as well, or only FILE's own arguments.")
@engines.output
def deliberate(
    file: Path | None,
    chart_id: str | None,
    claim_ids: tuple[str, ...],
    agents: Agents.ValueType,
    mermaid: bool,
    **where: Any,
) -> None:
    """Hear what the other side will attack, and what would answer it.

    Give --chart for a stored chart's claims, or FILE, a JSON or YAML request (- for standard
    input):

    \b
    question: Quayside paid $84,000
    evidence:
      - id: e1
        source: ledger_report.pdf
        quote: Quayside paid $48,000 on account
        stance: supports
        verified: true
        merit: 0.85
    """
    engines.check_usage(file, chart_id)
    if file is None:
        _hear_chart(chart_id=chart_id, claim_ids=claim_ids, agents=agents, mermaid=mermaid, **where)
        return
    target = Target.chosen(None, where["server"], where["token"])
    document = Document.load(file)
    request = document.read(message_of(DeliberateRequest))
    if agents:
        request.config.agents = agents
    run(_hear_file(document, request, target, mermaid=mermaid, as_json=where["as_json"]))


async def _hear_file(
    document: Document, request: DeliberateRequest, target: Target, *, mermaid: bool, as_json: bool
) -> None:
    timeout = engines.deadline(request.config.agents)
    async with engines.engine_for(document, target, "deliberation") as client:
        if as_json or mermaid:
            with progress("Deliberating", None):
                result = await client.deliberation.Deliberate(request, timeout=timeout)
            if as_json:
                print_json(result)
            else:
                views.mermaid.exchanges([(request.question, result)])
            return
        transcript = views.hearing.Transcript(request.question)
        asked = StreamDeliberationRequest(request=request)
        async for response in client.deliberation.StreamDeliberation(asked, timeout=timeout):
            if response.HasField("turn"):
                transcript.hear(response.turn)
            else:
                transcript.close(response.result)
    views.terminal.say_notice()


@on_case
async def _hear_chart(
    session: CaseSession,
    chart_id: str,
    claim_ids: Sequence[str],
    agents: Agents.ValueType,
    mermaid: bool,
) -> None:
    chart = await session.client.chart(session.case.id, chart_id)
    named = {claim.id: claim for claim in (claim_named(chart, name) for name in claim_ids)}
    live = not (session.as_json or mermaid)
    heard: list[DeliberateClaimResponse] = []
    for claim in named.values() or chart.claims:
        request = DeliberateClaimRequest(
            case_id=session.case.id, chart_id=chart.id, claim_id=claim.id, agents=agents
        )
        stream = session.client.gateway.DeliberateClaim(request, timeout=engines.deadline(agents))
        if live:
            cite = partial(session.command, "evidence", "add", chart.id, claim.id)
            transcript = views.hearing.Transcript(f"{claim.id}: {claim.text}", cite)
        async for response in stream:
            if response.HasField("claim"):
                heard.append(response)
            elif live:
                transcript.hear(response.turn)
        if live:
            transcript.close(heard[-1].claim)
        if not heard[-1].stored:
            note(f"This exchange was not stored: you may only view, or {claim.id} just changed.")
    if mermaid:
        views.mermaid.exchanges(
            [(f"{each.claim.id}: {each.claim.text}", each.claim) for each in heard]
        )
    else:
        claims = [each.claim for each in heard]
        session.show(
            {"results": heard}, lambda: views.hearing.adjourn(chart, claims, session.command)
        )
