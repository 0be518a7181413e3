"""Reads a page's text layer into strips, in the order in which they are drawn.

A call into PDFium costs about as much as extracting a character, so a plain line is measured at
its ends. Only a line with gaps in it is measured word by word.
"""

import math
import re
import struct
from collections.abc import Iterable, Iterator
from ctypes import byref, c_double

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.layout.page import LOWER, RAISE, Strip
from proofchart.extraction.pdf import calls
from proofchart.extraction.pdf.frame import Frame, Rect
from proofchart.extraction.pdf.redactions import mark_redactions
from proofchart.extraction.pdf.sheet import SLANTED, Sheet
from proofchart.extraction.pdf.visibility import Unseen

_CHARACTER = re.compile(r"\S")
_WORD = re.compile(r"\S+")
_WORD_START = re.compile(r"(?<!\w)[^\W\d_]{2}")
_MAY_BE_RAISED = re.compile(r"[-−–+]?[\d*†‡]+(?:,\d+)*|(?<=\d)[nx]\b")
_MAY_HAVE_MARGIN = re.compile(r"\d\d? |\d{1,5}:\d")
_ENDS_WITH_TIME = re.compile(r":\d\d(?: ?[AP]M)?$")
_NO_CHARACTER = [chr(code) for code in range(32) if chr(code) not in "\x02\t\n\r"]
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_UNMAPPED = re.compile(r"[\ufffd\ue000-\uf8ff]")
_HYPHEN_MARKS = "\ufffe\x02"
# In points.
_NARROWEST_LETTER = 0.6
# Quicker than reading the fields of a PDFium structure one by one.
_four_floats = struct.Struct("4f").unpack_from


def sheet_of(text_page: pypdfium2.PdfTextPage, frame: Frame, unseen: Unseen) -> Sheet:
    text = _characters(text_page)
    if unseen.characters:
        text = "".join(" " if at in unseen.characters else each for at, each in enumerate(text))
    if any(each in text for each in _NO_CHARACTER):
        text = text.translate(dict.fromkeys(map(ord, _NO_CHARACTER), "\ufffd"))
    if not text.isascii() and len(_UNMAPPED.findall(text)) > 0.1 * len(text) + 10:
        return Sheet(frame, is_garbled=True)
    has_holes = bool(unseen.characters or unseen.redactions)
    sheet = _Survey(text_page, text, frame, has_holes=has_holes).sheet()
    boxes = [frame.turned(sheet.upright, box) for box in unseen.redactions]
    mark_redactions(sheet.strips.get(sheet.upright, []), boxes)
    return sheet


