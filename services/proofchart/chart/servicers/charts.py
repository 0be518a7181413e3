"""ChartService: creating, editing, reading and reviewing charts."""

from dataclasses import dataclass, replace

from google.protobuf.unknown_fields import UnknownFieldSet

from proofchart.chart.quoting import Quoter
from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.editor import Editor
from proofchart.chart.rules.freshness import Snapshot, check_etag
from proofchart.chart.rules.kinds import kind_of
from proofchart.chart.rules.naming import checked_chart_id, checked_name
from proofchart.chart.rules.permissions import require_attorney, require_kind, require_person
from proofchart.chart.rules.presenting import present
from proofchart.chart.rules.saving import next_revision
from proofchart.chart.rules.signing import sign_off
from proofchart.chart.rules.steps import apply
from proofchart.chart.rules.syncing import (
    check_undoes_nothing,
    departs_from_definition,
    match_definition,
    says_the_same,
)
from proofchart.chart.storage import charts, events
from proofchart.chart.storage.events import Receipt
from proofchart.chart.store import Store, Visit
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.rpc.interceptor import Context
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1 import event_pb2
from proofchart.v1.chart_pb2_grpc import ChartServiceServicer
from proofchart.v1.event_pb2 import Event
from proofchart.v1.store_pb2 import StoredChart

MAX_STEPS_SUMMARIZED = 12

Retryable = pb.CreateChartRequest | pb.EditChartRequest | pb.ReviewChartRequest


@dataclass(frozen=True)
class ChartServicer(ChartServiceServicer):
    store: Store

    async def CreateChart(
        self, request: pb.CreateChartRequest, context: Context
    ) -> pb.CreateChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            receipt = _receipt(visit, request)
            if await events.was_applied(visit.tx, receipt):
                snapshot = await self.store.chart(visit, request.chart.id)
            else:
                blank = await self._create(visit, request.chart)
                editor = self._editor(visit, blank)
                await match_definition(editor, request.chart)
                editor.stored.edited_by = visit.caller.name
                editor.summary = ["created the chart"]
                snapshot = await self._save(visit, editor, receipt)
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
            await charts.with_claims(visit.tx, [each for each in snapshots if each.review_is_stale])
        response = pb.ListChartsResponse(charts=map(present, snapshots), next_page_token=token)
        for chart in response.charts:
            chart.ClearField("claims")
        return response

    async def EditChart(
        self, request: pb.EditChartRequest, context: Context
    ) -> pb.EditChartResponse:
        self.store.limits.check("max_edit_bytes", request.ByteSize(), "bytes in one edit")
        async with self.store.editing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            receipt = _receipt(visit, request)
            if not await events.was_applied(visit.tx, receipt):
                check_etag(request.etag, snapshot.etag, "the chart or a source it cites")
                editor = self._editor(visit, snapshot)
                await apply(editor, request.edits)
                if departs_from_definition(editor):
                    editor.stored.edited_by = visit.caller.name
                snapshot = await self._save(visit, editor, receipt)
        return pb.EditChartResponse(chart=present(snapshot))

    async def SyncChart(
        self, request: pb.SyncChartRequest, context: Context
    ) -> pb.SyncChartResponse:
        async with self.store.editing(context, request.case_id) as visit:
            before = after = await self._to_sync(visit, request)
            definition = digest(request.chart)
            if request.overwrite or definition != before.stored.case_file_digest:
                editor = self._editor(visit, before)
                await match_definition(editor, request.chart)
                if not request.overwrite:
                    check_undoes_nothing(editor)
                editor.stored.case_file_digest, editor.stored.edited_by = definition, ""
                editor.summary = ["loaded the chart from its case file"]
                if before.chart.revision and says_the_same(editor):
                    after = await charts.relink(visit.tx, before, editor.stored)
                else:
                    after = await self._save(visit, editor, None)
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
            if len(UnknownFieldSet(request)):
                raise invalid("", "the reviewer, time and revision come from the server alone")
            snapshot = await self.store.chart(visit, request.chart_id)
            receipt = _receipt(visit, request)
            if not await events.was_applied(visit.tx, receipt):
                check_etag(request.etag, snapshot.etag, "the chart or a source it cites")
                review = sign_off(
                    snapshot, visit.caller, acknowledge_authority=request.acknowledge_authority
                )
                await charts.add_review(visit.tx, snapshot.key, review)
                event = Event(
                    kind=event_pb2.EVENT_KIND_CHART_REVIEWED, summary="reviewed the chart"
                )
                await self.store.record_on(visit.tx, snapshot, event, visit.caller, receipt)
                snapshot = replace(snapshot, review=review)
        return pb.ReviewChartResponse(chart=present(snapshot))

    async def OfferAnchors(
        self, request: pb.OfferAnchorsRequest, context: Context
    ) -> pb.OfferAnchorsResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            snapshot = await self.store.chart(visit, request.chart_id)
            offers = await Quoter(self.store, visit).offers(snapshot)
        return pb.OfferAnchorsResponse(offers=offers, etag=snapshot.etag)

    def _editor(self, visit: Visit, snapshot: Snapshot) -> Editor:
        cite = Quoter(self.store, visit).cite
        return Editor(snapshot, visit.caller, cite, self.store.limits)

    async def _create(self, visit: Visit, draft: pb.ChartDraft) -> Snapshot:
        chart = pb.Chart(
            id=checked_chart_id("chart.id", draft.id), case_id=visit.case.id, kind=kind_of(draft)
        )
        require_kind(visit.caller, chart.kind)
        namesake = await charts.latest(visit.tx, visit.caller, visit.case.id, chart.id)
        if namesake is not None and not namesake["deleted"]:
            raise ProofchartError(Reason.ALREADY_EXISTS, f"{chart.id} is taken", "chart.id")
        key = await charts.create(visit.tx, chart)
        return Snapshot(key, self.store.epoch, visit.case, StoredChart(chart=chart))

    async def _to_sync(self, visit: Visit, request: pb.SyncChartRequest) -> Snapshot:
        require_kind(visit.caller, kind_of(request.chart))
        row = await charts.latest(visit.tx, visit.caller, visit.case.id, request.chart.id)
        if row is not None and not row["deleted"]:
            return await self.store.chart(visit, request.chart.id)
        if row is not None and not request.overwrite:
            raise ProofchartError(
                Reason.CONFLICT, f"chart {row['id']} was deleted; overwrite to create it again"
            )
        return await self._create(visit, request.chart)

    async def _save(self, visit: Visit, editor: Editor, receipt: Receipt | None) -> Snapshot:
        """Store the editor's work as the next revision, unless it changes nothing."""
        before = editor.before
        if (revision := next_revision(editor)) is None:
            return before
        after = await charts.save(visit.tx, before, revision)
        steps, more = editor.summary[:MAX_STEPS_SUMMARIZED], editor.summary[MAX_STEPS_SUMMARIZED:]
        event = Event(
            kind=event_pb2.EVENT_KIND_CHART_SAVED,
            summary=", ".join(steps) + (f", and {len(more)} more" if more else ""),
            claim_ids=[*(claim.id for claim in revision.changed), *revision.removed],
        )
        await self.store.record_on(visit.tx, after, event, visit.caller, receipt)
        return after


def _receipt(visit: Visit, request: Retryable) -> Receipt | None:
    if not request.request_id:
        return None
    key = f"{visit.caller.id} {checked_name('request_id', request.request_id)}"
    return Receipt(key, digest(request.DESCRIPTOR.name, request))
