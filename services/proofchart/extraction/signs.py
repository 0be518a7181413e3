"""How a reader shows a draft's structure: by signs set into the text, which are later taken out."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

# These two code points are reserved by Unicode for a program's own use.
_SIGN = re.compile("\ufdd0([0-9]{1,8})\ufdd1")


class Role(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    ROW = auto()
    BLOCK_QUOTE = auto()
    LINK = auto()
    LINK_END = auto()
    NOTE_MARK = auto()


class Sign(NamedTuple):
    role: Role
    # A heading's level, a link's address or a note's label.
    value: str = ""


class Signs:
    """Unless signs are `wanted`, each is empty, and the text is just what a person sees."""

    def __init__(self, *, wanted: bool = False) -> None:
        self.wanted = wanted
        # By page and text, for a reader whose sense of layout a sign would disturb.
        self.signed_lines: dict[tuple[int, str], str] = {}
        self._given: list[Sign] = []

    def of(self, role: Role, value: str = "") -> str:
        if not self.wanted:
            return ""
        self._given.append(Sign(role, value))
        return f"\ufdd0{len(self._given) - 1}\ufdd1"

    def split(self, text: str) -> Iterator[str | Sign]:
        for at, part in enumerate(_SIGN.split(text)):
            is_sign = at % 2 and int(part) < len(self._given)
            yield self._given[int(part)] if is_sign else part
