"""Hands out the text that suggestions for a chart may come from."""

from collections.abc import AsyncIterator

from proofchart.chart.rules.permissions import require_edit
from proofchart.chart.storage import contents, sources
from proofchart.chart.store import Store
from proofchart.rpc.interceptor import Context
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.source_pb2 import ListPassagesRequest
from proofchart.v1.store_pb2 import ReadRecordRequest, ReadRecordResponse

PASSAGES_A_MESSAGE = 1_000


async def read_record(
    store: Store, request: ReadRecordRequest, context: Context
) -> AsyncIterator[ReadRecordResponse]:
    """A suggestion from a restricted source would close the chart to others, so there is none."""
    async with store.viewing(context, request.case_id) as visit:
        require_edit(visit.case)
        cited = (await store.chart(visit, request.chart_id)).sources
        record = [
            held
            for held in await sources.current(visit.tx, visit.caller, visit.case.id)
            if held.source.id in cited or not held.source.restricted_to
        ]
    characters = sum(held.source.document.length for held in record)
    store.limits.check("max_record_characters", characters, "characters of text")
    for held in record:
        source, page = held.source, ListPassagesRequest(page_size=PASSAGES_A_MESSAGE)
        while True:
            async with store.database.reading() as tx:
                found, page.page_token = await contents.list_passages(tx, held.content_id, 0, page)
            yield ReadRecordResponse(
                source=InlineSource(name=source.name, passages=found),
                source_id=source.id,
                source_version=source.version,
            )
            if not page.page_token:
                break
