"""Reads that several commands begin with."""

from collections.abc import Sequence

from proofchart.cli.progress import progress
from proofchart.client import Client, pages
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.access_pb2 import ListMembersRequest, Member
from proofchart.v1.case_pb2 import Case, ListCasesRequest
from proofchart.v1.chart_pb2 import (
    CHART_KIND_ARTICLE,
    CHART_KIND_INQUIRY,
    AnchorOffer,
    Chart,
    OfferAnchorsRequest,
)
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Claim,
    Evidence,
)
from proofchart.v1.source_pb2 import GetSourceRequest, ListSourcesRequest, Source
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

PAGE_SIZE = 1000
MOST_CASES_NAMED = 20
OUTAGES = frozenset({Reason.UNAVAILABLE, Reason.DEADLINE_EXCEEDED})


async def all_cases(client: Client, *, ungranted: bool = False) -> list[Case]:
    request = ListCasesRequest(page_size=PAGE_SIZE, all=ungranted)
    return [case async for page in pages(client.cases.ListCases, request) for case in page.cases]


def case_named(cases: Sequence[Case], name: str) -> Case | None:
    by_id = (case for case in cases if case.id == name)
    by_name = (case for case in cases if same_name(case.name, name))
    return next(by_id, None) or next(by_name, None)


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def choose_case(cases: Sequence[Case], name: str | None) -> Case:
    if not name and len(cases) == 1:
        return cases[0]
    if name and (case := case_named(cases, name)):
        return case
    if not cases:
        message = "no case is open to you: load one with `assess`, or ask for a grant"
    else:
        problem = f'no case "{name}" is open to you' if name else "there are several cases"
        names = ", ".join(f'"{case.name}"' for case in cases[:MOST_CASES_NAMED])
        more = ", …" if len(cases) > MOST_CASES_NAMED else ""
        message = f"{problem}; choose with --case from {names}{more}"
    raise ProofchartError(Reason.NOT_FOUND, message)


async def all_members(client: Client) -> list[Member]:
    listing = pages(client.access.ListMembers, ListMembersRequest(page_size=PAGE_SIZE))
    return [member async for page in listing for member in page.members]


async def all_sources(client: Client, case_id: str, *, removed: bool = False) -> list[Source]:
    request = ListSourcesRequest(case_id=case_id, show_removed=removed, page_size=PAGE_SIZE)
    listing = pages(client.sources.ListSources, request)
    return [source async for page in listing for source in page.sources]


async def source_named(client: Client, case_id: str, name: str) -> Source:
    return (await client.sources.GetSource(GetSourceRequest(case_id=case_id, source=name))).source


async def assessed_chart(
    client: Client, case_id: str, chart_id: str
) -> tuple[Chart, ProofchartError | None]:
    """Return the chart with current scores, or as it stands along with the engine's outage."""
    try:
        with progress(f"Assessing {chart_id}", None):
            return await client.assess(case_id, chart_id), None
    except ProofchartError as error:
        if error.reason not in OUTAGES:
            raise
        return await client.chart(case_id, chart_id), error


async def anchor_offers(client: Client, chart: Chart) -> Sequence[AnchorOffer]:
    if not any(item.stale for claim in chart.claims for item in claim.evidence):
        return []
    request = OfferAnchorsRequest(case_id=chart.case_id, chart_id=chart.id)
    return (await client.charts.OfferAnchors(request)).offers


def is_inquiry(chart: Chart) -> bool:
    return chart.kind == CHART_KIND_INQUIRY


def is_article(chart: Chart) -> bool:
    return chart.kind == CHART_KIND_ARTICLE


def proposed_support(claim: Claim) -> list[Evidence]:
    return [
        item
        for item in claim.evidence
        if item.stance == STANCE_SUPPORTS
        and item.state == EVIDENCE_STATE_PROPOSED
        and not item.stale
    ]


def claim_named(chart: Chart, claim_id: str) -> Claim:
    for claim in chart.claims:
        if same_name(claim.id, claim_id):
            return claim
    raise ProofchartError(Reason.NOT_FOUND, f"{chart.id} has no claim {claim_id}")


def evidence_named(chart: Chart, evidence_id: str) -> Evidence:
    for claim in chart.claims:
        for item in claim.evidence:
            if same_name(item.id, evidence_id):
                return item
    raise ProofchartError(Reason.NOT_FOUND, f"{chart.id} has no evidence {evidence_id}")


def stale_warning(chart: Chart) -> str:
    """Say what a verdict leaves out because its source changed, which the verdict cannot know."""
    cited = (item for claim in chart.claims for item in claim.evidence)
    lost = [
        item.id
        for item in cited
        if item.stale and not item.counted and item.state != EVIDENCE_STATE_REJECTED
    ]
    return f"Left out until re-anchored, since a source changed: {', '.join(lost)}" if lost else ""
