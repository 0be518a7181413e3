"""What became of a stale quote in its source's current version."""

from proofchart.text.anchors import reanchor
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.chart_pb2 import AnchorOffer
from proofchart.v1.claim_pb2 import Evidence
from proofchart.v1.source_pb2 import Source


def complete_offer(offer: AnchorOffer, old: Document, new: Document, record: Record) -> None:
    """Add the new anchor if the words and their context survive, or else say what is there now."""
    evidence = offer.evidence
    was = evidence.start, evidence.end
    if span := was if old.text == new.text else reanchor(old, *was, new):
        offer.anchor.CopyFrom(new.cite(*span))
        offer.explanation = f"the words and their context survive, at {offer.anchor.pin}"
        return
    check = record.check(evidence.quote)
    if check.matches:
        offer.nearest.CopyFrom(check.matches[0])
    offer.explanation = (
        f"the words occur at {offer.nearest.pin}, but not in the same context; read it again"
        if check.passes or offer.nearest.verbatim
        else check.explanation
    )


def changed_details(evidence: Evidence, source: Source) -> str:
    """Name the details that accepting an anchor would take on, since they can raise a score."""
    then, now = (dict(each.ListFields()) for each in (evidence.source_details, source.details))
    changed = sorted(
        field.name.replace("_", " ") for field in then | now if then.get(field) != now.get(field)
    )
    return f"; the source's {' and '.join(changed)} changed too" if changed else ""
