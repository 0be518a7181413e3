"""StoreService: the chart service's side of uploading and of the event pipeline."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from proofchart.chart import hearing, reassessing
from proofchart.chart.announcing import announce_stale_reviews
from proofchart.chart.authoring import Author
from proofchart.chart.intake import Delivery, take_in, unchanged_by
from proofchart.chart.record import read_record
from proofchart.chart.rules.permissions import require_edit
from proofchart.chart.rules.presenting import present
from proofchart.chart.store import Store
from proofchart.chart.submitting import submit_text
from proofchart.errors import invalid
from proofchart.rpc.interceptor import Context
from proofchart.rpc.spool import Spool
from proofchart.v1 import store_pb2 as pb
from proofchart.v1.store_pb2_grpc import StoreServiceServicer


@dataclass(frozen=True)
class StoreServicer(StoreServiceServicer):
    store: Store

    async def CheckUpload(
        self, request: pb.CheckUploadRequest, context: Context
    ) -> pb.CheckUploadResponse:
        async with self.store.viewing(context, request.header.case_id) as visit:
            require_edit(visit.case)
            return pb.CheckUploadResponse(unchanged=await unchanged_by(visit, request.header))

    async def PutSource(
        self, request_iterator: AsyncIterator[pb.PutSourceRequest], context: Context
    ) -> pb.PutSourceResponse:
        # The whole upload arrives first, so that a slow one never holds the only writer.
        with Spool(pb.PutSourceRequest) as parts:
            header, last = None, pb.PutSourceRequest()
            async for last in request_iterator:
                header = last.header if header is None else header
                parts.append(last)
            if header is None or not last.HasField("summary"):
                raise invalid("summary", "the upload was cut short, so nothing was stored")
            async with self.store.editing(context, header.case_id) as visit:
                uploads = await take_in(self.store, visit, Delivery(header, parts, last))
        return pb.PutSourceResponse(uploads=uploads)

    async def ListOutdatedCharts(
        self, request: pb.ListOutdatedChartsRequest, context: Context
    ) -> pb.ListOutdatedChartsResponse:
        return await reassessing.list_outdated(self.store, request)

    async def PutAssessments(
        self, request: pb.PutAssessmentsRequest, context: Context
    ) -> pb.PutAssessmentsResponse:
        await reassessing.accept(self.store, request.assessments)
        return pb.PutAssessmentsResponse()

    async def PrepareHearing(
        self, request: pb.PrepareHearingRequest, context: Context
    ) -> pb.PrepareHearingResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            return await hearing.prepare(visit, snapshot, request.claim_id)

    async def PutHearing(
        self, request: pb.PutHearingRequest, context: Context
    ) -> pb.PutHearingResponse:
        async with self.store.editing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            stored = await hearing.keep(self.store, visit, snapshot, request)
        return pb.PutHearingResponse(stored=stored)

    async def PutArticleText(
        self, request: pb.PutArticleTextRequest, context: Context
    ) -> pb.PutArticleTextResponse:
        async with self.store.editing(context, request.case_id) as visit:
            snapshot = await submit_text(Author(self.store, visit), request)
        return pb.PutArticleTextResponse(chart=present(snapshot))

    def ReadRecord(
        self, request: pb.ReadRecordRequest, context: Context
    ) -> AsyncIterator[pb.ReadRecordResponse]:
        return read_record(self.store, request, context)

    async def AnnounceStaleReviews(
        self, request: pb.AnnounceStaleReviewsRequest, context: Context
    ) -> pb.AnnounceStaleReviewsResponse:
        await announce_stale_reviews(self.store, request.scope)
        return pb.AnnounceStaleReviewsResponse()
