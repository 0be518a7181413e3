"""Takes in many files at once, and keeps the account. One that fails never stops the rest."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from proofchart.cli.failures import file_problem, note
from proofchart.cli.files.listing import Listed, Listing
from proofchart.cli.printable import counted, one_line, printable
from proofchart.cli.progress import Advance, progress
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.extraction_pb2 import DocumentSummary, Omission

Result = TypeVar("Result")

# For each core, one file is being read while another is on its way there or into the store.
AT_A_TIME = min(2 * (os.cpu_count() or 1) + 2, 64)
# How much of a file's stretch of the bar is for sending it. The rest is for reading it.
SENDING_SHARE = 0.25
ARCHIVE = "zip"


@dataclass
class Account:
    documents: list[DocumentSummary] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)

    @property
    def read(self) -> list[DocumentSummary]:
        """An archive has no text of its own."""
        return [document for document in self.documents if document.format != ARCHIVE]

    @property
    def refused(self) -> list[Omission]:
        return [omission for omission in self.omissions if not omission.skipped]

    @property
    def complete(self) -> bool:
        return not self.refused and not any(document.unread_pages for document in self.documents)


class FileProgress:
    """Moves one file's stretch of the bar."""

    def __init__(self, file: Listed, advance: Advance) -> None:
        self._name = file.name
        self._advance = advance
        self._left = float(file.size + 1)

    def sent(self, size: int) -> None:
        self._left -= size * SENDING_SHARE
        self._advance(size * SENDING_SHARE, self._name)

    def reached(self, page: int) -> None:
        self._advance(0, f"{self._name}, page {page:,}")

    def finish(self) -> None:
        self._advance(self._left)


async def take_in(
    files: Sequence[Listed], take: Callable[[Listed, FileProgress], Awaitable[Result]]
) -> list[Result | ProofchartError]:
    """Return what became of each file, in order. The largest start first, so as not to end last."""
    results: dict[int, Result | ProofchartError] = {}
    waiting = sorted(range(len(files)), key=lambda index: files[index].size)

    async def work(advance: Advance) -> None:
        while waiting:
            index = waiting.pop()
            file, moving = files[index], FileProgress(files[index], advance)
            try:
                _check(file)
                results[index] = await take(file, moving)
            except OSError as error:
                results[index] = file_problem("", error)
            except ProofchartError as error:
                if error.reason is Reason.UNAUTHENTICATED:
                    raise
                cause = error.message.removeprefix(f"{file.name}: ")
                results[index] = ProofchartError(error.reason, cause, error.field)
            moving.finish()

    total = sum(file.size + 1 for file in files)
    with progress(f"Reading {counted(len(files), 'file')}", total) as advance:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(AT_A_TIME, len(files))):
                group.create_task(work(advance))
    return [results[index] for index in range(len(files))]


def refusal(name: str, error: ProofchartError) -> Omission:
    return Omission(name=printable(name), cause=printable(error.message))


def left_out_of(listing: Listing) -> list[Omission]:
    return [*listing.skipped, *(refusal(each.field, each) for each in listing.unreadable_folders)]


def note_refused(omissions: Sequence[Omission]) -> None:
    for omission in omissions:
        note(one_line(f"Error: {omission.name}: {omission.cause}"))


def note_unread_pages(documents: Sequence[DocumentSummary]) -> None:
    for document in documents:
        if unread := len(document.unread_pages):
            told = [f"{counted(unread, 'page')} could not be read.", *document.notices]
            note(one_line(f"Warning: {document.name}: {' '.join(told)}"))


def _check(file: Listed) -> None:
    if not file.path.is_file():
        raise invalid("", "is a broken link, or not an ordinary file")
    if printable(file.name) != file.name:
        raise invalid("", "its name has characters that are not text; rename it")