class _Survey:
    """Positions are those of the page once it is turned so that the current line is upright."""

    def __init__(
        self, text_page: pypdfium2.PdfTextPage, text: str, frame: Frame, *, has_holes: bool
    ) -> None:
        self._handle, self._text, self._frame = byref(text_page.raw.contents), text, frame
        self._has_holes = has_holes
        self._turn = 0
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._doubles = c_double(), c_double(), c_double(), c_double()
        self._to_box, self._to_matrix = byref(self._box), byref(self._matrix)
        self._to_doubles = [byref(each) for each in self._doubles]

    def sheet(self) -> Sheet:
        sheet, weights = Sheet(self._frame), dict.fromkeys((0, 1, 2, 3, SLANTED), 0)
        sizes = {turn: self._frame.size(turn) for turn in weights}
        for start, length in _lines(self._text):
            strips, turn = self._strips(start, start + length), self._turn
            width, height = sizes[turn]
            for strip in strips:
                if _is_in_sight(strip, width, height) or turn == SLANTED:
                    _append(sheet.strips.setdefault(turn, []), strip)
                else:
                    sheet.has_hidden_text = True
            weights[turn] += length
        sheet.upright = max((0, 1, 2, 3), key=weights.__getitem__)
        return sheet

    def _character(self, index: int) -> Rect:
        calls.character_box(self._handle, index, self._to_box)
        left, top, right, bottom = _four_floats(self._box)
        return self._frame.upright(self._turn, left, bottom, right, top)

    def _baseline(self, index: int) -> float:
        calls.character_origin(self._handle, index, self._to_doubles[0], self._to_doubles[1])
        x, y = self._doubles[0].value, self._doubles[1].value
        return self._frame.upright(self._turn, x, y, x, y)[1]

    def _measure(self, start: int, end: int, *, sets_turn: bool = False) -> Strip:
        letters = _WORD_START.search(self._text, (start + end) // 2, end)
        letters = letters or _WORD_START.search(self._text, start, end)
        probe = letters.start() if letters else start
        calls.character_matrix(self._handle, probe, self._to_matrix)
        a, b, c, d = _four_floats(self._matrix)
        size = abs(calls.character_size(self._handle, probe)) * math.hypot(c, d)
        if sets_turn:
            self._turn = 0 if a > 0 and not b else _turn_of(a, b)
        left, top, first_right, bottom = self._character(start)
        last_left, last_top, right, last_bottom = self._character(end - 1)
        height, last_height = bottom - top, last_bottom - last_top
        if last_height > height:
            height = last_height
        # Some fonts are drawn at a nominal size of 1, and scaled by a matrix of their own.
        if self._turn != SLANTED and not height / 6 < size < height * 6:
            size = height
        if last_left < left:
            left, right = last_left, first_right
        return Strip("", left, right, self._baseline(probe), size if size > 1 else 1.0)

    def _strips(self, start: int, end: int) -> list[Strip]:
        whole = self._measure(start, end, sets_turn=True)
        widest_gap, has_raised = self._irregularities(whole, start, end)
        if widest_gap == math.inf:
            # PDFium runs a column of single characters, such as 1 to 9, together as one word.
            spans = self._spans(whole, start, end, _CHARACTER.finditer(self._text, start, end))
        elif widest_gap > whole.size or self._has_holes:
            spans = self._spans(whole, start, end, _WORD.finditer(self._text, start, end))
        elif self._may_have_margins(start, end):
            words = list(_WORD.finditer(self._text, start, end))
            spans = self._spans(whole, start, end, words[1:3] + words[3:][-2:])
        elif has_raised:
            spans = [(start, end)]
        else:
            whole.text = _as_printed(self._text[start:end])
            return [whole]
        strips = []
        for first, last in spans:
            strip = self._measure(first, last) if len(spans) > 1 else whole
            text = self._with_raised(strip, first, last) if has_raised else self._text[first:last]
            strip.text = _as_printed(text)
            strips.append(strip)
        return strips

    def _may_have_margins(self, start: int, end: int) -> bool:
        """A transcript may draw a line's number, words and time as one run, padded with spaces."""
        text = self._text
        if text[start].isdecimal() and _MAY_HAVE_MARGIN.match(text, start):
            return True
        return ":" in text[start:end] and bool(
            _ENDS_WITH_TIME.search(text, max(start, end - 6), end)
        )

    def _irregularities(self, line: Strip, start: int, end: int) -> tuple[float, bool]:
        """Find, from the boxes of the runs that draw a line, its widest gap and any raised text."""
        handle, turn = self._handle, self._turn
        count = calls.count_runs(handle, start, end - start)
        if count < 2 or turn == SLANTED:
            return 0, False
        baseline, size, upright = line.baseline, line.size, self._frame.upright
        widest_gap, reached, highest = 0.0, line.left, baseline
        (x1, y2, x2, y1), (to_x1, to_y2, to_x2, to_y1) = self._doubles, self._to_doubles
        for index in range(count):
            calls.run_box(handle, index, to_x1, to_y2, to_x2, to_y1)
            left, _, right, bottom = upright(turn, x1.value, y1.value, x2.value, y2.value)
            gap = abs(left - reached) if -size < bottom - baseline < size else math.inf
            if gap > widest_gap:
                widest_gap = gap
            if bottom < highest:
                highest = bottom
            reached = right
        return widest_gap, highest < baseline - 0.15 * size

    def _spans(
        self, line: Strip, start: int, end: int, words: Iterable[re.Match[str]]
    ) -> list[tuple[int, int]]:
        """Divide a line before each of these words that stands apart from the one before it."""
        spans, first = [], start
        for word in words:
            previous_end = word.start()
            while previous_end > first and self._text[previous_end - 1].isspace():
                previous_end -= 1
            if previous_end == first:
                continue
            _, _, reached, level = self._character(previous_end - 1)
            left, _, _, bottom = self._character(word.start())
            if abs(left - reached) > 0.95 * line.size or abs(bottom - level) > 0.8 * line.size:
                spans.append((first, previous_end))
                first = word.start()
        return [*spans, (first, end)]

    def _with_raised(self, strip: Strip, start: int, end: int) -> str:
        def enclose(run: re.Match[str]) -> str:
            raised = [
                0.15 < (strip.baseline - self._baseline(start + at)) / strip.size < 0.8
                for at in range(*run.span())
            ]
            marked = (
                RAISE + each + LOWER if is_raised else each
                for each, is_raised in zip(run[0], raised, strict=True)
            )
            return "".join(marked).replace(LOWER + RAISE, "")

        return _MAY_BE_RAISED.sub(enclose, self._text[start:end])


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and length of each line that is not blank. A hyphen's mark ends a line."""
    broken = text.replace("\r\n", " \n")
    for ending in "\r" + _HYPHEN_MARKS:
        broken = broken.replace(ending, "\n")
    at = 0
    for piece in broken.split("\n"):
        end = at + len(piece) + 1
        if words := text[at:end].strip():
            yield text.index(words[0], at), len(words)
        at = end


def _turn_of(across: float, up: float) -> int:
    quarters = math.atan2(up, across) / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else SLANTED


def _is_in_sight(strip: Strip, width: float, height: float) -> bool:
    """Say whether it is on the displayed part of the page, and large enough to be seen."""
    if strip.size <= 1 and strip.right - strip.left < _NARROWEST_LETTER * len(strip.text):
        return False
    return strip.right > 0 and strip.left < width and 0 < strip.baseline < height + strip.size


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """Return text whose indexes are PDFium's own, which its bulk call does not promise."""
    text: str = text_page.get_text_range()
    count = text_page.count_chars()
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)


