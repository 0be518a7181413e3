"""Reads a page's text layer into strips, in the order in which they are drawn.

A call into PDFium costs about as much as extracting a character, so a plain line is measured at
its ends. Only a line with gaps in it is measured word by word.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from ctypes import c_double
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.layout.page import LOWER, RAISE, Strip

_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?|[\ufffe\x02]")
_CHARACTER = re.compile(r"\S")
_WORD = re.compile(r"\S+")
_WORD_START = re.compile(r"(?<!\w)[^\W\d_]{2}")
_MAY_BE_RAISED = re.compile(r"[-−–+]?[\d*†‡]+(?:,\d+)*|(?<=\d)[nx]\b")
_MAY_HAVE_MARGIN = re.compile(r"\d\d?[ :]")
_ENDS_WITH_TIME = re.compile(r":\d\d(?: ?[AP]M)?$")
_NO_CHARACTER = re.compile(r"[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\ufffd]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_UNMAPPED = re.compile(r"[\ufffd\ue000-\uf8ff]")
_HYPHEN_MARKS = "\ufffe\x02"
_SLANTED = -1
_WATERMARK_SIZE = 24
_SIDE_MARGIN = 0.08


@dataclass
class TextLayer:
    """Positions are those of the page once it is turned so that most of its text is upright."""

    height: float
    strips: list[Strip] = field(default_factory=list)
    # Text that runs in another direction, such as the label of an axis.
    turned: list[Strip] = field(default_factory=list)
    # Turned text at the very edge of the sheet, such as a printer's or a court's stamp.
    turned_stamps: list[str] = field(default_factory=list)
    # The fonts do not say which characters their shapes stand for.
    is_garbled: bool = False


def text_layer_of(page: pypdfium2.PdfPage) -> TextLayer:
    text_page = page.get_textpage()
    try:
        return _Survey(text_page, page.get_bbox()).layer()
    finally:
        text_page.close()


class _Survey:
    def __init__(self, text_page: pypdfium2.PdfTextPage, bounds: tuple[float, ...]) -> None:
        self._handle = text_page.raw
        self._text = _NO_CHARACTER.sub("\ufffd", _characters(text_page))
        self._bounds = bounds
        self._turn = 0
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._doubles = c_double(), c_double(), c_double(), c_double()

    def layer(self) -> TextLayer:
        by_turn: dict[int, list[Strip]] = {}
        weights: Counter[int] = Counter()
        for line in _LINE.finditer(self._text):
            start, text = line.start(), line[0].rstrip()
            for strip in self._strips(start, start + len(text)):
                _append(by_turn.setdefault(self._turn, []), strip)
            weights[self._turn] += len(text) if self._turn != _SLANTED else 0
        upright = max((0, 1, 2, 3), key=weights.__getitem__)
        layer = TextLayer(self._height(upright), by_turn.pop(upright, []))
        for turn, strips in by_turn.items():
            for strip in strips:
                depth = strip.baseline / self._height(turn)
                if turn != _SLANTED and not _SIDE_MARGIN < depth < 1 - _SIDE_MARGIN:
                    layer.turned_stamps.append(strip.text)
                elif turn != _SLANTED or strip.size < _WATERMARK_SIZE:
                    layer.turned.append(strip)
        layer.is_garbled = len(_UNMAPPED.findall(self._text)) > 0.3 * weights.total() + 10
        return layer

    def _height(self, turn: int) -> float:
        left, bottom, right, top = self._bounds
        return max(1.0, right - left if turn in (1, 3) else top - bottom)

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._bounds
        if self._turn <= 0:
            return x - left, top - y
        if self._turn == 1:
            return y - bottom, x - left
        return (right - x, y - bottom) if self._turn == 2 else (top - y, right - x)

    def _upright_box(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[float, float, float, float]:
        if self._turn <= 0:
            x, y = self._bounds[0], self._bounds[3]
            return left - x, y - top, right - x, y - bottom
        (x1, y1), (x2, y2) = self._upright(left, top), self._upright(right, bottom)
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    def _character(self, index: int) -> tuple[float, float, float, float]:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, box)
        return self._upright_box(box.left, box.top, box.right, box.bottom)

    def _baseline(self, index: int) -> float:
        x, y = self._doubles[:2]
        pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return self._upright(x.value, y.value)[1]

    def _size(self, index: int) -> float:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
        size: float = pdfium.FPDFText_GetFontSize(self._handle, index)
        return abs(size) * math.hypot(matrix.c, matrix.d)

    def _measure(self, start: int, end: int, *, sets_turn: bool = False) -> Strip:
        letters = _WORD_START.search(self._text, (start + end) // 2, end)
        letters = letters or _WORD_START.search(self._text, start, end)
        probe = letters.start() if letters else start
        size = self._size(probe)
        if sets_turn:
            quarters = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
            self._turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else _SLANTED
        first, last = self._character(start), self._character(end - 1)
        height = max(first[3] - first[1], last[3] - last[1])
        # Some fonts are drawn at a nominal size of 1, and scaled by a matrix of their own.
        if self._turn != _SLANTED and not height / 6 < size < height * 6:
            size = height
        left, right = min(first[0], last[0]), max(first[2], last[2])
        return Strip("", left, right, self._baseline(probe), max(size, 1.0))

    def _strips(self, start: int, end: int) -> Iterator[Strip]:
        whole = self._measure(start, end, sets_turn=True)
        widest_gap, has_raised = self._irregularities(whole, start, end)
        if widest_gap == math.inf:
            # PDFium runs a column of single characters, such as 1 to 9, together as one word.
            spans = self._spans(whole, start, end, _CHARACTER.finditer(self._text, start, end))
        elif widest_gap > whole.size:
            spans = self._spans(whole, start, end, _WORD.finditer(self._text, start, end))
        elif self._may_have_margins(start, end):
            words = list(_WORD.finditer(self._text, start, end))
            spans = self._spans(whole, start, end, words[1:3] + words[3:][-2:])
        else:
            spans = [(start, end)]
        for first, last in spans:
            strip = self._measure(first, last) if len(spans) > 1 else whole
            text = self._with_raised(strip, first, last) if has_raised else self._text[first:last]
            strip.text = _as_printed(text)
            yield strip

    def _may_have_margins(self, start: int, end: int) -> bool:
        """A transcript may draw a line's number, words and time as one run, padded with spaces."""
        return bool(
            _MAY_HAVE_MARGIN.match(self._text, start)
            or _ENDS_WITH_TIME.search(self._text, max(start, end - 6), end)
        )

    def _irregularities(self, line: Strip, start: int, end: int) -> tuple[float, bool]:
        """Find, from the boxes of the runs that draw a line, its widest gap and any raised text."""
        count = pdfium.FPDFText_CountRects(self._handle, start, end - start)
        if count < 2 or self._turn == _SLANTED:
            return 0, False
        widest_gap, reached, highest = 0.0, line.left, line.baseline
        a, b, c, d = self._doubles
        for index in range(count):
            pdfium.FPDFText_GetRect(self._handle, index, a, b, c, d)
            left, _, right, bottom = self._upright_box(a.value, b.value, c.value, d.value)
            gap = abs(left - reached) if abs(bottom - line.baseline) < line.size else math.inf
            if gap > widest_gap:
                widest_gap = gap
            if bottom < highest:
                highest = bottom
            reached = right
        return widest_gap, highest < line.baseline - 0.15 * line.size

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


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """Return text whose indexes are PDFium's own, which its bulk call does not promise."""
    text: str = text_page.get_text_range()
    count = text_page.count_chars()
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)


def _as_printed(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.replace("\t", " ")
    return text[:-1] + "-" if text[-1] in _HYPHEN_MARKS + "\xad" else text


def _append(strips: list[Strip], strip: Strip) -> None:
    """PDFium may break a line where its text is raised or lowered; join such pieces again."""
    last = strips[-1] if strips else None
    size = max(last.size, strip.size) if last else 0
    if (
        last is None
        or abs(strip.baseline - last.baseline) > 0.6 * size
        or not -0.5 * size < strip.left - last.right < 0.8 * size
    ):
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
