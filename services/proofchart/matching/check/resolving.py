"""Says which source each citation means, and whether that source has the place that it cites."""

from dataclasses import dataclass, replace

from proofchart.errors import ProofchartError
from proofchart.matching.check.catalog import Catalog
from proofchart.text.document import Document
from proofchart.text.pins import parse_pin
from proofchart.v1 import check_pb2 as pb
from proofchart.v1.check_pb2 import CitationStatus
from proofchart.v1.draft_pb2 import (
    CITATION_KIND_BATES,
    CITATION_KIND_CASE_LAW,
    CITATION_KIND_URL,
    DraftCitation,
)


@dataclass(frozen=True)
class Resolution:
    status: CitationStatus.ValueType
    sources: tuple[str, ...] = ()
    # Where a quotation must be. Empty if the citation gives no place that can be tested.
    pin: str = ""
    # What the citation says that the supplied source cannot confirm.
    unconfirmed: str = ""
    closest: str = ""

    @property
    def source(self) -> str | None:
        return self.sources[0] if len(self.sources) == 1 else None


class Resolver:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[tuple[int, str, str], Resolution] = {}

    def resolve(self, citation: DraftCitation) -> Resolution:
        key = citation.kind, citation.target, citation.pin
        if key not in self._known:
            self._known[key] = self._resolve(citation)
        return self._known[key]

    def _resolve(self, citation: DraftCitation) -> Resolution:
        sources = tuple(self._catalog.meant_by(citation))
        if len(sources) > 1:
            return Resolution(pb.CITATION_STATUS_AMBIGUOUS, sources)
        if sources:
            return self._pinned(citation, self._catalog.documents[sources[0]])
        if citation.kind == CITATION_KIND_CASE_LAW:
            return Resolution(pb.CITATION_STATUS_NOT_CHECKED)
        closest = self._catalog.closest(citation.target)
        return Resolution(pb.CITATION_STATUS_UNRESOLVED, closest=closest)

    def _pinned(self, citation: DraftCitation, document: Document) -> Resolution:
        resolved = Resolution(pb.CITATION_STATUS_RESOLVED, (document.name,))
        if citation.kind == CITATION_KIND_URL and not self._catalog.has_address(document.name):
            by_name = f"it was taken to be {document.name}, by its name alone"
            resolved = replace(resolved, unconfirmed=by_name)
        pin = citation.pin.strip()
        if document.name in self._catalog.stamped(citation.target):
            pin = pin or citation.target
        elif citation.kind == CITATION_KIND_BATES and pin.startswith(citation.target):
            # The file is named for its number, and bears no stamp.
            pin = ""
        if not pin:
            return resolved
        marks = [mark for passage in document.passages for mark in passage.marks]
        if citation.kind == CITATION_KIND_CASE_LAW and not any(m.printed_page for m in marks):
            return replace(
                resolved, unconfirmed=f"{document.name} has no page numbers to find {pin} by"
            )
        try:
            is_cited = parse_pin(pin)
        except ProofchartError:
            return replace(resolved, status=pb.CITATION_STATUS_NO_SUCH_PIN)
        if any(map(is_cited, marks)):
            return replace(resolved, pin=pin)
        return replace(resolved, status=pb.CITATION_STATUS_NO_SUCH_PIN, pin=pin)
