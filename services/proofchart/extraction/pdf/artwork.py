"""Surveys what a page draws: its images and shapes, and text that may not show."""

from collections.abc import Iterable
from ctypes import Array, byref, c_float, c_int, c_uint
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.pdf import calls
from proofchart.extraction.pdf.frame import Frame, Rect

# As a share of the page. A smaller image is a logo or a signature.
SMALLEST_SCAN = 0.15
_SHAPES_IN_DRAWN_TEXT = 200
_SMALLEST_PATCH = 4
# One path may draw many rectangles, or one box with round corners. Any other is a logo.
_SEGMENTS_IN_A_RECTANGLE, _MOST_SEGMENTS_IN_A_BOX = 5, 20
_BLACK, _WHITE, _CLEAR = 50, 245, 10
_FILLED = pdfium.FPDF_TEXTRENDERMODE_FILL
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)


class Patch(NamedTuple):
    """An image or a filled shape, which may lie behind text or over it."""

    rect: Rect
    texts_before: int
    is_image: bool = False
    is_black_box: bool = False
    is_white: bool = False


class FaintText(NamedTuple):
    handle: calls.Handle
    rect: Rect
    # Otherwise it is not painted at all, like the text that OCR leaves over a scan.
    is_white: bool

    @property
    def has_shapes(self) -> bool:
        """Spaces have none, and nor have the letters of some fonts made for OCR."""
        return self.rect[3] - self.rect[1] > 0.1


@dataclass
class Artwork:
    """Rectangles are in points from the top left corner of the unturned page."""

    image_share: float = 0
    shapes: int = 0
    texts: list[calls.Handle] = field(default_factory=list)
    faint: list[FaintText] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    def outweighs(self, characters: int) -> bool:
        """Say whether this, and not a body of so many characters, is the page's content."""
        if not characters:
            return self.image_share > 0 or self.shapes > _SHAPES_IN_DRAWN_TEXT
        return self.image_share > SMALLEST_SCAN and characters < min(600, 800 * self.image_share)


def artwork_of(page: pypdfium2.PdfPage, frame: Frame) -> Artwork:
    survey = _Survey(frame)
    objects = map(calls.page_object, repeat(page.raw), range(pdfium.FPDFPage_CountObjects(page)))
    survey.add(objects, None)
    return survey.artwork


def _references(values: Array[c_uint] | Array[c_float]) -> list[object]:
    return [byref(values, 4 * at) for at in range(len(values))]


class _Survey:
    def __init__(self, frame: Frame) -> None:
        self.artwork = Artwork()
        self._frame = frame
        self._color, self._bounds = (c_uint * 4)(), (c_float * 4)()
        self._to_color, self._to_bounds = _references(self._color), _references(self._bounds)

    def add(self, objects: Iterable[calls.Handle], matrix: pypdfium2.PdfMatrix | None) -> None:
        color, (red, green, blue, alpha) = self._color, self._to_color
        for each in objects:
            mode = calls.text_mode(each)
            if mode < 0:
                self._add_drawing(each, matrix)
                continue
            self.artwork.texts.append(each)
            if mode in _UNPAINTED:
                self._add_faint(each, matrix, is_white=False)
            elif mode == _FILLED and calls.fill_color(each, red, green, blue, alpha):
                if color[3] < _CLEAR:
                    self._add_faint(each, matrix, is_white=False)
                elif color[0] > _WHITE and min(color) > _WHITE:
                    self._add_faint(each, matrix, is_white=True)

    def _add_faint(
        self, text: calls.Handle, matrix: pypdfium2.PdfMatrix | None, *, is_white: bool
    ) -> None:
        faint = FaintText(text, self._rect(text, matrix), is_white)
        if faint.has_shapes or not is_white:
            self.artwork.faint.append(faint)

    def _add_drawing(self, drawing: calls.Handle, matrix: pypdfium2.PdfMatrix | None) -> None:
        artwork, kind = self.artwork, calls.object_type(drawing)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            self._add_form(drawing, matrix)
            return
        left, top, right, bottom = rect = self._rect(drawing, matrix)
        is_image = kind == pdfium.FPDF_PAGEOBJ_IMAGE
        if is_image:
            width, height = self._frame.size(0)
            artwork.image_share += (right - left) * (bottom - top) / (width * height)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            segments = calls.count_segments(drawing)
            artwork.shapes += max(0, segments - _SEGMENTS_IN_A_RECTANGLE)
            if right - left > _SMALLEST_PATCH < bottom - top:
                self._add_shape(drawing, rect, segments)
            return
        artwork.patches.append(Patch(rect, len(artwork.texts), is_image))

    def _add_shape(self, path: calls.Handle, rect: Rect, segments: int) -> None:
        is_filled, is_stroked = c_int(), c_int()
        calls.path_mode(path, byref(is_filled), byref(is_stroked))
        if is_filled.value:
            color = self._color[:3] if calls.fill_color(path, *self._to_color) else [128]
            is_boxy = segments <= _MOST_SEGMENTS_IN_A_BOX or not segments % _SEGMENTS_IN_A_RECTANGLE
            is_black, is_white = is_boxy and max(color) < _BLACK, min(color) > _WHITE
            patch = Patch(rect, len(self.artwork.texts), is_black_box=is_black, is_white=is_white)
            self.artwork.patches.append(patch)

    def _add_form(self, form: calls.Handle, outer: pypdfium2.PdfMatrix | None) -> None:
        raw = pdfium.FS_MATRIX()
        calls.object_matrix(form, byref(raw))
        matrix = pypdfium2.PdfMatrix.from_raw(raw)
        objects = map(calls.form_object, repeat(form), range(calls.count_form_objects(form)))
        self.add(objects, matrix.multiply(outer) if outer else matrix)

    def _rect(self, each: calls.Handle, matrix: pypdfium2.PdfMatrix | None) -> Rect:
        calls.object_bounds(each, *self._to_bounds)
        bounds = self._bounds[:]
        return self._frame.upright(0, *(matrix.on_rect(*bounds) if matrix else bounds))
