"""Writes runs of formatted text as the characters that a reader sees."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from proofchart.extraction.superscripts import is_note_mark, subscript, superscript

_STRIKE = "~~"
_PRIVATE = 0xF000
_SYMBOL = dict(
    zip(
        [*range(0x20, 0x7F), *range(0xA1, 0xE6)],
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖ"
        "ωξψζ{|}∼ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        strict=True,
    )
)
_WINGDINGS = {
    ord(typed): seen for typed, seen in zip("JLlnoq¨§àûüýþx", "☺☹●■☐☐☐▪→✗✓☒☑☒", strict=True)
}
_SYMBOL_FONTS = {
    font: glyphs | {_PRIVATE + code: glyph for code, glyph in glyphs.items()}
    for font, glyphs in (("symbol", _SYMBOL), ("wingdings", _WINGDINGS))
}
_NUMBER = re.compile(r"\s*[-−+]?\d{1,3}\s*")


class Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    capitals: bool = False
    # "superscript", "subscript", or "raised" for text that is only moved up from its line.
    shift: str = ""
    font: str = ""


class Run(NamedTuple):
    text: str
    look: Look = Look()


def text_of_runs(runs: Iterable[Run]) -> str:
    """Struck words stand between "~~", so that they never read as part of the sentence."""
    pieces = []
    shown = (run for run in runs if run.text and not run.look.hidden)
    for struck, stretch in groupby(shown, lambda run: run.look.struck):
        text = _with_shifts(stretch)
        words = text.strip()
        pieces.append(text.replace(words, _STRIKE + words + _STRIKE) if struck and words else text)
    return "".join(pieces).replace("\u00ad", "")


def _with_shifts(runs: Iterable[Run]) -> str:
    pieces: list[str] = []
    for shift, stretch in groupby(runs, lambda run: run.look.shift):
        text = "".join(map(_glyphs, stretch))
        before, shifted = pieces[-1] if pieces else "", text.strip()
        if shift == "subscript":
            text = text.replace(shifted, subscript(before, shifted))
        elif shift == "superscript" or (shift == "raised" and _NUMBER.fullmatch(text)):
            is_mark = is_note_mark(before, shifted, uses=0)
            text = text.replace(shifted, "" if is_mark else superscript(before, shifted))
        pieces.append(text)
    return "".join(pieces)


def _glyphs(run: Run) -> str:
    """The Symbol font draws "m" as "μ", so its 5 μg is stored as "5 mg"."""
    if glyphs := _SYMBOL_FONTS.get(run.look.font.lower()):
        return run.text.translate(glyphs)
    # The capital of the micro sign looks like the M of mega.
    return "µ".join(map(str.upper, run.text.split("µ"))) if run.look.capitals else run.text
