"""ChartService: creating, editing, reading and reviewing charts."""

from dataclasses import dataclass
from functools import partial

from proofchart.chart.authoring import Author
from proofchart.chart.quoting import Quoter
from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.freshness import Snapshot, check_etag
from proofchart.chart.rules.kinds import kind_of
from proofchart.chart.rules.permissions import require_attorney, require_kind, require_person
from proofchart.chart.rules.presenting import present
from proofchart.chart.rules.signing import sign_off
from proofchart.chart.rules.steps import apply
from proofchart.chart.rules.syncing import (
    check_undoes_nothing,
    departs_from_definition,
    match_definition,
    says_the_same,
)
from proofchart.chart.storage import charts, events
from proofchart.chart.store import Store, Visit
from proofchart.errors import ProofchartError, Reason
from proofchart.rpc.interceptor import Context
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1 import event_pb2
from proofchart.v1.chart_pb2_grpc import ChartServiceServicer
from proofchart.v1.event_pb2 import Event


@dataclass(frozen=True)
class ChartServicer(ChartServiceServicer):
    store: Store

    async def CreateChart(
        self, request: pb.CreateChartRequest, context: Context
    ) -> pb.CreateChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            author = Author(self.store, visit)
            receipt = author.receipt(request)
            if await events.was_applied(visit.tx, receipt):
                snapshot = await self.store.chart(visit, request.chart.id)
            else:
                blank = await author.create(request.chart.id, kind_of(request.chart))
                editor = author.editor(blank)
                await match_definition(editor, request.chart)
                editor.stored.edited_by = visit.caller.name
                editor.summary = ["created the chart"]
                snapshot = await author.save(editor, receipt)
        return pb.CreateChartResponse(chart=present(snapshot))

    async def GetChart(self, request: pb.GetChartRequest, context: Context) -> pb.GetChartResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
        return pb.GetChartResponse(chart=present(snapshot))

    async def ListCharts(
        self, request: pb.ListChartsRequest, context: Context
    ) -> pb.ListChartsResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            rows, token = await charts.list_open(visit.tx, visit.caller, visit.case.id, request)
            snapshots = await charts.outlines(visit.tx, self.store.epoch, rows)
            await charts.with_claims(
                visit.tx,
                [
                    each
                    for each in snapshots
                    if each.review_is_stale or each.chart.HasField("article")
                ],
            )
        response = pb.ListChartsResponse(charts=map(present, snapshots), next_page_token=token)
        for chart in response.charts:
            chart.ClearField("claims")
        return response

    async def EditChart(
        self, request: pb.EditChartRequest, context: Context
    ) -> pb.EditChartResponse:
        self.store.limits.check("max_edit_bytes", request.ByteSize(), "bytes in one edit")
        async with self.store.editing(context, request.case_id) as visit:
            author = Author(self.store, visit)
            snapshot = await self.store.chart(visit, request.chart_id)
            receipt = author.receipt(request)
            if not await events.was_applied(visit.tx, receipt):
                check_etag(request.etag, snapshot.etag, "the chart or a source it cites")
                editor = author.editor(snapshot)
                await apply(editor, request.edits)
                if departs_from_definition(editor):
                    editor.stored.edited_by = visit.caller.name
                snapshot = await author.save(editor, receipt)
        return pb.EditChartResponse(chart=present(snapshot))

    async def SyncChart(
        self, request: pb.SyncChartRequest, context: Context
    ) -> pb.SyncChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            author = Author(self.store, visit)
            before = after = await self._to_sync(visit, request)
            definition = digest(request.chart)
            if request.overwrite or definition != before.stored.case_file_digest:
                editor = author.editor(before)
                await match_definition(editor, request.chart)
                if not request.overwrite:
                    check_undoes_nothing(editor)
                editor.stored.case_file_digest, editor.stored.edited_by = definition, ""
                editor.summary = ["loaded the chart from its case file"]
                if before.chart.revision and says_the_same(editor):
                    after = await charts.relink(visit.tx, before, editor.stored)
                else:
                    after = await author.save(editor)
        saved = after.chart.revision != before.chart.revision
        return pb.SyncChartResponse(chart=present(after), saved=saved)

    async def DeleteChart(
        self, request: pb.DeleteChartRequest, context: Context
    ) -> pb.DeleteChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            require_person(visit.caller, "delete a chart")
            snapshot = await self.store.chart(visit, request.chart_id)
            check_etag(request.etag, snapshot.etag, "the chart or a source it cites")
            await charts.mark_deleted(visit.tx, snapshot.key)
            event = Event(kind=event_pb2.EVENT_KIND_CHART_DELETED, summary="deleted the chart")
            await self.store.record_on(visit.tx, snapshot, event, visit.caller)
        return pb.DeleteChartResponse()

    async def ReviewChart(
        self, request: pb.ReviewChartRequest, context: Context
    ) -> pb.ReviewChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            require_attorney(visit.caller, visit.case, "review a chart")
            judge = partial(
                sign_off, reviewer=visit.caller, acknowledge_authority=request.acknowledge_authority
            )
            snapshot = await Author(self.store, visit).sign_off(
                request, "reviewed the chart", judge
            )
        return pb.ReviewChartResponse(chart=present(snapshot))

    async def OfferAnchors(
        self, request: pb.OfferAnchorsRequest, context: Context
    ) -> pb.OfferAnchorsResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            offers = await Quoter(self.store, visit).offers(snapshot)
        return pb.OfferAnchorsResponse(offers=offers, etag=snapshot.etag)

    async def _to_sync(self, visit: Visit, request: pb.SyncChartRequest) -> Snapshot:
        require_kind(visit.caller, kind_of(request.chart))
        row = await charts.latest(visit.tx, visit.caller, visit.case.id, request.chart.id)
        if row is not None and not row["deleted"]:
            return await self.store.chart(visit, request.chart.id)
        if row is not None and not request.overwrite:
            raise ProofchartError(
                Reason.CONFLICT, f"chart {row['id']} was deleted; overwrite to create it again"
            )
        return await Author(self.store, visit).create(request.chart.id, kind_of(request.chart))
