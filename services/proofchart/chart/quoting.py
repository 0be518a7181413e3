"""Looks selections and stale quotes up in the stored text."""

import asyncio
from collections.abc import Iterable

from proofchart.chart.rules.citing import (
    check_length,
    check_quotation,
    check_selection,
    evidence_at,
    locate,
)
from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.offers import changed_details, complete_offer
from proofchart.chart.rules.versioning import HeldSource
from proofchart.chart.storage import contents, sources
from proofchart.chart.store import Store, Visit
from proofchart.errors import invalid
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.chart_pb2 import AnchorOffer
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_APPROVED, Claim, Evidence, Selection
from proofchart.v1.text_pb2 import STANCE_SUPPORTS


class Quoter:
    """Serves one visit, in which no source can change."""

    def __init__(self, store: Store, visit: Visit) -> None:
        self._store = store
        self._visit = visit
        self._found: dict[tuple[str, bool], HeldSource] = {}
        self._earlier: dict[int, Document] = {}

    async def cite(self, selection: Selection) -> Evidence:
        held = await self._source(selection.source, to_quote=bool(selection.quote.strip()))
        check_selection(selection, held.source, self._store.limits)
        start, end = await self._span(selection, held)
        nearby = await contents.around(self._visit.tx, held.content_id, start, end)
        sketches = await contents.sketches_of(self._visit.tx, held.content_id)
        evidence = evidence_at(held.source, sketches, nearby, start, end)
        check_length(len(evidence.quote), self._store.limits)
        return evidence

    async def offers(self, snapshot: Snapshot) -> list[AnchorOffer]:
        return [
            await self._offer(claim.id, item)
            for claim in snapshot.chart.claims
            for item in claim.evidence
            if snapshot.is_stale(item)
        ]

    async def check_quotations(self, claims: Iterable[Claim]) -> None:
        """Look for each quotation in the sources that are approved as its claim's support."""
        for claim in claims:
            records = await self._supporting_records(claim) if claim.quotations else {}
            for quotation in claim.quotations:
                await asyncio.to_thread(check_quotation, quotation, records)

    async def _supporting_records(self, claim: Claim) -> dict[str, Record]:
        records = {}
        for item in claim.evidence:
            if (item.stance, item.state) == (STANCE_SUPPORTS, EVIDENCE_STATE_APPROVED):
                held = await self._source(item.source_id)
                is_current = held.source.version == item.source_version
                if is_current and not held.source.details.summary_only:
                    records[item.id] = (await self._store.texts.of(self._visit.tx, [held])).record
        return records

    async def _span(self, selection: Selection, held: HeldSource) -> tuple[int, int]:
        if selection.quote.strip():
            text = await self._store.texts.of(self._visit.tx, [held])
            match = await asyncio.to_thread(locate, selection, held.source, text.record)
            return match.start, match.end
        if not selection.passage:
            return selection.start, selection.end
        passage = await contents.numbered(self._visit.tx, held.content_id, selection.passage)
        if passage is None:
            raise invalid("passage", f"{held.source.name} has no passage {selection.passage}")
        return passage.start, passage.start + len(passage.text)

    async def _offer(self, claim_id: str, evidence: Evidence) -> AnchorOffer:
        tx, held = self._visit.tx, await self._source(evidence.source_id)
        offer = AnchorOffer(
            claim_id=claim_id, evidence=evidence, source_version=held.source.version
        )
        offer.evidence.stale = True
        offer.evidence.ClearField("likeness")
        if held.source.removed:
            offer.explanation = f"{held.source.name} was removed"
            return offer
        old = await self._text_when_cited(held, evidence)
        new = await self._store.texts.of(tx, [held])
        await asyncio.to_thread(complete_offer, offer, old, new.documents[0], new.record)
        offer.explanation += changed_details(evidence, held.source)
        return offer

    async def _text_when_cited(self, held: HeldSource, evidence: Evidence) -> Document:
        """Read all of it: a lookalike that was there all along may be pages away."""
        tx = self._visit.tx
        then = await sources.content_of(tx, held.source, evidence.source_version)
        if then not in self._earlier:
            passages = await contents.whole(tx, then)
            self._earlier[then] = await asyncio.to_thread(Document, evidence.source, passages)
        return self._earlier[then]

    async def _source(self, reference: str, *, to_quote: bool = False) -> HeldSource:
        if (reference, to_quote) not in self._found:
            visit = self._visit
            self._found[reference, to_quote] = await sources.find(
                visit.tx, visit.caller, visit.case.id, reference, to_quote=to_quote
            )
        return self._found[reference, to_quote]
