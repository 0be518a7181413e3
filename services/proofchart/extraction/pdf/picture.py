"""A page, or part of one, rendered in shades of gray."""

import math
import re
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from proofchart.extraction.pdf.frame import Frame, Rect

DARK = 70
_ONE_IF_DARK = bytes(shade < DARK for shade in range(256))
_ONE_IF_GRAY = bytes(shade < 160 for shade in range(256))
# In points. A bullet is smaller, and so is the stroke of any letter.
NARROWEST_BOX, LOWEST_BOX = 11, 7


@dataclass(frozen=True)
class Picture:
    """Methods take and give points from the top left corner of the page."""

    shades: bytes
    width: int
    height: int
    # Pixels in a point.
    scale: float
    left: float = 0
    top: float = 0

    def shades_in(self, rect: Rect) -> bytes:
        left, right = (self._pixel(x - self.left, self.width) for x in rect[::2])
        top, bottom = (self._pixel(y - self.top, self.height) for y in rect[1::2])
        rows = range(top * self.width, bottom * self.width, self.width)
        return b"".join([self.shades[row + left : row + right] for row in rows])

    def _pixel(self, points: float, most: int) -> int:
        return round(max(0, min(most, points * self.scale)))

    def left_of(self, x: float) -> "Picture":
        width = max(1, self._pixel(x, self.width))
        rows = (self.shades[row : row + width] for row in range(0, len(self.shades), self.width))
        return Picture(b"".join(rows), width, self.height, self.scale)

    def inked_share(self) -> float:
        """Return the share of rows that cross more than the rules that run down the picture."""
        rows = (
            self.shades[row : row + self.width] for row in range(0, len(self.shades), self.width)
        )
        strokes = sorted(row.translate(_ONE_IF_GRAY).count(b"\x00\x01") for row in rows)
        rules = strokes[len(strokes) // 3]
        return sum(count > rules for count in strokes) / len(strokes)

    def turned(self) -> "Picture":
        """Return a picture of a whole page after a quarter turn clockwise."""
        columns = [self.shades[x :: self.width][::-1] for x in range(self.width)]
        return Picture(b"".join(columns), self.height, self.width, self.scale)

    def as_pgm(self) -> bytes:
        return b"P5 %d %d 255\n" % (self.width, self.height) + self.shades

    def black_boxes(self) -> list[Rect]:
        """Find the solid black rectangles, other than those that touch the picture's sides."""
        long_run = re.compile(b"\x01{%d,}" % math.ceil(NARROWEST_BOX * self.scale))
        growing: list[tuple[int, int, int]] = []
        found = []
        for y in [*range(0, self.height, math.ceil(self.scale)), self.height]:
            row = self.shades[y * self.width : (y + 1) * self.width].translate(_ONE_IF_DARK)
            begun = {round(box[0] / self.scale): box for box in growing}
            above, growing = growing, []
            for run in long_run.finditer(row):
                left, right = run.span()
                near = (begun.get(round(left / self.scale) + step) for step in (0, -1, 1))
                same = (box for box in near if box and abs(box[2] - right) < 2 * self.scale)
                growing.append(next(same, (left, y, right)))
            found += [(*box, y) for box in set(above).difference(growing)]
        return [
            (
                self.left + left / self.scale,
                self.top + top / self.scale,
                self.left + right / self.scale,
                self.top + bottom / self.scale,
            )
            for left, top, right, bottom in sorted(found)
            if bottom - top >= LOWEST_BOX * self.scale and left and right < self.width
        ]


def picture_of(
    page: pypdfium2.PdfPage, frame: Frame, turn: int, part: Rect, scale: float, most_pixels: int
) -> Picture:
    """Render part of the turned page, at less than `scale` if it would be too large."""
    left, top, right, bottom = part
    scale = min(scale, math.sqrt(most_pixels / max(1, (right - left) * (bottom - top))))
    width, height = (max(1, round(side * scale)) for side in (right - left, bottom - top))
    x, y = round(left * scale), round(top * scale)
    whole = [round(side * scale) for side in frame.size(turn)]
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_Gray)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    flags = pdfium.FPDF_ANNOT | pdfium.FPDF_RENDER_LIMITEDIMAGECACHE
    pdfium.FPDF_RenderPageBitmap(bitmap, page, -x, -y, *whole, (turn - frame.rotation) % 4, flags)
    shades = bytes(bitmap.buffer)
    bitmap.close()
    return Picture(shades, width, height, scale, x / scale, y / scale)