def _as_printed(text: str) -> str:
    if text.isascii() and "\t" not in text and text[-1] not in _HYPHEN_MARKS:
        return text
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.replace("\t", " ")
    return text[:-1] + "-" if text[-1] in _HYPHEN_MARKS + "\xad" else text


def _append(strips: list[Strip], strip: Strip) -> None:
    """PDFium may break a line where its text is raised or lowered; join such pieces again."""
    if not strips:
        strips.append(strip)
        return
    last = strips[-1]
    size = last.size if last.size > strip.size else strip.size
    is_level = abs(strip.baseline - last.baseline) <= 0.6 * size
    if not (is_level and -0.5 * size < strip.left - last.right < 0.8 * size):
        strips.append(strip)
        return
    space = " " if strip.left - last.right > 0.15 * size else ""
    if _is_raised(strip, beside=last):
        strip.text = RAISE + strip.text + LOWER
    elif _is_raised(last, beside=strip):
        last.text = RAISE + last.text + LOWER
        last.baseline, last.size = strip.baseline, strip.size
    last.text, last.right = last.text + space + strip.text, strip.right


def _is_raised(strip: Strip, *, beside: Strip) -> bool:
    return (
        strip.baseline < beside.baseline - 0.15 * beside.size
        and strip.size < 0.9 * beside.size
        and bool(_MAY_BE_RAISED.fullmatch(strip.text))
    )
