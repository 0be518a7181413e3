"""Decides whether two texts differ only in how they were typeset."""

import re
import unicodedata
from itertools import accumulate

SINGLE_QUOTES = "'‘’‚‛‹›′´`ʼ"
DOUBLE_QUOTES = '"“”„‟«»″「」『』'
QUOTES = SINGLE_QUOTES + DOUBLE_QUOTES
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
# Chinese, Japanese, Thai, Lao, Burmese and Khmer put no space between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"

_OPTIONAL_HYPHEN = "\u00ad"
_MINUS = "\u2212"
# NFKC as a whole would turn 10³ into 103, so it is applied only to ligatures and to wide and
# joined forms of letters.
_PRESENTATION_FORMS = (
    *range(0x132, 0x134),
    *range(0xFB00, 0xFE00),
    *range(0xFE70, 0xFEFD),
    *range(0xFF01, 0xFF5F),
    ord("…"),
)
_PLAIN = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in _PRESENTATION_FORMS}
    | dict.fromkeys(SINGLE_QUOTES, "'")
    | dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys("‐‑‒–" + _MINUS, "-")
    | dict.fromkeys("—―⸺⸻", "--")
    | dict.fromkeys(INVISIBLE, "")
    | {"œ": "oe", "Œ": "OE"}
)
_NOT_ASCII = re.compile(r"[^\x00-\x5f\x61-\x7f]+")
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d_])(?:-[ \t\r]*\n|\u00ad\r?\n?)[ \t\f]*(?=[^\W\d_])")
_SOFT_HYPHEN_OUTSIDE_A_WORD = re.compile(r"\u00ad(?:(?<![^\W\d_].)|(?![^\W\d_]))")
_MINUS_SIGN = re.compile(r"-(?<![\w)\]%-]-)(?=[$€£¥]?\.?\d)")
_DASHES = re.compile(r"-{2,}")
_PUNCTUATION = rf"!-/:-@\[-`{{-~§¶°•©®™€£¥{UNSPACED}"
_NEEDLESS_SPACE = re.compile(
    rf" (?:(?<=[{_PUNCTUATION}] )|(?=[{_PUNCTUATION}]))"
    r"(?!(?<=[\d\s$][.,:] )\d)(?![.,]\d)"  # 1. 5 is not 1.5, and "of .5" is not "of. 5"
)
_QUOTED_NUMBER = re.compile(r"""(?<!\w)['"](\w[^'"]{0,200}\d)['"]""")
_DOUBLE_QUOTE_BUT_NOT_INCHES = re.compile(r'"(?<!\d")')
_STOP_INSIDE_QUOTE = re.compile(r"([.,])('+)")
_HYPHENS = re.compile(f"([-{_OPTIONAL_HYPHEN}])")


def plain(text: str) -> str:
    """Replace typeset quote marks, dashes and ligatures with what a keyboard types."""
    if text.isascii() and "`" not in text:
        return text
    text = _NOT_ASCII.sub(lambda run: run[0].translate(_PLAIN), text)
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def same_but_for_typography(first: str, second: str) -> bool:
    """Say whether only white space, quote marks, dashes, ligatures or line-end hyphens differ."""
    if first.split() == second.split():
        return True
    first, second = _fold(first), _fold(second)
    if _OPTIONAL_HYPHEN not in first and _OPTIONAL_HYPHEN not in second:
        return first == second
    first, first_required, first_allowed = _without_hyphens(first)
    second, second_required, second_allowed = _without_hyphens(second)
    return first == second and first_required <= second_allowed and second_required <= first_allowed


def _fold(text: str) -> str:
    text = plain(text)
    if "-" in text or _OPTIONAL_HYPHEN in text:
        text = _SOFT_HYPHEN_OUTSIDE_A_WORD.sub("-", _LINE_END_HYPHEN.sub(_OPTIONAL_HYPHEN, text))
        text = _DASHES.sub("-", _MINUS_SIGN.sub(f" {_MINUS}", text))
    if '"' in text or "'" in text:
        text = _QUOTED_NUMBER.sub(r"'\1'", text.replace("''", '"'))
        text = _DOUBLE_QUOTE_BUT_NOT_INCHES.sub("'", text)
        text = _STOP_INSIDE_QUOTE.sub(r"\2\1", _NEEDLESS_SPACE.sub("", one_line(text)))
    return _NEEDLESS_SPACE.sub("", one_line(text))


def _without_hyphens(text: str) -> tuple[str, set[int], set[int]]:
    """Return the text without hyphens, where it must have one, and where it may."""
    parts = _HYPHENS.split(text)
    places = list(accumulate(map(len, parts[:-1:2])))
    required = {place for place, hyphen in zip(places, parts[1::2], strict=True) if hyphen == "-"}
    return "".join(parts[::2]), required, set(places)
