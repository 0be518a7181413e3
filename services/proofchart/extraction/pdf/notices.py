"""Tells a reader which pages of a PDF were not simply read from their text."""

from collections.abc import Iterator
from itertools import groupby

from proofchart.extraction.document import Findings
from proofchart.extraction.pdf.ocr import Ocr

_MOST_RANGES_NAMED = 20


def notices_of(
    findings: Findings, ocr: Ocr, *, hiding: list[int], undecoded: list[int]
) -> Iterator[str]:
    if findings.ocr_pages:
        yield (
            f"{_named(findings.ocr_pages).capitalize()}: read by OCR, which can misread. "
            "Check quotes against the page."
        )
    if findings.unread_pages:
        yield f"{_named(findings.unread_pages).capitalize()}: no usable text. {_remedy(ocr)}"
    if hiding:
        yield f"Text that a reader cannot see was left out of {_named(hiding)}."
    if undecoded:
        yield f"Characters that their font does not name are written \ufffd on {_named(undecoded)}."


def _remedy(ocr: Ocr) -> str:
    if not ocr.program:
        return (
            "To read scans, install tesseract (`apt install tesseract-ocr` or "
            "`brew install tesseract`) and add the file again."
        )
    if ocr.is_out_of_time:
        return "OCR ran out of time. Split the file, or raise PROOFCHART_MAX_EXTRACTION_SECONDS."
    return "OCR failed, or found no words that it was sure of."


def _named(pages: list[int]) -> str:
    runs = [list(run) for _, run in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0][1]}" if len(run) == 1 else f"{run[0][1]}–{run[-1][1]}" for run in runs]
    more = " and others" if len(ranges) > _MOST_RANGES_NAMED else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(ranges[:_MOST_RANGES_NAMED])}{more}"
