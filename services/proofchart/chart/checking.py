"""Checks a batch of quotes against a case's stored sources."""

from proofchart.chart.storage import sources
from proofchart.chart.store import Store, Visit
from proofchart.errors import ProofchartError, Reason, at, invalid
from proofchart.text.batches import Library
from proofchart.v1.source_pb2 import CheckQuotesRequest


async def library_for(store: Store, visit: Visit, request: CheckQuotesRequest) -> Library:
    """Return the record that the request names, less whatever is closed to the caller."""
    store.limits.check("max_quotes", len(request.quotes), "quotes", "quotes")
    tx, caller, case_id = visit.tx, visit.caller, visit.case.id
    record = [] if request.sources else await sources.current(tx, caller, case_id)
    for index, reference in enumerate(dict.fromkeys(request.sources)):
        with at(f"sources[{index}]"):
            held = await sources.find(tx, caller, case_id, reference, to_quote=True)
            if held.source.removed:
                raise ProofchartError(Reason.NOT_FOUND, f"{held.source.name} was removed")
        record += [held, *await sources.enclosed(tx, case_id, held.source.name, open_to=caller)]
    record = list(
        {held.source.id: held for held in record if not held.source.details.summary_only}.values()
    )
    if not record:
        raise invalid("sources", "the case has none to check the quotes against")
    characters = sum(held.source.document.length for held in record)
    store.limits.check("max_record_characters", characters, "characters of text", "sources")
    return await store.texts.of(tx, record)
