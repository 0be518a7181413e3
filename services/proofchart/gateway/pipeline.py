"""Brings outdated assessments up to date: scores, then the moot court and the adjudicator."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from proofchart.errors import is_outage
from proofchart.gateway.backends import Backends
from proofchart.gateway.briefs import (
    deliberation_brief,
    dispute_brief,
    inquiry_brief,
    scoring_brief,
)
from proofchart.results import show_scores
from proofchart.rpc.interceptor import Context
from proofchart.v1.adjudication_pb2 import AdjudicateResponse, BatchAdjudicateRequest
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.chart_pb2 import CHART_KIND_INQUIRY, Chart
from proofchart.v1.claim_pb2 import CLAIM_STATUS_DISPUTED, Claim
from proofchart.v1.deliberation_pb2 import AGENTS_BUILTIN, Agents, BatchDeliberateRequest
from proofchart.v1.store_pb2 import (
    ChartAssessment,
    ClaimAssessment,
    ListOutdatedChartsRequest,
    OutdatedChart,
    PutAssessmentsRequest,
    Scope,
)

# Keeps a call within the engines' limits, however large the chart.
CLAIMS_A_CALL = 20

Heard = Sequence[tuple[Claim, ClaimAssessment]]


@dataclass(frozen=True)
class Pipeline:
    """Works within the deadline of `context`, where it serves a call."""

    backends: Backends
    context: Context | None = None

    async def reassess(self, scope: Scope) -> None:
        """Assess every outdated chart in scope. One that fails holds up no other, and is raised."""
        store, faults = self.backends.store, list[BaseException]()
        request = ListOutdatedChartsRequest(scope=scope)
        while True:
            page = await store.ListOutdatedCharts(request, timeout=self._timeout("chart"))
            outcomes = await asyncio.gather(*map(self._assess, page.charts), return_exceptions=True)
            faults += [each for each in outcomes if isinstance(each, BaseException)]
            if done := [each for each in outcomes if isinstance(each, ChartAssessment)]:
                await store.PutAssessments(
                    PutAssessmentsRequest(assessments=done), timeout=self._timeout("chart")
                )
            request.page_token = page.next_page_token
            if not page.next_page_token or any(map(is_outage, faults)):
                break
        if faults:
            raise next(filter(is_outage, faults), faults[0])

    async def _assess(self, work: OutdatedChart) -> ChartAssessment:
        assessment, chart = ChartAssessment(key=work.key, basis=work.basis), work.chart
        heard = [
            (claim, assessment.claims.add(claim_id=claim.id))
            for claim in chart.claims
            if not claim.assessed
        ]
        for first in range(0, len(heard), CLAIMS_A_CALL):
            some = heard[first : first + CLAIMS_A_CALL]
            await self._score(some, work.policy)
            disputed = [pair for pair in some if _is_set_against_its_denial(pair[0], chart)]
            await asyncio.gather(self._deliberate(some), self._adjudicate(disputed))
        if chart.kind == CHART_KIND_INQUIRY and chart.claims:
            assessment.verdict.CopyFrom(await self.verdict_on(chart))
        return assessment

    async def verdict_on(
        self, inquiry: Chart, agents: Agents.ValueType = AGENTS_BUILTIN
    ) -> AdjudicateResponse:
        brief = inquiry_brief(inquiry)
        brief.agents = agents
        timeout = self.backends.timeout("adjudication", self.context, brief)
        return await self.backends.adjudication.Adjudicate(brief, timeout=timeout)

    async def _score(self, heard: Heard, policy: Policy) -> None:
        brief = scoring_brief([claim for claim, _ in heard], policy)
        answer = await self.backends.scoring.ScoreEvidence(brief, timeout=self._timeout("scoring"))
        scores = iter(answer.items)
        for claim, result in heard:
            result.scores.extend(islice(scores, len(claim.evidence)))
            show_scores(claim, result.scores)

    async def _deliberate(self, heard: Heard) -> None:
        briefs = [deliberation_brief(claim) for claim, _ in heard]
        answer = await self.backends.deliberation.BatchDeliberate(
            BatchDeliberateRequest(requests=briefs), timeout=self._timeout("deliberation")
        )
        for (_, result), response in zip(heard, answer.responses, strict=True):
            result.deliberation.CopyFrom(response)

    async def _adjudicate(self, disputed: Heard) -> None:
        if not disputed:
            return
        briefs = [dispute_brief(claim) for claim, _ in disputed]
        answer = await self.backends.adjudication.BatchAdjudicate(
            BatchAdjudicateRequest(requests=briefs), timeout=self._timeout("adjudication")
        )
        for (_, result), response in zip(disputed, answer.responses, strict=True):
            result.verdict.CopyFrom(response)

    def _timeout(self, name: str) -> float:
        return self.backends.timeout(name, self.context)


def _is_set_against_its_denial(claim: Claim, chart: Chart) -> bool:
    return chart.kind != CHART_KIND_INQUIRY and claim.status == CLAIM_STATUS_DISPUTED
