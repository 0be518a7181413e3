"""What every reader gives: located lines, and findings about the file as a whole."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.signs import Signs


class Place(NamedTuple):
    """The fields of a `Mark` that a reader knows."""

    page: int = 0
    printed_page: str = ""
    bates: str = ""
    margin_line: int = 0
    line: int = 0
    clause: str = ""
    footnote: str = ""
    speaker: str = ""
    question: bool = False
    ocr: bool = False
    sheet: str = ""
    row: int = 0
    quoted_message: int = 0
    # Left, top, right and bottom, as in a `Box`.
    box: tuple[int, int, int, int] | None = None


class Opens(IntEnum):
    """What a line begins. A passage that is not a paragraph follows a single line break."""

    NOTHING = 0
    PASSAGE = 1
    PARAGRAPH = 2


class Line(NamedTuple):
    """A line of the text that a reader would quote. It is never blank."""

    text: str
    place: Place
    opens: Opens
    # A mail's From, To or Subject, which says nothing of whether two messages are the same.
    is_header: bool = False


@dataclass
class Findings:
    """Filled in by a reader as it goes, and complete once its last line is taken."""

    title: str = ""
    page_count: int = 0
    unread_pages: list[int] = field(default_factory=list)
    ocr_pages: list[int] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    signs: Signs = field(default_factory=Signs)


def unreadable(cause: str) -> ProofchartError:
    return ProofchartError(Reason.UNREADABLE_FILE, cause)
