from pathlib import Path
from typing import Any

import click

from proofchart.cli import engines, views
from proofchart.cli.failures import note
from proofchart.cli.files.document import Document
from proofchart.cli.files.messages import message_of
from proofchart.cli.json_output import print_json
from proofchart.cli.lookups import stale_warning
from proofchart.cli.progress import progress
from proofchart.cli.session import CaseSession, on_case, run
from proofchart.cli.target import Target
from proofchart.v1.adjudication_pb2 import AdjudicateRequest, AdjudicateResponse
from proofchart.v1.deliberation_pb2 import Agents
from proofchart.v1.gateway_pb2 import AdjudicateInquiryRequest


@click.command()
@engines.subject
@engines.agents("With llm, a model offers one more alternative to the leading hypothesis.")
@engines.output
def adjudicate(
    file: Path | None,
    chart_id: str | None,
    agents: Agents.ValueType,
    mermaid: bool,
    **where: Any,
) -> None:
    """Say which cause the evidence favors, how fragile that is, and what to test next.

    Give --chart for a stored inquiry, or FILE, a JSON or YAML request (- for standard input):

    \b
    question: Why are reports late?
    branches:
      - investigator: scheduler agent
        hypothesis: Two jobs wait for one lock
        evidence:
          - source: staging
            finding: Running both jobs stalls the report
            type: supporting
            kind: reproduction
            confidence: 0.9
    """
    engines.check_usage(file, chart_id)
    if file is None:
        _weigh_inquiry(chart_id=chart_id, agents=agents, mermaid=mermaid, **where)
        return
    target = Target.chosen(None, where["server"], where["token"])
    document = Document.load(file)
    request = document.read(message_of(AdjudicateRequest))
    if agents:
        request.agents = agents
    verdict = run(_weigh_file(document, request, target))
    _show(verdict, mermaid=mermaid, as_json=where["as_json"])


async def _weigh_file(
    document: Document, request: AdjudicateRequest, target: Target
) -> AdjudicateResponse:
    timeout = engines.deadline(request.agents)
    async with engines.engine_for(document, target, "adjudication") as client:
        with progress("Adjudicating", None):
            return await client.adjudication.Adjudicate(request, timeout=timeout)


@on_case
async def _weigh_inquiry(
    session: CaseSession, chart_id: str, agents: Agents.ValueType, mermaid: bool
) -> None:
    request = AdjudicateInquiryRequest(case_id=session.case.id, chart_id=chart_id, agents=agents)
    with progress(f"Adjudicating {chart_id}", None):
        response = await session.client.gateway.AdjudicateInquiry(
            request, timeout=engines.deadline(agents)
        )
    _show(response.verdict, mermaid=mermaid, as_json=session.as_json)
    if warning := stale_warning(await session.client.chart(session.case.id, chart_id)):
        note(warning)


def _show(verdict: AdjudicateResponse, *, mermaid: bool, as_json: bool) -> None:
    if as_json:
        print_json(verdict)
    elif mermaid:
        views.mermaid.tree(verdict)
    else:
        views.verdicts.report(verdict)
