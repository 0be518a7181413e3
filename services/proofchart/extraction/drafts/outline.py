"""Gathers a reader's lines into headings, prose, list items, table rows and block quotes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from proofchart.extraction.document import Line, Opens, Place
from proofchart.extraction.drafts.assertions import has_verb
from proofchart.extraction.sentences import ends_sentence, runs_on
from proofchart.extraction.signs import Role, Sign, Signs

_NUMBER = r"\d{1,3}(?:\.\d{1,2})*[.)]|\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)"
_BULLET = r"[-*+–•·▪■◦●○☐☑☒\ue000-\uf8ff]"
_MARKER = re.compile(rf"(?:(?:{_BULLET}|{_NUMBER}|\[[ xX]\])\s+){{1,3}}(?=\S)")
_OUTLINE_NUMBER = re.compile(r"(?:[IVX]{1,5}|[A-Za-z])\.\s+(?=[A-Z])")
_TYPED_HEADING = re.compile(r"(#{1,6}) +")
_TYPED_QUOTE = re.compile(r"(?:> ?)+")
_TYPED_NOTE = re.compile(r"\[(\d{1,3}|\^\w{1,40})\]:? +(?=\S)")
_UNDERLINE = re.compile(r"[-=_*]{3,}")
_LONGEST_HEADING = 90
_LOWEST_LEVEL = 9
# In spaces for plain text, and in a `Box`'s units for a PDF.
_INDENTS = {"text": 3, "pdf": 350}


class Link(NamedTuple):
    start: int
    end: int
    address: str


@dataclass
class Paragraph:
    """`start` is an offset into the draft's text, and all others are into the paragraph's."""

    text: str = ""
    start: int = 0
    role: Role = Role.PROSE
    level: int = _LOWEST_LEVEL
    # Where its words begin, after any bullet or number.
    body: int = 0
    footnote: str = ""
    indent: int = 0
    links: list[Link] = field(default_factory=list)
    note_marks: list[tuple[int, str]] = field(default_factory=list)
    places: list[tuple[int, Place]] = field(default_factory=list)

    def place_at(self, offset: int) -> Place:
        return self.places[max(bisect_right(self.places, offset, key=lambda p: p[0]) - 1, 0)][1]


@dataclass
class Outline:
    paragraphs: list[Paragraph]
    text: str
    title: Paragraph | None


def outline_of(lines: Iterable[Line], signs: Signs, file_format: str) -> Outline:
    groups = _grouped(lines, signs, is_typed=file_format == "text")
    read = (_paragraph(group, signs, is_typed=file_format == "text") for group in groups)
    paragraphs = [paragraph for paragraph in read if paragraph.text.strip()]
    start = 0
    for paragraph in paragraphs:
        paragraph.start = start
        start += len(paragraph.text) + len("\n\n")
    body = [paragraph for paragraph in paragraphs if not paragraph.footnote]
    if file_format in _INDENTS:
        _guess_block_quotes(body, _INDENTS[file_format])
    if file_format != "markdown" and not any(each.role is Role.HEADING for each in body):
        _guess_headings(body)
    return Outline(paragraphs, "\n\n".join(each.text for each in paragraphs), _title(body))


def _grouped(lines: Iterable[Line], signs: Signs, *, is_typed: bool) -> Iterator[list[Line]]:
    group: list[Line] = []
    above = ""
    for line in lines:
        signed = signs.signed_lines.get((line.place.page, line.text), line.text)
        words = "".join(part for part in signs.split(signed) if isinstance(part, str)).strip()
        if is_typed and _UNDERLINE.fullmatch(words):
            above = ""
            continue
        if group and (line.opens is Opens.PARAGRAPH or _parts(above, words, is_typed)):
            yield group
            group = []
        group.append(line._replace(text=signed))
        above = words or above
    if group:
        yield group


def _parts(above: str, line: str, is_typed: bool) -> bool:
    """Say whether a line stands apart from the one above, though no blank line says so."""
    if not above or "\t" in above or "\t" in line or _TYPED_HEADING.match(above):
        return True
    if _TYPED_NOTE.match(line):
        return not runs_on(above, "") or bool(_TYPED_NOTE.match(above))
    if _MARKER.match(line):
        return not line[0].isdigit() or bool(_MARKER.match(above)) or not runs_on(above, "")
    if not is_typed:
        return False
    if _TYPED_HEADING.match(line) or above.startswith(">") != line.startswith(">"):
        return True
    is_label = len(above.split()) <= 4 and above[0].isupper() and above[-1].isalnum()
    return is_label and line[:1].isupper() and not has_verb(above) and len(line) > len(above)


def _paragraph(lines: list[Line], signs: Signs, *, is_typed: bool) -> Paragraph:
    paragraph = Paragraph(footnote=lines[0].place.footnote, indent=min(map(_indent, lines)))
    parts: list[str] = []
    length, link = 0, None
    for line in lines:
        paragraph.places.append((length, line.place))
        text = _without_typed_markup(line.text.strip(), paragraph) if is_typed else line.text
        for part in signs.split(text.strip() + "\n"):
            if isinstance(part, str):
                parts.append(part if length else part.lstrip())
                length += len(parts[-1])
            elif part.role is Role.LINK:
                link = Link(length, length, part.value)
            elif part.role is Role.LINK_END:
                paragraph.links += [link._replace(end=length)] if link else []
                link = None
            elif part.role is Role.NOTE_MARK:
                paragraph.note_marks.append((length, part.value))
            else:
                _take_role(paragraph, part)
    paragraph.text = "".join(parts).rstrip()
    _find_body(paragraph)
    return paragraph


def _indent(line: Line) -> int:
    spaced = line.text.expandtabs()
    return line.place.box[0] if line.place.box else len(spaced) - len(spaced.lstrip())


def _without_typed_markup(text: str, paragraph: Paragraph) -> str:
    if mark := _TYPED_HEADING.match(text):
        _take_role(paragraph, Sign(Role.HEADING, str(len(mark[1]))))
    elif mark := _TYPED_QUOTE.match(text):
        paragraph.role = Role.BLOCK_QUOTE
    return text[mark.end() :] if mark else text


def _take_role(paragraph: Paragraph, sign: Sign) -> None:
    if paragraph.role is Role.PROSE:
        paragraph.role = sign.role
        paragraph.level = int(sign.value or _LOWEST_LEVEL)


def _find_body(paragraph: Paragraph) -> None:
    if note := _TYPED_NOTE.match(paragraph.text):
        paragraph.footnote, paragraph.body = note[1], note.end()
        return
    marker = _MARKER.match(paragraph.text)
    if not marker and paragraph.role in (Role.HEADING, Role.ITEM):
        marker = _OUTLINE_NUMBER.match(paragraph.text)
    if marker:
        paragraph.body = marker.end()
        _take_role(paragraph, Sign(Role.ITEM))
    if "\t" in paragraph.text[paragraph.body :] and not paragraph.footnote:
        paragraph.role = Role.ROW


def _guess_block_quotes(paragraphs: list[Paragraph], indent: int) -> None:
    """Without markup, a block quote is indented prose that a colon leads into."""
    margin = None
    for above, paragraph in pairwise(paragraphs):
        if above.role is not Role.BLOCK_QUOTE:
            margin = above.indent if above.text.endswith(":") else None
        is_indented = margin is not None and paragraph.indent >= margin + indent
        if is_indented and paragraph.role is Role.PROSE:
            paragraph.role = Role.BLOCK_QUOTE


def _guess_headings(paragraphs: list[Paragraph]) -> None:
    for paragraph, below in pairwise(paragraphs):
        text = paragraph.text
        is_short = len(text) <= _LONGEST_HEADING and "\n" not in text
        is_open = not ends_sentence(text) and text[-1] not in ':;,]”"' and not text[0].islower()
        is_numbered = text[0].isdigit() and below.role is not Role.ITEM and not has_verb(text)
        if is_short and is_open and (paragraph.role is Role.PROSE or is_numbered):
            paragraph.role = Role.HEADING


def _title(paragraphs: list[Paragraph]) -> Paragraph | None:
    """The title is an opening heading that outranks every other."""
    if not paragraphs or paragraphs[0].role is not Role.HEADING:
        return None
    first, *rest = paragraphs
    if first.level == _LOWEST_LEVEL:
        return first if rest and rest[0].role is Role.HEADING else None
    others = [each.level for each in rest if each.role is Role.HEADING]
    return first if first.level < min(others, default=2) else None
