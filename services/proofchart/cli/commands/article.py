import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click

from proofchart.cli import options, views
from proofchart.cli.editing import as_read_at
from proofchart.cli.failures import note
from proofchart.cli.files.decoding import content_of
from proofchart.cli.files.research import read_research
from proofchart.cli.lookups import assessed_chart, is_article
from proofchart.cli.printable import counted
from proofchart.cli.progress import progress
from proofchart.cli.session import CaseSession, on_case
from proofchart.cli.workflow import fail_if_plan_needs_revision, suggested_evidence
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.article_pb2 import ApproveArticleRequest, GetMatrixRequest
from proofchart.v1.chart_pb2 import Chart, EditChartResponse
from proofchart.v1.claim_pb2 import ClaimStatus
from proofchart.v1.draft_pb2 import Risk
from proofchart.v1.edit_pb2 import CheckPlan, Edit
from proofchart.v1.gateway_pb2 import ImportResearchRequest, SubmitArticleTextRequest

REFUSED_FOR_BLOCKERS = {
    Reason.PLAN_NOT_READY: "the draft is refused until the plan passes",
    Reason.GATE_CLOSED: "approval is refused",
}

article_id = click.argument("chart_id", metavar="ID")
text_file = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


@click.group()
def article() -> None:
    """Take an article from plan and research to draft and approval.

    The steps are plan, research, draft, matrix and approve. Each prints the article's state and the
    next command. ID is a name of your choice, such as harbor.
    """


@article.command()
@article_id
@text_file
@options.etag
@on_case
async def plan(session: CaseSession, chart_id: str, file: Path, etag: str | None) -> None:
    """Take an article's claims from its plan. The first plan creates the article."""
    try:
        before = await _article(session, chart_id)
    except ProofchartError as error:
        if error.reason != Reason.NOT_FOUND:
            raise
        before = Chart(id=chart_id)
    fail_if_plan_needs_revision(await _submit(session, as_read_at(before, etag), file, plan=True))


@article.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--article", "chart_id", metavar="ID", help="Then suggest evidence for this article.")
@on_case
async def research(session: CaseSession, file: Path, chart_id: str | None) -> None:
    """Store research, from a JSON or YAML list, as the case's sources.

    \b
    - url: https://example.org/report
      title: Annual report
      type: official_statistics
      quality_score: 85
      file: retrieved/report.txt    # or, text: The words that were retrieved
    """
    document, items = read_research(file)
    if chart_id is not None:
        await _article(session, chart_id)
    request = ImportResearchRequest(case_id=session.case.id, items=items)
    try:
        with progress(f"Storing {counted(len(items), 'item')}", None):
            imported = await session.client.gateway.ImportResearch(request)
    except ProofchartError as error:
        raise document.locate(error) if error.field.startswith("items") else error from None
    if chart_id is None:
        session.show(imported, lambda: views.research.alone(imported.uploads, session.command))
        return
    if not session.as_json:
        views.research.stored(imported.uploads)
    found = await suggested_evidence(session, chart_id)
    session.show(
        {
            "uploads": list(imported.uploads),
            "chart": found.chart,
            "proposed": list(found.proposed),
            "models": list(found.models),
        },
        lambda: views.suggestions.brief(found, session.command),
    )
    fail_if_plan_needs_revision(found.chart)


@article.command("check-plan")
@article_id
@on_case
async def check_plan(session: CaseSession, chart_id: str) -> None:
    """Test whether each section of the plan has enough evidence, as the evidence stands."""
    await session.client.edit(await _article(session, chart_id), Edit(check_plan=CheckPlan()))
    chart = await session.client.assess(session.case.id, chart_id)
    session.show(
        EditChartResponse(chart=chart), lambda: views.articles.standing(chart, session.command)
    )
    fail_if_plan_needs_revision(chart)


