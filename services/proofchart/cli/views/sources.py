"""A case's sources, their versions and their text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.filesize import decimal
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted, printable
from proofchart.cli.uploading import Uploaded
from proofchart.cli.views import account
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    QUIET,
    Row,
    joined,
    labelled,
    say,
    say_table,
    text,
    when,
    write,
)
from proofchart.v1.source_pb2 import (
    UPLOAD_OUTCOME_CHANGED,
    UPLOAD_OUTCOME_REMOVED,
    Source,
    UploadOutcome,
)
from proofchart.v1.text_pb2 import Passage

GOES_STALE = "Any evidence or review that cites it is now stale."


def loaded(case: str, uploaded: Uploaded, unlisted: Sequence[Source]) -> None:
    outcomes = Counter(words(UploadOutcome, upload.outcome) for upload in uploaded.uploads)
    outcomes["removed"] += len(unlisted)
    tally = ", ".join(f"{number:,} {outcome}" for outcome, number in outcomes.items() if number)
    rows: list[Row] = [("Case", case), ("Sources", tally or "none were read")]
    for upload in uploaded.uploads:
        source = upload.source
        if upload.outcome == UPLOAD_OUTCOME_CHANGED:
            rows.append((text("Changed", CAUTION), f"{source.name}, now version {source.version}"))
        elif upload.outcome == UPLOAD_OUTCOME_REMOVED:
            rows.append((text("Removed", CAUTION), f"{source.name}, no longer enclosed"))
    rows += [(text("Removed", CAUTION), f"{source.name}, no longer listed") for source in unlisted]
    say(labelled([*rows, *account.rows(uploaded.account)]))


def listing(sources: Sequence[Source]) -> None:
    rows = [
        (
            source.name,
            source.type.replace("_", " "),
            str(source.version),
            str(source.document.page_count or ""),
            decimal(source.size),
            joined(_flags(source), ", "),
        )
        for source in sources
    ]
    headings = ["Source", "Type", "Version>", "Pages>", "Size>", "Notes"]
    say_table(headings, rows, empty="This case has no sources yet.")


def details(source: Source) -> None:
    stated, document = source.details, source.document
    pages = counted(document.page_count, "page") if document.page_count else ""
    saved = f"{when(source.update_time)} by {source.updated_by}"
    rows: list[Row] = [
        ("Source", joined([source.name, *_flags(source)])),
        ("Id", source.id),
        ("Title", stated.title or document.title),
        ("Type", f"{source.type.replace('_', ' ')} ({'stated' if stated.type else 'inferred'})"),
        ("Version", joined([str(source.version), saved, source.case_file])),
        ("File", joined([document.format, pages, decimal(source.size)])),
        ("SHA-256", source.sha256),
        ("Summary", stated.summary),
        ("URL", stated.url),
        ("Quality", f"{stated.quality_score:g}" if stated.HasField("quality_score") else ""),
        ("Retrieved", when(stated.retrieve_time) if stated.HasField("retrieve_time") else ""),
        ("Manifest", stated.manifest_reference),
        ("Open to", ", ".join(source.restricted_to)),
    ]
    say(labelled(rows + [("Notice", text(line, CAUTION)) for line in _notices(source)]))


def history(versions: Sequence[Source]) -> None:
    rows = [
        (
            str(version.version),
            when(version.update_time),
            version.updated_by,
            version.type.replace("_", " "),
            text("removed", ALARM) if version.removed else version.sha256[:12],
            decimal(version.size),
        )
        for version in versions
    ]
    headings = ["Version>", "Saved", "By", "Type", "SHA-256", "Size>"]
    say_table(headings, rows, empty="It has no versions.")


def full_text(passages: Sequence[Passage], *, numbered: bool) -> None:
    if not numbered:
        write(printable("".join(passage.text for passage in passages)).rstrip())
        return
    for passage in passages:
        words = passage.text.rstrip()
        page = f", page {passage.marks[0].page}" if passage.marks and passage.marks[0].page else ""
        span = f"span {passage.start}-{passage.start + len(words)}"
        write(f"[passage {passage.number}, {span}{page}]\n{printable(words)}\n")


def revised(before: Source, after: Source) -> None:
    if after.version == before.version:
        say(f"Nothing changed: {after.name} is still at version {after.version}.")
    elif after.removed:
        say(f"Removed {after.name}.", text(GOES_STALE, CAUTION))
    else:
        say(f"Saved {after.name} as version {after.version}.", text(GOES_STALE, CAUTION))


def restricted(source: Source) -> None:
    if source.restricted_to:
        members = ", ".join(source.restricted_to)
        say(f"{source.name}, and every chart that cites it, is open only to {members}.")
    else:
        say(f"{source.name} is open to everyone with a grant.")


def _flags(source: Source) -> Iterator[Text]:
    if source.removed:
        yield text("removed", ALARM)
    if source.restricted_to:
        yield text("restricted", QUIET)
    if source.document.unread_pages:
        yield text(counted(len(source.document.unread_pages), "unread page"), CAUTION)
    if source.document.unread_files:
        yield text(counted(len(source.document.unread_files), "unread file"), CAUTION)
    if source.document.ocr_pages:
        yield text(f"{counted(len(source.document.ocr_pages), 'page')} by OCR", CAUTION)


def _notices(source: Source) -> Iterator[str]:
    if lacking := account.unread_in(source.document):
        yield lacking
    if source.document.ocr_pages:
        yield f"Read by OCR: {account.page_list(source.document.ocr_pages)}"
    yield from source.document.notices
