"""Supplies the moot court with uncited passages, and keeps what it made of them."""

from proofchart.chart.rules.citing import likeness_of
from proofchart.chart.rules.editor import claim_in
from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.independence import origin_among
from proofchart.chart.rules.presenting import work_out
from proofchart.chart.rules.query import query_about
from proofchart.chart.rules.versioning import with_types
from proofchart.chart.storage import charts, contents, search, sources
from proofchart.chart.storage.search import Hit
from proofchart.chart.store import Store, Visit
from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.deliberation_pb2 import Lead
from proofchart.v1.event_pb2 import EVENT_KIND_CHART_ASSESSED, Event
from proofchart.v1.store_pb2 import PrepareHearingResponse, PutHearingRequest

MAX_SEARCHES, LEADS_A_SEARCH, MAX_LEADS = 6, 12, 40


async def prepare(visit: Visit, snapshot: Snapshot, claim_id: str) -> PrepareHearingResponse:
    claim = claim_in(snapshot.chart, claim_id)
    response = PrepareHearingResponse(
        claim=claim, basis=snapshot.basis_of(claim), access=visit.case.access
    )
    work_out(response.claim, snapshot)
    hits = await _search(visit, response.claim)
    tx, held, sketches = visit.tx, {}, {}
    for source_id in {hit.source_id for hit in hits}:
        held[source_id] = await sources.find(tx, visit.caller, visit.case.id, source_id)
        sketches[source_id] = await contents.sketches_of(tx, held[source_id].content_id)
    with_types([each.source for each in held.values()], visit.case.policy)
    for hit in hits:
        source, match = held[hit.source_id].source, hit.cited()
        likeness = likeness_of(source, sketches[source.id], hit.passage.marks)
        response.leads.append(
            Lead(
                source=source.name,
                source_id=source.id,
                source_version=source.version,
                source_type=source.type,
                origin=origin_among(claim, likeness),
                start=match.start,
                text=match.quote,
                pin=match.pin,
                speaker=match.speaker,
                question=match.question,
            )
        )
    return response


async def keep(store: Store, visit: Visit, snapshot: Snapshot, request: PutHearingRequest) -> bool:
    """Store a hearing unless its claim has changed, or gone, while it was held."""
    claim = next((each for each in snapshot.chart.claims if each.id == request.claim_id), None)
    result = None if claim is None else snapshot.result_of(claim)
    if result is None or result.basis != request.basis:
        return False
    if result.hearing != request.hearing:
        result.hearing.CopyFrom(request.hearing)
        await charts.save_results(visit.tx, snapshot.key, [result])
        event = Event(
            kind=EVENT_KIND_CHART_ASSESSED,
            summary=f"had {result.claim_id} argued",
            claim_ids=[result.claim_id],
        )
        await store.record_on(visit.tx, snapshot, event, visit.caller)
    return True


async def _search(visit: Visit, claim: Claim) -> list[Hit]:
    """Search for the claim, and for each thing that it is known to lack."""
    topics = [
        claim.text,
        *(item.quote for item in claim.evidence if item.stale),
        *(gap.text for gap in claim.gaps),
        *(filing.critique.remedy or filing.critique.content for filing in claim.filings),
    ]
    found: dict[tuple[str, int], Hit] = {}
    for query in list(filter(None, map(query_about, topics)))[:MAX_SEARCHES]:
        hits, _ = await search.search(visit.tx, visit.caller, visit.case.id, query, LEADS_A_SEARCH)
        found |= {
            (hit.source_id, hit.passage.number): hit for hit in hits if not _cites(claim, hit)
        }
    return list(found.values())[:MAX_LEADS]


def _cites(claim: Claim, hit: Hit) -> bool:
    start, end = hit.passage.start, hit.passage.start + len(hit.passage.text)
    return any(
        (item.source_id, item.source_version) == (hit.source_id, hit.version)
        and item.start < end
        and start < item.end
        for item in claim.evidence
    )