@article.command()
@article_id
@text_file
@options.etag
@on_case
async def draft(session: CaseSession, chart_id: str, file: Path, etag: str | None) -> None:
    """Take the claims from a draft, once the plan has passed.

    Unchanged claims keep their evidence and decisions. A reworded claim loses its approval.
    """
    before = await _article(session, chart_id)
    async with _showing_blockers(session, chart_id):
        await _submit(session, as_read_at(before, etag), file, plan=False)


@article.command()
@article_id
@click.option("--section", "sections", multiple=True, help="Only claims under this heading.")
@click.option(
    "--status",
    "statuses",
    type=options.EnumChoice(ClaimStatus),
    multiple=True,
    help="Only claims of this status.",
)
@click.option(
    "--risk",
    "risks",
    type=options.EnumChoice(Risk),
    multiple=True,
    help="Only claims of this risk.",
)
@on_case
async def matrix(
    session: CaseSession,
    chart_id: str,
    sections: tuple[str, ...],
    statuses: tuple[ClaimStatus.ValueType, ...],
    risks: tuple[Risk.ValueType, ...],
) -> None:
    """Show each section's claims with their evidence. Each filter can be repeated."""
    _, outage = await assessed_chart(session.client, session.case.id, chart_id)
    request = GetMatrixRequest(
        case_id=session.case.id,
        chart_id=chart_id,
        sections=sections,
        statuses=statuses,
        risks=risks,
    )
    response = await session.client.articles.GetMatrix(request)
    session.show(response, lambda: views.matrix.report(response, session.command))
    if outage:
        note(f"Scores are pending: {outage}.")


@article.command()
@article_id
@options.etag
@on_case
async def approve(session: CaseSession, chart_id: str, etag: str | None) -> None:
    """Give final approval, or list everything that blocks it.

    To be sure of approving what you read, pass the etag that `article matrix` printed.
    """
    chart = as_read_at(await _article(session, chart_id), etag)
    request = ApproveArticleRequest(
        case_id=session.case.id, chart_id=chart_id, etag=chart.etag, request_id=uuid.uuid4().hex
    )
    async with _showing_blockers(session, chart_id):
        response = await session.client.articles.ApproveArticle(request)
    session.show(response, lambda: views.articles.standing(response.chart, session.command))


async def _article(session: CaseSession, chart_id: str) -> Chart:
    chart = await session.client.chart(session.case.id, chart_id)
    if not is_article(chart):
        raise invalid("", f"the chart {chart.id} is not an article")
    return chart


async def _submit(session: CaseSession, before: Chart, file: Path, *, plan: bool) -> Chart:
    request = SubmitArticleTextRequest(
        case_id=session.case.id,
        chart_id=before.id,
        etag=before.etag,
        name=file.name,
        content=content_of(file),
        plan=plan,
    )
    with progress(f"Reading {file.name}", None):
        response = await session.client.gateway.SubmitArticleText(request)
    response.chart.CopyFrom((await assessed_chart(session.client, session.case.id, before.id))[0])
    session.show(response, lambda: views.articles.submitted(before, response, session.command))
    return response.chart


@asynccontextmanager
async def _showing_blockers(session: CaseSession, chart_id: str) -> AsyncIterator[None]:
    """An error's text is cut short, so take a refusal's blockers from the chart."""
    try:
        yield
    except ProofchartError as error:
        if error.reason not in REFUSED_FOR_BLOCKERS:
            raise
        chart, _ = await assessed_chart(session.client, session.case.id, chart_id)
        session.show({"chart": chart}, lambda: views.articles.standing(chart, session.command))
        if error.reason == Reason.GATE_CLOSED and not chart.article.drafted:
            raise
        if not chart.article.blockers:
            raise
        blockers = counted(len(chart.article.blockers), "blocker")
        message = f"{REFUSED_FOR_BLOCKERS[error.reason]}: {chart.id} has {blockers}"
        raise ProofchartError(error.reason, message) from None
