"""Finds the text that a reader of a page cannot see, and the boxes that redact it.

What the page draws only says where to look. Pixels decide, so that white words on a dark band and
words under a highlighter stay.
"""

import sys
from ctypes import byref, c_double
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.pdf import calls
from proofchart.extraction.pdf.artwork import SMALLEST_SCAN, Artwork, Patch
from proofchart.extraction.pdf.frame import (
    Frame,
    Rect,
    around,
    grown,
    holds_middle,
    overlap,
    shared,
)
from proofchart.extraction.pdf.picture import DARK, LOWEST_BOX, NARROWEST_BOX, picture_of

_SCALE, _MOST_PIXELS = 2, 4_000_000
_LEAST_CONTRAST = 20
_LARGEST_PAPER = (0, 0, 14_400, 14_400)
_MOST_PLACES = 500
_SHARE_OF_A_SCAN = 0.8


@dataclass
class Unseen:
    # Indexes into the page's text.
    characters: set[int] = field(default_factory=set)
    # In points from the top left corner of the unturned page.
    redactions: list[Rect] = field(default_factory=list)


class Visibility:
    """Make this before the page's text is loaded: it turns off the text that cannot show."""

    def __init__(self, page: pypdfium2.PdfPage, frame: Frame, artwork: Artwork) -> None:
        self._page, self._frame, self._artwork = page, frame, artwork
        self.has_hidden_text = False
        self._white_on_color: list[Rect] = []
        has_scan = artwork.image_share > SMALLEST_SCAN
        scans = [patch.rect for patch in artwork.patches if patch.is_image and has_scan]
        colored = [patch.rect for patch in artwork.patches if not patch.is_white]
        over_scans = []
        for text in artwork.faint:
            grounds = colored if text.is_white else scans
            if len(grounds) <= _MOST_PLACES and not any(overlap(text.rect, g) for g in grounds):
                calls.set_active(text.handle, False)
                self.has_hidden_text |= text.has_shapes
            elif text.is_white:
                self._white_on_color.append(grown(text.rect, 2))
            else:
                over_scans.append(text)
        self.has_ocr_layer = (
            any(text.has_shapes for text in over_scans)
            or len(over_scans) > len(artwork.texts) / 2
            or any(map(self._is_scan_over_text, artwork.patches))
        )

    def _is_scan_over_text(self, patch: Patch) -> bool:
        if not patch.is_image or patch.texts_before <= len(self._artwork.texts) / 2:
            return False
        (left, top, right, bottom), (width, height) = patch.rect, self._frame.size(0)
        return (right - left) * (bottom - top) > _SHARE_OF_A_SCAN * width * height

    def unseen(self, text_page: pypdfium2.PdfTextPage, annotations: list[Rect]) -> Unseen:
        boxes = annotations + [patch.rect for patch in self._artwork.patches if _is_box(patch)]
        places = (boxes + self._covers(text_page) + self._white_on_color)[:_MOST_PLACES]
        paper = shared((0, 0, *self._frame.size(0)), _LARGEST_PAPER)
        places = [shared(place, paper) for place in places if overlap(place, paper)]
        if not places or not self._artwork.texts:
            return Unseen()
        part = shared(grown(around(places), 2), paper)
        picture = picture_of(self._page, self._frame, 0, part, _SCALE, _MOST_PIXELS)
        unseen, banners = Unseen(), set()
        worded = [place for place in places if self._has_text(text_page, place)]
        for index, ink in self._inks(text_page, worded):
            for place in (place for place in worded if holds_middle(place, ink)):
                shades = picture.shades_in(shared(grown(ink, 0.5), grown(place, -0.5)))
                if not shades:
                    continue
                if max(shades) - min(shades) >= _LEAST_CONTRAST:
                    if min(shades) < DARK and shades[0] < DARK and shades[-1] < DARK:
                        banners.add(place)
                elif shades[0] < DARK or not self.has_ocr_layer:
                    unseen.characters.add(index)
        self.has_hidden_text |= bool(unseen.characters)
        boxes = [box for box in boxes if shared(box, paper) not in banners]
        unseen.redactions = [
            found
            for found in (picture.black_boxes() if boxes else [])
            if any(holds_middle(box, found) for box in boxes)
        ]
        return unseen

    def _covers(self, text_page: pypdfium2.PdfTextPage) -> list[Rect]:
        """Return the patches that are drawn where there is text already."""
        late = [patch for patch in self._artwork.patches if patch.texts_before]
        order = {text.value: at for at, text in enumerate(self._artwork.texts)} if late else {}
        covers = []
        for patch in late[-_MOST_PLACES:]:
            left, top, right, bottom = patch.rect
            x, y = self._frame.left + (left + right) / 2, self._frame.top - (top + bottom) / 2
            reach = max(0, right - left - 4), max(0, bottom - top - 4)
            index = pdfium.FPDFText_GetCharIndexAtPos(text_page.raw, x, y, *reach)
            text = calls.character_object(text_page.raw, index).value
            if text in order and order[text] < patch.texts_before:
                covers.append(patch.rect)
        return covers

    def _has_text(self, text_page: pypdfium2.PdfTextPage, place: Rect) -> bool:
        x, y = self._frame.left, self._frame.top
        bounds = x + place[0], y - place[1], x + place[2], y - place[3]
        return bool(pdfium.FPDFText_GetBoundedText(text_page, *bounds, None, 0))

    def _inks(self, text_page: pypdfium2.PdfTextPage, places: list[Rect]) -> list[tuple[int, Rect]]:
        """Return the index and the bounds of each character that is level with these places."""
        levels = {y for _, top, _, bottom in places for y in range(int(top), int(bottom) + 1)}
        left, right, low, high = edges = [c_double() for _ in range(4)]
        references, inks, handle = [byref(edge) for edge in edges], [], text_page.raw
        for index in range(text_page.count_chars() if places else 0):
            calls.character_ink(handle, index, *references)
            is_level = (self._frame.top - (low.value + high.value) / 2) // 1 in levels
            if is_level and not _is_space(pdfium.FPDFText_GetUnicode(handle, index)):
                ink = self._frame.upright(0, left.value, low.value, right.value, high.value)
                inks.append((index, ink))
        return inks


def _is_space(code: int) -> bool:
    return code <= sys.maxunicode and chr(code).isspace()


def _is_box(patch: Patch) -> bool:
    left, top, right, bottom = patch.rect
    return patch.is_black_box and right - left >= NARROWEST_BOX and bottom - top >= LOWEST_BOX
