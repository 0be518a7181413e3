"""Passages that a search found, with the words that matched set off."""

import re

from rich.padding import Padding
from rich.text import Text

from proofchart.cli.printable import counted, one_line
from proofchart.cli.views.terminal import CAUTION, GOOD, QUIET, joined, say, text
from proofchart.v1.source_pb2 import FoundPassage, SearchPassagesResponse

EXCERPT_CHARACTERS = 360
LEAD_CHARACTERS = 80
SMALL_WORDS = frozenset(
    {"a", "an", "and", "at", "by", "in", "is", "of", "on", "or", "s", "the", "to"}
)
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|s|y)$")


def found(response: SearchPassagesResponse, query: str, most: int) -> None:
    wanted = _pattern(query)
    shown = [each for rank, each in enumerate(response.passages) if rank < most or each.cited]
    for passage in shown:
        say(_heading(passage), Padding(_excerpt(passage.preview, wanted), (0, 0, 1, 2)))
    if not shown:
        say("No passage matches.")
    elif len(shown) < len(response.passages):
        say(f"{len(shown)} of {counted(len(response.passages), 'passage')}; --limit shows more.")
    if partly := ", ".join(response.partly_read_sources):
        say(text(f"Not searched in full, since some pages could not be read: {partly}", CAUTION))


def _heading(passage: FoundPassage) -> Text:
    place = text(f"passage {passage.number}, span {passage.start}-{passage.end}", QUIET)
    cited = text("cited", GOOD) if passage.cited else ""
    return joined([text(passage.source, "bold"), passage.pin, place, cited])


def _pattern(query: str) -> re.Pattern[str]:
    """Match the query's words and their common inflections. It only guides the eye."""
    words = set(re.findall(r"\w+", query.lower()))
    stems = sorted(re.escape(_ENDING.sub("", word)) for word in words - SMALL_WORDS or words)
    endings = r"(?:\w?(?:ing|ed)|ies|es|e|s|y|ly|ment|ments)?"
    return re.compile(rf"\b(?:{'|'.join(stems)}){endings}\b", re.IGNORECASE)


def _excerpt(preview: str, wanted: re.Pattern[str]) -> Text:
    words = one_line(preview)
    first = wanted.search(words)
    if len(words) > EXCERPT_CHARACTERS and first and first.start() > LEAD_CHARACTERS:
        words = "… " + words[words.rfind(" ", 0, first.start() - LEAD_CHARACTERS) + 1 :]
    if len(words) > EXCERPT_CHARACTERS:
        words = words[:EXCERPT_CHARACTERS].rsplit(" ", 1)[0] + " …"
    excerpt = Text(words)
    for match in wanted.finditer(words):
        excerpt.stylize(f"bold {CAUTION}", *match.span())
    return excerpt
