"""How the court writes: short excerpts, lists and the names of paths."""

from collections.abc import Iterable

from proofchart.v1.deliberation_pb2 import (
    PATH_TYPE_INTENTIONAL,
    PATH_TYPE_LITERAL,
    PATH_TYPE_PROCEDURAL,
)

BUILTIN = "builtin"
BUILTIN_PREFIX = f"{BUILTIN}:"
EXCERPT_CHARACTERS = 110
LISTED_AT_MOST = 3

PATH_NAMES = {
    PATH_TYPE_LITERAL: "literal",
    PATH_TYPE_INTENTIONAL: "intentional",
    PATH_TYPE_PROCEDURAL: "procedural",
}


def excerpt(text: str, start: int = 0) -> str:
    """Return a short run of whole words that includes the offset, with each cut marked."""
    begin = 0
    if len(text) > EXCERPT_CHARACTERS and start > EXCERPT_CHARACTERS // 2:
        begin = text.rfind(" ", 0, start - EXCERPT_CHARACTERS // 3) + 1
    shown = " ".join(text[begin:].split())
    if len(shown) > EXCERPT_CHARACTERS:
        cut = shown[: EXCERPT_CHARACTERS + 1]
        shown = f"{cut.rpartition(' ')[0] or cut}…"
    return f"…{shown}" if begin else shown


def quoted(text: str, start: int = 0) -> str:
    return f"“{excerpt(text, start)}”"


def listing(entries: Iterable[str]) -> str:
    """Return "a", "a and b" or "a, b, c and 2 more", without repeats."""
    distinct = list(dict.fromkeys(entries))
    if len(distinct) > LISTED_AT_MOST + 1:
        distinct[LISTED_AT_MOST:] = [f"{len(distinct) - LISTED_AT_MOST} more"]
    *first, last = distinct
    return f"{', '.join(first)} and {last}" if first else last


def distinct(statements: Iterable[str]) -> list[str]:
    """Drop blank statements, and those that repeat another but for case, spacing or a full stop."""
    first_spelling: dict[str, str] = {}
    for statement in statements:
        first_spelling.setdefault(" ".join(statement.casefold().split()).rstrip(". "), statement)
    return [statement for key, statement in first_spelling.items() if key]
