"""Takes a typed quote apart: the source's words, and the ellipses and brackets between them."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from proofchart.text.skeleton import skeleton_of
from proofchart.text.typography import QUOTES, UNSPACED, one_line, plain
from proofchart.text.wording import Wording

STOPS = ".,;:!?。，、；：！？।؟،"
_DOTS = r"(?:\.(?:\s?\.){2,3}|\.?…+(?:\s?\.(?!\d))?|\*\s?\*\s?\*)"
ELLIPSIS = re.compile(rf"\[\s?{_DOTS}\s?\]|\(\s?{_DOTS}\s?\)|{_DOTS}")
_LETTER = rf"[^\W_{UNSPACED}]|[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_JOINER = r"['’-](?=[^\W_]|\[)|-\n(?=\w)|(?<=[\d\]])[.,](?=\d|\[\d)"
WORD = rf"(?:{_LETTER})(?:{_LETTER}|{_JOINER})*+"
_BRACKET = r"\[[^\[\]]{0,200}\]"
_INNER_BRACKET = r"\[[^\[\]\s.]{0,40}\]"
_ALTERATION = re.compile(
    rf"(?P<ellipsis>{ELLIPSIS.pattern})"
    rf"|(?P<sic>\[(?i:sic)[.!]?\])"
    rf"|(?P<word>(?:{WORD}|{_INNER_BRACKET}(?={_LETTER}))"
    rf"(?:{_LETTER}|{_JOINER}|(?!\[(?i:sic)\]){_INNER_BRACKET})*+)"
    rf"|(?P<bracket>{_BRACKET})"
)
_ENDS_IN_ELLIPSIS = re.compile(rf"{_DOTS}[\s{QUOTES}]*\Z")
_OPENING_MARK = re.compile(rf"(?<!\w)[{QUOTES}]\w")


class Kind(Enum):
    ELLIPSIS = auto()
    SIC = auto()
    WORD = auto()  # a word with brackets in it: "[t]he", "refund[s]"
    BRACKET = auto()  # whole words in brackets: "[Smith]"
    PUNCTUATION = auto()  # the source's own, between two alterations


class Alteration(NamedTuple):
    kind: Kind
    typed: str


Joint = tuple[Alteration, ...]


@dataclass(frozen=True)
class Reading:
    """One way to read a quote. `joints` has one before each wording, and one after the last."""

    typed: str
    opening: str
    wordings: tuple[Wording, ...]
    joints: tuple[Joint, ...]
    closing: str


def split_at_ellipses(typed: str) -> list[str]:
    might_have_one = typed.count(".") > 2 or "…" in typed or "*" in typed
    return ELLIPSIS.split(typed) if might_have_one else [typed]


def literal_reading(typed: str) -> Reading:
    """Read every dot and bracket as the source's own."""
    opening, body, closing = _unwrap(typed)
    return Reading(typed, opening, (Wording(body),), ((), ()), closing)


def altered_reading(typed: str) -> Reading | None:
    """Read dots and brackets as the quoter's, if there are any and some words are left."""
    if "[" not in typed and len(split_at_ellipses(typed)) == 1:
        return None
    opening, body, closing = _unwrap(typed.replace("[.]", ".") if "[.]" in typed[-5:] else typed)
    wordings: list[Wording] = []
    joints: list[list[Alteration]] = [[]]
    done = 0
    for found in [*_ALTERATION.finditer(body), None]:
        kind = Kind[(found.lastgroup or "").upper()] if found else None
        if found and kind is Kind.WORD and "[" not in found[0]:
            continue
        between = body[done : found.start() if found else None].strip()
        if kind is Kind.ELLIPSIS:
            between = between.rstrip(".,;: ")
        if joints[-1] and joints[-1][-1].kind is Kind.ELLIPSIS:
            between = re.sub(r"^(?:[,;: ]|\.(?!\d))+", "", between)
        if skeleton_of(between):
            wordings.append(Wording(between))
            joints.append([])
        else:
            joints[-1] += [Alteration(Kind.PUNCTUATION, mark) for mark in "".join(between.split())]
        if found and kind:
            is_empty = kind is Kind.BRACKET and not found[0][1:-1].strip()
            joints[-1].append(Alteration(Kind.ELLIPSIS if is_empty else kind, one_line(found[0])))
            done = found.end()
    if not wordings:
        return None
    return Reading(typed, opening, tuple(wordings), tuple(map(tuple, joints)), closing)


def _unwrap(typed: str) -> tuple[str, str, str]:
    """Set apart the quote marks and closing punctuation that a quoter fits to their sentence."""
    typed = typed.strip()
    opened = typed.lstrip(QUOTES + " ")
    body = opened.rstrip(STOPS + QUOTES + " \n")
    closing = opened[len(body) :]
    if dots := _ENDS_IN_ELLIPSIS.search(closing):
        body += closing[: dots.start()] + dots[0].rstrip(QUOTES + " \n")
    elif (
        body[-1:].isdigit() and plain(closing[:1]) in ("'", '"') and not _OPENING_MARK.search(typed)
    ):
        body += closing[0]  # feet or inches
    return typed[: len(typed) - len(opened)], body, opened[len(body) :]
