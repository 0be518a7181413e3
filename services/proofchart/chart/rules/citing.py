"""Turns an author's selection into evidence that holds the source's own words."""

from collections.abc import Iterable, Mapping, Sequence

from proofchart.chart.rules.digests import digest
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.settings.limits import Limits
from proofchart.text.document import Document
from proofchart.text.excerpts import check_span
from proofchart.text.quotes import Record
from proofchart.v1.claim_pb2 import ClaimQuotation, Evidence, Likeness, Selection
from proofchart.v1.quote_pb2 import (
    QUOTE_VERDICT_NEEDS_REVIEW,
    QUOTE_VERDICT_UNCHECKED,
    Match,
    QuoteCheck,
)
from proofchart.v1.source_pb2 import Source
from proofchart.v1.text_pb2 import Mark, Passage

ONLY_A_SUMMARY = "only a summary was imported; import the text that was retrieved"


def check_selection(selection: Selection, source: Source, limits: Limits) -> None:
    """Refuse what can be refused without reading the source's text."""
    by_quote, by_span = bool(selection.quote.strip()), bool(selection.start or selection.end)
    if by_quote + by_span + bool(selection.passage) != 1:
        raise invalid("quote", "give one of: a quote, a start and end, or a passage")
    if source.removed:
        raise ProofchartError(Reason.NOT_FOUND, f"{source.name} was removed", "source")
    if not by_quote and not selection.source_version:
        raise invalid("source_version", "is required with a span or a passage")
    if selection.source_version not in (0, source.version):
        raise ProofchartError(
            Reason.CONFLICT,
            f"{source.name} is now at version {source.version}; select from that one",
            "source_version",
        )
    if by_span and not 0 <= selection.start < selection.end <= source.document.length:
        raise invalid(
            "end",
            f"{selection.start}-{selection.end} is not a span of {source.name}, whose text runs"
            f" from 0 to {source.document.length}",
        )
    check_length(len(selection.quote) or selection.end - selection.start, limits)


def check_length(characters: int, limits: Limits) -> None:
    limits.check("max_quote_characters", characters, "characters in a quote", "quote")


def locate(selection: Selection, source: Source, record: Record) -> Match:
    """Find a typed quote. Words that may mislead are taken only as they stand in the source."""
    check = record.check(selection.quote, pin=selection.pin or None)
    if check.passes or (check.verdict == QUOTE_VERDICT_NEEDS_REVIEW and check.matches[0].verbatim):
        return check.matches[0]
    raise ProofchartError(
        Reason.QUOTE_NOT_VERIFIED,
        f"the quote does not verify against {source.name}: {check.explanation}",
        "quote",
    )


def check_quotation(quotation: ClaimQuotation, records: Mapping[str, Record]) -> None:
    """Record the best that any of the records, by the id of its evidence, makes of a quotation."""
    checks = {evidence_id: record.check(quotation.text) for evidence_id, record in records.items()}
    # The verdicts are numbered from best to worst.
    best = min(checks, key=lambda evidence_id: checks[evidence_id].verdict, default="")
    check = checks.get(best) or QuoteCheck(
        verdict=QUOTE_VERDICT_UNCHECKED,
        explanation="its claim has no approved source to find it in",
    )
    quotation.verdict, quotation.explanation = check.verdict, check.explanation
    quotation.evidence_id = best if check.passes else ""


def evidence_at(
    source: Source, sketches: Sequence[bytes], nearby: Sequence[Passage], start: int, end: int
) -> Evidence:
    """Cite a span, given the passages that hold it and their neighbours."""
    document = Document(source.details.title or source.name, nearby)
    excerpt = check_span(document, start, end)
    match = document.cite(excerpt.start, excerpt.end)
    held_in = "".join(
        passage.text
        for passage in nearby
        if passage.start < match.end and match.start < passage.start + len(passage.text)
    )
    return Evidence(
        source=source.name,
        source_id=source.id,
        source_version=source.version,
        source_title=source.details.title or source.document.title,
        source_details=source.details,
        likeness=likeness_of(source, sketches, document.marks(match.start, match.end)),
        highlights=match.highlights,
        quote=match.quote,
        start=match.start,
        end=match.end,
        passage=match.passage,
        page=match.page,
        pin=match.pin,
        citation=match.citation,
        speaker=match.speaker,
        question=match.question,
        ocr=match.ocr,
        cautions=[*excerpt.cautions, *[ONLY_A_SUMMARY] * source.details.summary_only],
        fingerprint=digest(
            *(source.id, source.name, source.version, source.sha256, source.details),
            *(held_in, match.page, match.start, match.end),
        ),
    )


def likeness_of(source: Source, sketches: Sequence[bytes], marks: Iterable[Mark]) -> Likeness:
    """Words that reach into a mail's quoted history belong to the message that is quoted."""
    message = next((mark.quoted_message for mark in marks if mark.quoted_message), 0)
    return Likeness(
        text_sha256=source.document.text_sha256,
        sketch=sketches[message] if message < len(sketches) else b"",
        quoted=bool(message),
    )
