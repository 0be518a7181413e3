"""Creates, saves and signs off charts, each with its activity record."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from google.protobuf.unknown_fields import UnknownFieldSet

from proofchart.chart.quoting import Quoter
from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.editor import Editor
from proofchart.chart.rules.freshness import Snapshot, check_etag
from proofchart.chart.rules.naming import checked_chart_id, checked_name
from proofchart.chart.rules.permissions import require_kind
from proofchart.chart.rules.saving import next_revision
from proofchart.chart.storage import charts, events
from proofchart.chart.storage.events import Receipt
from proofchart.chart.store import Store, Visit
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1 import event_pb2
from proofchart.v1.article_pb2 import ApproveArticleRequest
from proofchart.v1.event_pb2 import Event
from proofchart.v1.store_pb2 import StoredChart, StoredReview

MAX_STEPS_SUMMARIZED = 12

SignOff = pb.ReviewChartRequest | ApproveArticleRequest
Retryable = pb.CreateChartRequest | pb.EditChartRequest | SignOff


@dataclass(frozen=True)
class Author:
    """One caller, writing in one transaction."""

    store: Store
    visit: Visit

    def editor(self, snapshot: Snapshot) -> Editor:
        cite = Quoter(self.store, self.visit).cite
        return Editor(snapshot, self.visit.caller, cite, self.store.limits)

    def receipt(self, request: Retryable) -> Receipt | None:
        if not request.request_id:
            return None
        key = f"{self.visit.caller.id} {checked_name('request_id', request.request_id)}"
        return Receipt(key, digest(request.DESCRIPTOR.name, request))

    async def create(self, chart_id: str, kind: pb.ChartKind.ValueType) -> Snapshot:
        """Return a chart that has no revision until it is saved."""
        visit = self.visit
        chart = pb.Chart(
            id=checked_chart_id("chart.id", chart_id), case_id=visit.case.id, kind=kind
        )
        require_kind(visit.caller, kind)
        namesake = await charts.latest(visit.tx, visit.caller, visit.case.id, chart.id)
        if namesake is not None and not namesake["deleted"]:
            raise ProofchartError(Reason.ALREADY_EXISTS, f"{chart.id} is taken", "chart.id")
        key = await charts.create(visit.tx, chart)
        return Snapshot(key, self.store.epoch, visit.case, StoredChart(chart=chart))

    async def save(self, editor: Editor, receipt: Receipt | None = None) -> Snapshot:
        """Store the editor's work as the next revision, unless it changes nothing."""
        visit = self.visit
        if (revision := next_revision(editor)) is None:
            return editor.before
        await Quoter(self.store, visit).check_quotations(revision.changed)
        after = await charts.save(visit.tx, editor.before, revision)
        steps, more = editor.summary[:MAX_STEPS_SUMMARIZED], editor.summary[MAX_STEPS_SUMMARIZED:]
        event = Event(
            kind=event_pb2.EVENT_KIND_CHART_SAVED,
            summary=", ".join(steps) + (f", and {len(more)} more" if more else ""),
            claim_ids=[*(claim.id for claim in revision.changed), *revision.removed],
        )
        await self.store.record_on(visit.tx, after, event, visit.caller, receipt)
        return after

    async def sign_off(
        self, request: SignOff, summary: str, judge: Callable[[Snapshot], StoredReview]
    ) -> Snapshot:
        """Check the request id, the etag and then the gate, and record the sign-off."""
        visit = self.visit
        if len(UnknownFieldSet(request)):
            raise invalid("", "the reviewer, time and revision come from the server alone")
        snapshot, receipt = await self.store.chart(visit, request.chart_id), self.receipt(request)
        if await events.was_applied(visit.tx, receipt):
            return snapshot
        check_etag(request.etag, snapshot.etag, "the chart or a source it cites")
        review = judge(snapshot)
        await charts.add_review(visit.tx, snapshot.key, review)
        event = Event(kind=event_pb2.EVENT_KIND_CHART_REVIEWED, summary=summary)
        await self.store.record_on(visit.tx, snapshot, event, visit.caller, receipt)
        return replace(snapshot, review=review)
