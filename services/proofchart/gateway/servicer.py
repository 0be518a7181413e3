"""The calls that the gateway answers by composing several services."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Protocol, TypeVar

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.gateway.backends import Backends
from proofchart.gateway.hearing import check_agents, hear_claim
from proofchart.gateway.pipeline import Pipeline
from proofchart.gateway.research import import_research
from proofchart.gateway.suggesting import suggest
from proofchart.gateway.uploading import preview, upload
from proofchart.rpc.interceptor import Context
from proofchart.v1 import gateway_pb2 as pb
from proofchart.v1.article_pb2 import ApproveArticleRequest, ApproveArticleResponse
from proofchart.v1.case_pb2 import ACCESS_EDIT
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    CHART_KIND_INQUIRY,
    Chart,
    GetChartRequest,
    ReviewChartRequest,
    ReviewChartResponse,
)
from proofchart.v1.deliberation_pb2 import AGENTS_LLM
from proofchart.v1.extraction_pb2 import ExtractClaimsRequest
from proofchart.v1.gateway_pb2_grpc import GatewayServiceServicer
from proofchart.v1.matching_pb2 import CheckDraftRequest
from proofchart.v1.store_pb2 import PutArticleTextRequest, Scope

# A chart that keeps being edited is returned after this many tries, labelled as outdated.
ASSESSMENT_TRIES = 3

Response = TypeVar("Response")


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
        case = await self.backends.case_of(request.case_id, context)
        check_agents(request.agents, case.access)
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

    async def SubmitArticleText(
        self, request: pb.SubmitArticleTextRequest, context: Context
    ) -> pb.SubmitArticleTextResponse:
        backends = self.backends
        case = await backends.case_of(request.case_id, context)
        if case.access != ACCESS_EDIT:
            raise ProofchartError(
                Reason.PERMISSION_DENIED, f"this needs edit access to {case.name}"
            )
        read = await backends.extraction.ExtractClaims(
            ExtractClaimsRequest(name=request.name, content=request.content, plan=request.plan),
            timeout=backends.timeout("extraction", context),
        )
        put = PutArticleTextRequest(
            case_id=request.case_id,
            chart_id=request.chart_id,
            etag=request.etag,
            draft=read.draft,
            plan=request.plan,
        )
        saved = await self._with_scores(backends.store.PutArticleText, put, context)
        return pb.SubmitArticleTextResponse(chart=saved.chart, notices=read.draft.notices)

    async def ImportResearch(
        self, request: pb.ImportResearchRequest, context: Context
    ) -> pb.ImportResearchResponse:
        return pb.ImportResearchResponse(
            uploads=await import_research(self.backends, request, context)
        )

    async def SuggestEvidence(
        self, request: pb.SuggestEvidenceRequest, context: Context
    ) -> pb.SuggestEvidenceResponse:
        response = await suggest(self.backends, request, context)
        response.chart.CopyFrom(await self._assessed(request, context))
        return response

    async def CheckText(
        self, request: pb.CheckTextRequest, context: Context
    ) -> pb.CheckTextResponse:
        backends, response = self.backends, pb.CheckTextResponse()
        await backends.authenticate(context)
        read = await backends.extraction.ExtractClaims(
            ExtractClaimsRequest(name=request.name, content=request.content),
            timeout=backends.timeout("extraction", context),
        )
        parts = [
            CheckDraftRequest(sources=request.sources),
            CheckDraftRequest(draft=read.draft, strict=request.strict),
        ]
        timeout = backends.timeout("matching", context)
        async for part in backends.matching.CheckDraft(iter(parts), timeout=timeout):
            response.report.MergeFrom(part)
        return response

    async def ReviewChart(
        self, request: ReviewChartRequest, context: Context
    ) -> ReviewChartResponse:
        return await self._with_scores(self.backends.charts.ReviewChart, request, context)

    async def ApproveArticle(
        self, request: ApproveArticleRequest, context: Context
    ) -> ApproveArticleResponse:
        return await self._with_scores(self.backends.articles.ApproveArticle, request, context)

    async def _with_scores(
        self, method: Callable[..., Awaitable[Response]], request: AboutChart, context: Context
    ) -> Response:
        """Call the chart service, and once more after assessing if it was waiting for scores."""
        try:
            return await method(request, **self.backends.as_caller(context))
        except ProofchartError as error:
            if error.reason is not Reason.ASSESSMENT_OUTDATED:
                raise
        await self._reassess(request, context)
        return await method(request, **self.backends.as_caller(context))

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
