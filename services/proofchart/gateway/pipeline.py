"""Brings outdated assessments up to date: scores, then the moot court and the adjudicator."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from proofchart.errors import is_outage
from proofchart.gateway.backends import Backends
from proofchart.gateway.briefs import deliberation_brief, dispute_brief, scoring_brief
from proofchart.rpc.interceptor import Context
from proofchart.v1.adjudication_pb2 import BatchAdjudicateRequest
from proofchart.v1.claim_pb2 import CLAIM_STATUS_DISPUTED, Claim
from proofchart.v1.deliberation_pb2 import BatchDeliberateRequest
from proofchart.v1.store_pb2 import (
    ChartAssessment,
    ClaimAssessment,
    ListOutdatedChartsRequest,
    OutdatedChart,
    PutAssessmentsRequest,
    Scope,
)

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

    async def _assess(self, chart: OutdatedChart) -> ChartAssessment:
        assessment = ChartAssessment(key=chart.key, basis=chart.basis)
        if chart.claims:
            scored = await self.backends.scoring.ScoreEvidence(
                scoring_brief(chart.claims, chart.policy), timeout=self._timeout("scoring")
            )
            scores = iter(scored.items)
            for claim in chart.claims:
                assessment.claims.add(claim_id=claim.id, scores=islice(scores, len(claim.evidence)))
            heard = list(zip(chart.claims, assessment.claims, strict=True))
            disputed = [pair for pair in heard if pair[0].status == CLAIM_STATUS_DISPUTED]
            await asyncio.gather(self._deliberate(heard), self._adjudicate(disputed))
        return assessment

    async def _deliberate(self, heard: Heard) -> None:
        briefs = [deliberation_brief(claim, result.scores) for claim, result in heard]
        answer = await self.backends.deliberation.BatchDeliberate(
            BatchDeliberateRequest(requests=briefs), timeout=self._timeout("deliberation")
        )
        for (_, result), response in zip(heard, answer.responses, strict=True):
            result.deliberation.CopyFrom(response)

    async def _adjudicate(self, disputed: Heard) -> None:
        if not disputed:
            return
        briefs = [dispute_brief(claim, result.scores) for claim, result in disputed]
        answer = await self.backends.adjudication.BatchAdjudicate(
            BatchAdjudicateRequest(requests=briefs), timeout=self._timeout("adjudication")
        )
        for (_, result), response in zip(disputed, answer.responses, strict=True):
            result.verdict.CopyFrom(response)

    def _timeout(self, name: str) -> float:
        return self.backends.timeout(name, self.context)
