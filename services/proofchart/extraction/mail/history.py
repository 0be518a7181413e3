"""Gives each row of a mail's body to its author: the sender, or whoever wrote what is quoted."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofchart.extraction.document import Line, Opens
from proofchart.extraction.mail.attributions import Attribution, Kind, attribution_at, set_apart
from proofchart.extraction.mail.rows import Row
from proofchart.extraction.sentences import ends_sentence

_FULL_LINE = 60


@dataclass
class _Message:
    number: int
    author: str = ""
    has_words: bool = False


def attributed(rows: list[Row], sender: str) -> Iterator[Line]:
    thread, parts = _Thread(sender), list(_parts(list(set_apart(rows))))
    above: Row | None = None
    for at, part in enumerate(parts):
        if isinstance(part, Attribution):
            message = thread.introduce(part, *_what_follows(parts, at, part.rows[0].depth))
            author = message.author if part.kind is Kind.FIELDS else ""
            yield from header_lines(part.rows, author, message.number)
            above = None
        elif not part.text:
            above = None
        elif above and _may_have_lost_its_marks(parts, at, above):
            yield _line(part, "", thread.at(above.depth).number, Opens.NOTHING)
        else:
            message = thread.at(part.depth)
            message.has_words = True
            opens = Opens.NOTHING if above and above.depth == part.depth else Opens.PARAGRAPH
            yield _line(part, message.author, message.number, opens)
            above = part


def header_lines(rows: list[Row], author: str, number: int = 0) -> Iterator[Line]:
    for at, row in enumerate(row for row in rows if row.text):
        line = _line(row, author, number, Opens.NOTHING if at else Opens.PARAGRAPH)
        yield line._replace(is_header=True)


class _Thread:
    """Knows which message is being quoted at each depth."""

    def __init__(self, sender: str) -> None:
        self._messages = {0: _Message(0, sender, has_words=True)}
        self._count = 0

    def at(self, depth: int) -> _Message:
        if depth not in self._messages:
            self._count += 1
            self._messages[depth] = _Message(self._count)
        return self._messages[depth]

    def introduce(self, attribution: Attribution, is_marked: bool, is_mixed: bool) -> _Message:
        """A message that is not marked as quoted runs on to the end, at its attribution's depth."""
        depth = attribution.rows[0].depth + (is_marked and attribution.kind is not Kind.FIELDS)
        self._messages = {
            level: message
            for level, message in self._messages.items()
            if level < depth or (level == depth and not message.has_words)
        }
        message = self.at(depth)
        # Unmarked words between "wrote:" and a quotation may be those of either person.
        is_in_doubt = attribution.kind is Kind.WROTE and is_mixed and not is_marked
        message.author = "" if is_in_doubt else attribution.author
        return message


def _parts(rows: list[Row]) -> Iterator[Row | Attribution]:
    at, follows_rule = 0, False
    while at < len(rows):
        attribution = None
        if rows[at].text:
            attribution = attribution_at(rows, at, follows_rule=follows_rule)
            follows_rule = bool(attribution and attribution.kind is Kind.RULE)
        yield attribution or rows[at]
        at += len(attribution.rows) if attribution else 1


def _what_follows(parts: list[Row | Attribution], start: int, depth: int) -> tuple[bool, bool]:
    """Say whether the next words are quoted more deeply, and whether any are before the next
    attribution."""
    is_next = True
    for at in range(start + 1, len(parts)):
        part = parts[at]
        if isinstance(part, Attribution):
            return is_next and part.rows[0].depth > depth, False
        if part.text and part.depth != depth:
            return is_next and part.depth > depth, part.depth > depth
        is_next &= not part.text
    return False, False


def _may_have_lost_its_marks(parts: list[Row | Attribution], at: int, above: Row) -> bool:
    """Some programs wrap a long quoted line, and leave its tail looking like a reply."""
    row, below = parts[at], parts[at + 1] if at + 1 < len(parts) else None
    if not isinstance(row, Row) or row.depth >= above.depth or parts[at - 1] is not above:
        return False
    if len(above.text) + len(row.text.split()[0]) < _FULL_LINE or ends_sentence(above.text):
        return False
    return row.text[0].islower() or (isinstance(below, Row) and below.depth == above.depth)


def _line(row: Row, author: str, number: int, opens: Opens) -> Line:
    return Line(row.text, row.place._replace(speaker=author, quoted_message=number), opens)
