"""Follows the numbers that a document gives its paragraphs, such as "14" or "4.2(a)(ii)"."""

import re
from collections.abc import Iterable, Iterator

from proofchart.extraction.document import Line, Opens
from proofchart.extraction.sentences import ends_sentence

_NUMBERED = re.compile(
    r"""\s*(?:
        (?:Section|SECTION|Article|ARTICLE|Clause|CLAUSE|§|¶)\s*
            (?P<named>[1-9]\d{0,2}(?:\.\d{1,2})*|[IVX]{1,6})[.:]?
        | (?P<dotted>[1-9]\d?(?:\.\d{1,2}){1,4})\.?
        | (?P<plain>[1-9]\d{0,2})[.)]
    )(?:\s+(?=[A-Z"“‘'(\[–—-])|(?<=\.)(?=[A-Z][a-z])|\s*$)""",
    re.VERBOSE,
)
_ITEM = re.compile(r"\s*\(?(?P<item>[a-z]|[ivx]{1,5})\)\s|\s*\((?P<digits>\d{1,2})\)\s")
_LONGEST_HEADING = 60


def begins_clause(text: str) -> bool:
    return bool(_NUMBERED.match(text) or _ITEM.match(text))


def with_clauses(lines: Iterable[Line]) -> Iterator[Line]:
    """Give a clause's number to its paragraph, or to the one that follows its heading."""
    outline = _Outline()
    clause = previous = ""
    after_heading = False
    for line in lines:
        if line.place.footnote or line.place.speaker:
            yield line
            continue
        number = ""
        if line.opens is Opens.PARAGRAPH:
            number = outline.enter(line.text)
            clause = number or (clause if after_heading else "")
        elif (after_heading or ends_sentence(previous)) and _NUMBERED.match(line.text):
            clause = number = outline.enter(line.text)
        after_heading = bool(number) and _is_heading(line.text)
        previous = line.text
        yield Line(line.text, line.place._replace(clause=clause), line.opens) if clause else line


def _is_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and (len(text.split()) <= 3 or not ends_sentence(text))


class _Outline:
    def __init__(self) -> None:
        self._number = ""
        self._items: dict[str, str] = {}

    def enter(self, text: str) -> str:
        """Return the full number of the clause that the text begins, if it begins one."""
        if numbered := _NUMBERED.match(text):
            self._number = numbered["named"] or numbered["dotted"] or numbered["plain"]
            self._items = {}
            item = _ITEM.match(text, numbered.end())
        elif not (self._number and (item := _ITEM.match(text))):
            return ""
        if item:
            self._enter_item(item["item"] or item["digits"])
        return self._number + "".join(f"({label})" for label in self._items.values())

    def _enter_item(self, label: str) -> None:
        if label.isdigit():
            level = "digit"
        elif set(label) <= set("ivx") and self._items.get("letter") != chr(ord(label[-1]) - 1):
            level = "roman"
        else:
            level = "letter"
        while level in self._items:
            self._items.popitem()
        self._items[level] = label
