"""What was read from a batch of files, and what was not."""

from collections.abc import Iterator, Sequence

from proofchart.cli.intake import Account
from proofchart.cli.printable import counted, one_line, printable
from proofchart.cli.views.passages import pin_of
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    QUIET,
    Row,
    labelled,
    say,
    section,
    table,
    text,
    write,
)
from proofchart.client import ExtractedDocument
from proofchart.v1.extraction_pb2 import DocumentSummary

MOST_NAMED = 10
MOST_RANGES = 20


def reading(account: Account) -> None:
    listed = [
        (each.name, each.format, f"{each.page_count or ''}", f"{each.length:,}")
        for each in account.read
    ]
    if listed:
        say(table(["Source", "Format", "Pages>", "Characters>"], listed), "")
    say(labelled(rows(account)))


def rows(account: Account) -> Iterator[Row]:
    """The causes of refusals are left to standard error, which follows."""
    pages = sum(each.page_count - len(each.unread_pages) for each in account.read)
    read = counted(len(account.read), "document")
    yield "Read", f"{read}, {counted(pages, 'page')}" if pages else read
    if scanned := [each for each in account.read if each.ocr_pages]:
        by_ocr = counted(sum(len(each.ocr_pages) for each in scanned), "page")
        yield text("By OCR", CAUTION), f"{by_ocr} of {_some([each.name for each in scanned])}"
    for each in account.documents:
        if lacking := unread_in(each):
            yield text("Partly read", CAUTION), f"{each.name}: {lacking}"
    for each in account.documents:
        yield from ((text("Notice", CAUTION), f"{each.name}: {line}") for line in each.notices)
    if skipped := [omission.name for omission in account.omissions if omission.skipped]:
        yield text("Skipped", QUIET), f"{len(skipped):,} with nothing to read: {_some(skipped)}"
    if refused := [omission.name for omission in account.refused]:
        yield text("Refused", ALARM), f"{counted(len(refused), 'file')}: {_some(refused)}"


def unread_in(document: DocumentSummary) -> str:
    parts = [page_list(document.unread_pages)] if document.unread_pages else []
    if document.unread_files:
        parts.append(counted(len(document.unread_files), "enclosed file"))
    return f"{' and '.join(parts)} could not be read" if parts else ""


def page_list(pages: Sequence[int]) -> str:
    """Write [1, 2, 3, 7] as "pages 1–3, 7"."""
    runs: list[list[int]] = []
    for page in pages:
        if runs and runs[-1][1] + 1 == page:
            runs[-1][1] = page
        else:
            runs.append([page, page])
    ranges = [f"{first}–{last}" if last > first else str(first) for first, last in runs]
    more = f", … ({len(pages):,} in all)" if len(ranges) > MOST_RANGES else ""
    return f"page{'s' if len(pages) > 1 else ''} {', '.join(ranges[:MOST_RANGES])}{more}"


def full_text(document: ExtractedDocument) -> None:
    name = document.summary.name
    say(section(name))
    for passage in document.passages:
        speakers = dict.fromkeys(mark.speaker for mark in passage.marks)
        by_ocr = "read by OCR" if any(mark.ocr for mark in passage.marks) else ""
        label = " · ".join(filter(None, [pin_of(name, passage), *speakers, by_ocr]))
        write(f"[{one_line(label)}]\n{printable(passage.text.rstrip())}\n")


def _some(names: Sequence[str]) -> str:
    more = f", and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
