"""Answers a search: the best candidates, then the passages that a chart already cites."""

from proofchart.chart.rules.query import parse_query
from proofchart.chart.storage import contents, search, sources
from proofchart.chart.storage.search import Hit
from proofchart.chart.store import Store, Visit
from proofchart.errors import check_range
from proofchart.v1.source_pb2 import FoundPassage, SearchPassagesRequest, SearchPassagesResponse

MAX_CANDIDATES = 100
MAX_PREVIEW_CHARACTERS = 4_000

Place = tuple[str, int]


async def find_passages(
    store: Store, visit: Visit, request: SearchPassagesRequest
) -> SearchPassagesResponse:
    store.limits.check(
        "max_query_characters", len(request.text), "characters to search for", "text"
    )
    check_range("limit", request.limit, 0, MAX_CANDIDATES)
    cited = await _cited(store, visit, request.chart_id) if request.chart_id else {}
    hits, partly_read = await search.search(
        visit.tx,
        visit.caller,
        visit.case.id,
        parse_query(request.text),
        request.limit or MAX_CANDIDATES,
    )
    by_place = {(hit.source_id, hit.passage.number): hit for hit in hits} | cited
    return SearchPassagesResponse(
        passages=[_shown(hit, cited=place in cited) for place, hit in by_place.items()],
        partly_read_sources=partly_read,
    )


async def _cited(store: Store, visit: Visit, chart_id: str) -> dict[Place, Hit]:
    tx, cited = visit.tx, {}
    snapshot = await store.chart(visit, chart_id)
    held = {
        id_: await sources.find(tx, visit.caller, visit.case.id, id_) for id_ in snapshot.sources
    }
    for claim in snapshot.chart.claims:
        for item in claim.evidence:
            if snapshot.is_stale(item):
                continue
            content_id = held[item.source_id].content_id
            for passage in await contents.around(tx, content_id, item.start, item.end):
                if item.passage <= passage.number and passage.start < item.end:
                    hit = Hit(item.source_id, item.source, item.source_version, passage)
                    cited[item.source_id, passage.number] = hit
    return cited


def _shown(hit: Hit, *, cited: bool) -> FoundPassage:
    match = hit.cited()
    return FoundPassage(
        source=hit.source,
        source_id=hit.source_id,
        source_version=hit.version,
        number=hit.passage.number,
        start=match.start,
        end=match.end,
        preview=match.quote[:MAX_PREVIEW_CHARACTERS],
        page=match.page,
        pin=match.pin,
        cited=cited,
    )
