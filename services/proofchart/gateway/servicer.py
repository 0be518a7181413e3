"""The calls that the gateway answers by composing several services."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from proofchart.errors import ProofchartError, Reason
from proofchart.gateway.backends import Backends, credentials
from proofchart.gateway.pipeline import Pipeline
from proofchart.gateway.uploading import upload
from proofchart.rpc.interceptor import Context
from proofchart.v1 import gateway_pb2 as pb
from proofchart.v1.chart_pb2 import (
    ASSESSMENT_STATE_CURRENT,
    Chart,
    GetChartRequest,
    ReviewChartRequest,
    ReviewChartResponse,
)
from proofchart.v1.gateway_pb2_grpc import GatewayServiceServicer
from proofchart.v1.store_pb2 import Scope

# A chart that keeps being edited is returned after this many tries, labelled as outdated.
ASSESSMENT_TRIES = 3


@dataclass(frozen=True)
class GatewayServicer(GatewayServiceServicer):
    backends: Backends

    async def UploadSource(
        self, request_iterator: AsyncIterator[pb.UploadSourceRequest], context: Context
    ) -> pb.UploadSourceResponse:
        uploads = await upload(self.backends, aiter(request_iterator), context)
        return pb.UploadSourceResponse(uploads=uploads)

    async def AssessChart(
        self, request: pb.AssessChartRequest, context: Context
    ) -> pb.AssessChartResponse:
        chart = await self._read(request, context)
        for _ in range(ASSESSMENT_TRIES):
            if chart.assessment.state == ASSESSMENT_STATE_CURRENT:
                break
            await self._reassess(request, context)
            chart = await self._read(request, context)
        return pb.AssessChartResponse(chart=chart)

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
        return await self.backends.charts.ReviewChart(
            request, metadata=credentials(context), timeout=self.backends.timeout("chart", context)
        )

    async def _read(self, request: pb.AssessChartRequest, context: Context) -> Chart:
        response = await self.backends.charts.GetChart(
            GetChartRequest(case_id=request.case_id, chart_id=request.chart_id),
            metadata=credentials(context),
            timeout=self.backends.timeout("chart", context),
        )
        return response.chart

    async def _reassess(
        self, request: pb.AssessChartRequest | ReviewChartRequest, context: Context
    ) -> None:
        scope = Scope(case_id=request.case_id, chart_id=request.chart_id)
        await Pipeline(self.backends, context).reassess(scope)
