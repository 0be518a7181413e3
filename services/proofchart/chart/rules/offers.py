"""What became of a stale quote in its source's current version."""

from proofchart.text.anchors import reanchor
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.chart_pb2 import AnchorOffer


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
