"""What the steps of an article's workflow share: finding evidence, and how a step ends."""

from collections.abc import Sequence

import click

from proofchart.cli.failures import REFUSED
from proofchart.cli.progress import progress
from proofchart.cli.session import CaseSession
from proofchart.v1.chart_pb2 import ARTICLE_STATE_PLAN_REVISION_REQUIRED, Chart
from proofchart.v1.gateway_pb2 import SuggestEvidenceRequest, SuggestEvidenceResponse

# Models are downloaded on first use, and a long draft takes minutes to judge.
SUGGESTING_SECONDS = 3600


async def suggested_evidence(
    session: CaseSession, chart_id: str, claim_ids: Sequence[str] = ()
) -> SuggestEvidenceResponse:
    request = SuggestEvidenceRequest(
        case_id=session.case.id, chart_id=chart_id, claim_ids=claim_ids
    )
    with progress(f"Finding evidence for {chart_id}", None):
        return await session.client.gateway.SuggestEvidence(request, timeout=SUGGESTING_SECONDS)


def fail_if_plan_needs_revision(chart: Chart) -> None:
    if chart.article.state == ARTICLE_STATE_PLAN_REVISION_REQUIRED:
        raise click.exceptions.Exit(REFUSED)
