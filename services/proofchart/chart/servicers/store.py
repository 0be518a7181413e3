"""StoreService: the chart service's side of uploading and of the event pipeline."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from proofchart.chart import hearing, reassessing
from proofchart.chart.announcing import announce_stale_reviews
from proofchart.chart.revising import admit_upload, shown, store_upload
from proofchart.chart.rules.permissions import require_edit
from proofchart.chart.rules.versioning import changes_source, link_after
from proofchart.chart.store import Store
from proofchart.errors import invalid
from proofchart.rpc.interceptor import Context
from proofchart.rpc.spool import Spool
from proofchart.v1 import store_pb2 as pb
from proofchart.v1.source_pb2 import UPLOAD_OUTCOME_UNCHANGED, Upload
from proofchart.v1.store_pb2_grpc import StoreServiceServicer


@dataclass(frozen=True)
class StoreServicer(StoreServiceServicer):
    store: Store

    async def CheckUpload(
        self, request: pb.CheckUploadRequest, context: Context
    ) -> pb.CheckUploadResponse:
        header, response = request.header, pb.CheckUploadResponse()
        async with self.store.viewing(context, header.case_id) as visit:
            require_edit(visit.case)
            held, details = await admit_upload(visit, header)
            if (
                held
                and header.sha256
                and not changes_source(held, header, details)
                and link_after(header, details, held.source) in (None, held.link)
            ):
                source = await shown(visit, held.source.id)
                response.unchanged.CopyFrom(Upload(source=source, outcome=UPLOAD_OUTCOME_UNCHANGED))
        return response

    async def PutSource(
        self, request_iterator: AsyncIterator[pb.PutSourceRequest], context: Context
    ) -> pb.PutSourceResponse:
        # The whole upload arrives first, so that a slow one never holds the only writer.
        with Spool(pb.PutSourceRequest) as parts:
            header, summary = None, None
            async for part in request_iterator:
                header = part.header if header is None else header
                summary = part.summary if part.HasField("summary") else None
                parts.append(part)
            if header is None or summary is None:
                raise invalid("summary", "the upload was cut short, so nothing was stored")
            async with self.store.editing(context, header.case_id) as visit:
                upload = await store_upload(self.store, visit, header, parts, summary)
        return pb.PutSourceResponse(uploads=[upload])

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

    async def AnnounceStaleReviews(
        self, request: pb.AnnounceStaleReviewsRequest, context: Context
    ) -> pb.AnnounceStaleReviewsResponse:
        await announce_stale_reviews(self.store, request.scope)
        return pb.AnnounceStaleReviewsResponse()
