"""Reads one file into the batches of passages, and the summary, that answer `Extract`."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from proofchart.extraction.document import Findings, Line
from proofchart.extraction.formats import ZIP, format_in
from proofchart.extraction.passages import passages_of
from proofchart.settings.limits import Limits
from proofchart.text.sketches import Sketcher
from proofchart.v1.extraction_pb2 import DocumentSummary, ExtractResponse

BATCH_BYTES = 128 * 1024
_LONGEST_TITLE = 300
_MOST_SKETCHES = 200
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
_ASCII_SYMBOLS = bytes(code for code in range(128) if not chr(code).isalnum())


def read_file(name: str, path: Path, limits: Limits) -> Iterator[ExtractResponse]:
    file_format, findings = format_in(name, path), Findings()
    digest, length = hashlib.sha256(), 0
    batch, batch_bytes = ExtractResponse(), 0
    sketches: defaultdict[int, Sketcher] = defaultdict(Sketcher)
    lines = file_format.reader()(path, findings, limits)
    for passage in passages_of(_sketching(lines, sketches)):
        if batch_bytes > BATCH_BYTES:
            yield batch
            batch, batch_bytes = ExtractResponse(), 0
        batch.passages.append(passage)
        batch_bytes += passage.ByteSize()
        length += len(passage.text)
        digest.update(_letters_and_digits(passage.text))
    if not length and not findings.unread_pages and file_format is not ZIP:
        findings.notices.append("The file holds no text.")
    batch.summary.CopyFrom(
        DocumentSummary(
            name=name,
            format=file_format.name,
            title=" ".join(findings.title.split())[:_LONGEST_TITLE],
            page_count=findings.page_count,
            length=length,
            unread_pages=findings.unread_pages,
            ocr_pages=findings.ocr_pages,
            notices=findings.notices,
            text_sha256=digest.hexdigest(),
        )
    )
    batch.sketches.extend(sketches[each].finish() for each in range(max(sketches, default=0) + 1))
    yield batch


def _sketching(lines: Iterator[Line], sketches: defaultdict[int, Sketcher]) -> Iterator[Line]:
    for line in lines:
        if not line.is_header and line.place.quoted_message < _MOST_SKETCHES:
            sketches[line.place.quoted_message].add(line.text)
        yield line


def _letters_and_digits(text: str) -> bytes:
    # Deleting spaces and ASCII punctuation as bytes leaves the slower pattern little to do.
    kept = text.lower().encode().translate(None, _ASCII_SYMBOLS)
    return kept if kept.isascii() else _NOT_LETTER_OR_DIGIT.sub("", kept.decode()).encode()
