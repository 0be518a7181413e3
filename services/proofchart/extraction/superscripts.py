"""Tells an exponent from a footnote mark, and writes it so that 10³ never reads as 103."""

import re

NOTE_LABEL = r"\d{1,3}|[*†‡]{1,3}"

_RAISED = str.maketrans("0123456789+-−–=()nix", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱˣ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_POWER = re.compile(r"[-+−–(]?(?:\d+|[nix])(?:[-+−–]\d+)?\)?")
_MARKS = re.compile(r"\d{1,3}(?:,\d{1,3})*")
_ENDS_PHRASE = re.compile(r"""(?:\w\w|[)\]"”’])[.,;:?!]\Z|[.,;:?!]["”’]\Z""")
_BASE_OF_ANY_POWER = re.compile(r"(?<![\w.,$€£§-])(?:10|2|[b-z])\Z|[\d ][x×]10\Z")
_BASE_OF_SQUARE_OR_CUBE = re.compile(r"(?:(?<![A-Za-z])(?:[kcdm]?m|ft|yd|mi|mc|R)|\d ?in)\.?\Z")


def _is_exponent(before: str, raised: str) -> bool:
    """Say whether raised text is a power even if the page has a footnote of that number."""
    tail = before[-8:]
    if raised in ("2", "3") and _BASE_OF_SQUARE_OR_CUBE.search(tail):
        return True
    return bool(_POWER.fullmatch(raised) and _BASE_OF_ANY_POWER.search(tail))


def superscript(before: str, raised: str) -> str:
    """Write raised text. Letters, as in 1st or TM, stay as they are typed."""
    if _POWER.fullmatch(raised):
        return raised.translate(_RAISED)
    joins_numbers = before[-1:].isdigit() and raised[:1].isdigit()
    return raised.translate(_RAISED) if joins_numbers else raised


def subscript(before: str, lowered: str) -> str:
    """Write lowered text as it is typed (CO2), unless that would lengthen a number."""
    return lowered.translate(_LOWERED) if before[-1:].isdigit() else lowered


def is_note_mark(before: str, raised: str, uses: int) -> bool:
    """`uses` counts the places where this label is raised, and is zero if no note has it.

    After a number, the label is a mark only if the note has no other. After a stop it is a mark
    even if the note is out of sight, as an endnote is.
    """
    if _is_exponent(before, raised):
        return False
    if before[-1:].isdigit():
        return uses == 1
    return uses > 0 or bool(_MARKS.fullmatch(raised) and _ENDS_PHRASE.search(before[-3:]))
