"""Where words, numbers and sentences begin and end."""

import re
import unicodedata
from functools import lru_cache

from proofchart.text.typography import INVISIBLE, SINGLE_QUOTES, UNSPACED

PARAGRAPH_BREAK = "\n\n"
LONGEST_SENTENCE = 4000

_REACH = 14
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_WORD = r"[A-Za-z0-9]"
_SCALE = r"(?i:hundred|thousand|[mb]illion|trillion|lakh|crore)\b"
_TENS = r"(?i:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
_UNITS = r"(?i:one|two|three|four|five|six|seven|eight|nine)"
# Each pair is what lies before and after a place inside one word or number.
_INSIDE = (
    (_WORD, _WORD),
    (_WORD, rf"-(?:\r?\n)?{_WORD}"),
    (rf"{_WORD}-(?:\r?\n)?", rf"(?:\r?\n)?{_WORD}"),
    ("[A-Za-z]", r"'(?!s\b)[A-Za-z]"),
    (r"[A-Za-z]'(?<!\b[cdjlmst]')", "[A-Za-z]"),
    (r"\d", r"[.,:/–'^]\d|[%‰]"),
    (r"\d[.,:/–'^]", r"\d"),
    (r"(?<![A-Za-z.)])\.", r"\d"),
    (r"(?<![A-Za-z0-9)\]%-])[-–][$€£¥]?", r"[$€£¥]?\.?\d"),
    (r"(?<![\d.,])\d{1,3} ?", r" ?\d{3}(?!\d|[.,]\d{3})"),
    (r"\d\n?", r"\n?000\b"),
    (rf"(?:\d|\b{_UNITS}|\b{_TENS})\s?", rf"\s?{_SCALE}"),
    (rf"\b{_TENS}\s?", rf"\s?{_UNITS}\b"),
    ("[一0-9]", "一"),
)
_CUT = re.compile("|".join(rf"(?:{before})\x00(?:{after})" for before, after in _INSIDE))
_PLAINLY_APART = re.compile(
    r"(?<=[a-z][.,;:] )|(?<=[.,;:]\s)[A-Za-z]|(?<=\n\n)|(?<=[a-z0-9])[.,;:]\s"
)

_SENTENCE_END = re.compile(
    r"""[.!?]['"’”)\]]*\s+(?![\sa-z])|[。！？।؟]\s*|\n\n(?<![:,]\n\n)(?![a-z])"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|Hon|St|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Dept|Exh?|Art|Sec|Fig|Fed|Civ"
    r"|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|vs?|cf|pp?|para|approx|[A-Z])|\.[a-z])\Z"
)


@lru_cache(maxsize=1 << 15)
def _shape(character: str) -> str:
    """Return an ASCII character that behaves the same at the edge of a word."""
    if character.isascii() or character in "–‰€£¥":
        return character.replace("\0", " ")
    if character in INVISIBLE:
        return ""
    if character in "零〇一二三四五六七八九十百千万萬亿億":
        return "一"
    if character in SINGLE_QUOTES:
        return "'"
    if character in "‐‑‒−\u00ad":
        return "-"
    if character in "．，⁄٫٬":
        return "."
    if character.isspace():
        return " "
    if _IS_UNSPACED.match(character):
        return "*"
    if character.isnumeric() or character in "⁺⁻":
        return "0"
    return "a" if character.isalpha() or is_accent(character) else "*"


def is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def cuts_a_word(text: str, at: int) -> bool:
    """Say whether the place lies inside a word or a number, with its sign, decimals and scale."""
    if not 0 < at < len(text) or _PLAINLY_APART.match(text, at):
        return False
    if is_accent(text[at]):
        return True
    before, after = text[max(at - _REACH, 0) : at], text[at : at + _REACH]
    return bool(_CUT.search(f"{''.join(map(_shape, before))}\0{''.join(map(_shape, after))}"))


def sentence_ends(text: str, start: int, end: int) -> list[int]:
    """Return where each sentence that ends in the range gives way to the next."""
    return [stop.end() for stop in _SENTENCE_END.finditer(text, start, end) if _ends(text, stop)]


def sentence_start(text: str, at: int) -> int:
    """Return the start of the sentence that holds the character at `at`."""
    for reach in (200, LONGEST_SENTENCE):
        earliest = max(at - reach, 0)
        if starts := [end for end in sentence_ends(text, earliest, at + 1) if end <= at]:
            return starts[-1]
    return earliest


def sentence_end(text: str, at: int) -> int:
    """Return the end of the sentence in progress at `at`, with the white space after it."""
    latest = min(at + LONGEST_SENTENCE, len(text))
    stops = _SENTENCE_END.finditer(text, at, latest)
    return next((stop.end() for stop in stops if _ends(text, stop)), latest)


def _ends(text: str, stop: re.Match[str]) -> bool:
    if not stop[0].startswith(".") or PARAGRAPH_BREAK in stop[0]:
        return True
    before = max(stop.start() - 7, 0)
    if text.endswith(("No", "Nos"), before, stop.start()):
        return not text[stop.end() : stop.end() + 1].isdigit()
    return not _ABBREVIATION.search(text, before, stop.start())
