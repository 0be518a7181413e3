"""Records, once, that a review went stale. Reads never depend on it."""

from proofchart.chart.rules.presenting import present_review
from proofchart.chart.storage import charts
from proofchart.chart.store import Store
from proofchart.v1.event_pb2 import EVENT_KIND_REVIEW_STALE, Event
from proofchart.v1.store_pb2 import Scope


async def announce_stale_reviews(store: Store, scope: Scope) -> None:
    token = ""
    while True:
        async with store.database.reading() as tx:
            rows, token = await charts.scan(tx, scope, token, unannounced=True)
            outlines = await charts.outlines(tx, store.epoch, rows)
        if stale := [each.key for each in outlines if each.review_is_stale]:
            await _announce(store, stale)
        if not token:
            return


async def _announce(store: Store, keys: list[int]) -> None:
    """Look again as the writer, since another worker may have come first."""
    async with store.database.writing() as tx:
        rows = await charts.unannounced_among(tx, keys)
        outlines = await charts.outlines(tx, store.epoch, rows)
        for snapshot in await charts.with_claims(tx, [o for o in outlines if o.review_is_stale]):
            review = present_review(snapshot)
            await charts.mark_announced(tx, snapshot.key)
            event = Event(
                kind=EVENT_KIND_REVIEW_STALE,
                summary=f"the review by {review.reviewer} went stale",
                claim_ids=review.affected_claims,
            )
            await store.record_on(tx, snapshot, event)
