"""Research as it was stored, and what it lacks."""

from collections.abc import Callable, Sequence

from proofchart.cli.enums import words
from proofchart.cli.views.sources import GOES_STALE
from proofchart.cli.views.terminal import ALARM, CAUTION, labelled, say, suggest, table, text
from proofchart.v1.source_pb2 import UPLOAD_OUTCOME_CHANGED, Source, Upload, UploadOutcome


def stored(uploads: Sequence[Upload]) -> None:
    rows = [
        (
            _title(upload.source),
            upload.source.type.replace("_", " "),
            _quality(upload.source),
            words(UploadOutcome, upload.outcome),
        )
        for upload in uploads
    ]
    say(table(["Research", "Type", "Quality>", "Outcome"], rows), "")
    lacks = "lacks the text that was retrieved, so it verifies nothing. Give it `text` or `file`."
    warnings = [
        (text("UNVERIFIED", ALARM), f"“{_title(upload.source)}” {lacks}")
        for upload in uploads
        if upload.source.details.summary_only
    ] + [
        (text("Changed", CAUTION), f"“{_title(upload.source)}”. {GOES_STALE}")
        for upload in uploads
        if upload.outcome == UPLOAD_OUTCOME_CHANGED
    ]
    if warnings:
        say(labelled(warnings), "")


def alone(uploads: Sequence[Upload], command: Callable[..., str]) -> None:
    stored(uploads)
    suggest("Next:", [("Find an article's evidence in it", command("suggest", "ID"))])


def _title(source: Source) -> str:
    return source.details.title or source.details.url or source.name


def _quality(source: Source) -> str:
    details = source.details
    return f"{details.quality_score:g}" if details.HasField("quality_score") else ""
