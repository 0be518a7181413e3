"""The calls that the gateway answers by composing several services."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass
from typing import Protocol

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.gateway.backends import Backends
from proofchart.gateway.hearing import check_agents, hear_claim
from proofchart.gateway.pipeline import Pipeline
from proofchart.gateway.uploading import preview, upload
from proofchart.rpc.interceptor import Context
from proofchart.v1 import gateway_pb2 as pb
from proofchart.v1.case_pb2 import GetCaseRequest
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    CHART_KIND_INQUIRY,
    Chart,
    GetChartRequest,
    ReviewChartRequest,
    ReviewChartResponse,
)
from proofchart.v1.deliberation_pb2 import AGENTS_LLM
from proofchart.v1.gateway_pb2_grpc import GatewayServiceServicer
from proofchart.v1.store_pb2 import Scope

# A chart that keeps being edited is returned after this many tries, labelled as outdated.
ASSESSMENT_TRIES = 3


class AboutChart(Protocol):
    case_id: str
    chart_id: str


@dataclass(frozen=True)
class GatewayServicer(GatewayServiceServicer):
    backends: Backends

    async def UploadSource(
        self, request_iterator: AsyncIterator[pb.UploadSourceRequest], context: Context
    ) -> pb.UploadSourceResponse:
        return await upload(self.backends, aiter(request_iterator), context)

    async def PreviewUpload(
        self, request: pb.PreviewUploadRequest, context: Context
    ) -> pb.PreviewUploadResponse:
        return pb.PreviewUploadResponse(
            unchanged=await preview(self.backends, request.header, context)
        )

    async def AssessChart(
        self, request: pb.AssessChartRequest, context: Context
    ) -> pb.AssessChartResponse:
        return pb.AssessChartResponse(chart=await self._assessed(request, context))

    async def DeliberateClaim(
        self, request: pb.DeliberateClaimRequest, context: Context
    ) -> AsyncIterator[pb.DeliberateClaimResponse]:
        await self._assessed(request, context)
        async with aclosing(hear_claim(self.backends, request, context)) as responses:
            async for response in responses:
                yield response

    async def AdjudicateInquiry(
        self, request: pb.AdjudicateInquiryRequest, context: Context
    ) -> pb.AdjudicateInquiryResponse:
        chart = await self._assessed(request, context)
        seen = await self.backends.cases.GetCase(
            GetCaseRequest(case_id=request.case_id), **self.backends.as_caller(context)
        )
        check_agents(request.agents, seen.case.access)
        if chart.kind != CHART_KIND_INQUIRY:
            raise invalid(
                "chart_id", f"{chart.id} is not an inquiry; its verdicts are on its claims"
            )
        if not chart.claims:
            raise invalid("chart_id", f"{chart.id} has no hypothesis yet")
        if not chart.HasField("verdict"):
            raise ProofchartError(Reason.CONFLICT, f"{chart.id} is being edited; try again")
        verdict = chart.verdict
        if request.agents == AGENTS_LLM:
            verdict = await Pipeline(self.backends, context).verdict_on(chart, AGENTS_LLM)
        return pb.AdjudicateInquiryResponse(verdict=verdict)

    async def ReviewChart(
        self, request: ReviewChartRequest, context: Context
    ) -> ReviewChartResponse:
        """Stand in front of the chart service's own, to get the scores that a review waits for."""
        try:
            return await self._review(request, context)
        except ProofchartError as error:
            if error.reason is not Reason.ASSESSMENT_OUTDATED:
                raise
        await self._reassess(request, context)
        return await self._review(request, context)

    async def _review(self, request: ReviewChartRequest, context: Context) -> ReviewChartResponse:
        return await self.backends.charts.ReviewChart(request, **self.backends.as_caller(context))

    async def _assessed(self, request: AboutChart, context: Context) -> Chart:
        chart = await self._read(request, context)
        for _ in range(ASSESSMENT_TRIES):
            if chart.assessment.state == ASSESSMENT_STATE_CURRENT:
                break
            await self._reassess(request, context)
            chart = await self._read(request, context)
        return chart

    async def _read(self, request: AboutChart, context: Context) -> Chart:
        response = await self.backends.charts.GetChart(
            GetChartRequest(case_id=request.case_id, chart_id=request.chart_id),
            **self.backends.as_caller(context),
        )
        return response.chart

    async def _reassess(self, request: AboutChart, context: Context) -> None:
        scope = Scope(case_id=request.case_id, chart_id=request.chart_id)
        await Pipeline(self.backends, context).reassess(scope)
