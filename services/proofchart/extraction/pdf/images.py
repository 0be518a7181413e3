"""Says whether a page shows something that its text layer does not hold."""

from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

# With more text than this, a page's pictures illustrate it, and it is not worth looking.
MOST_TEXT_OVER_A_SCAN = 1_000
_SHAPES_IN_DRAWN_TEXT = 200


@dataclass
class Artwork:
    image_share: float = 0
    shapes: int = 0
    # Invisible text is what OCR leaves over a scan.
    has_invisible_text: bool = False

    def outweighs(self, characters: int) -> bool:
        """Say whether this, and not a body of so many characters, is the page's content."""
        if not characters:
            return self.image_share > 0 or self.shapes > _SHAPES_IN_DRAWN_TEXT
        is_mostly_image = self.image_share > 0.15 and characters < min(600, 800 * self.image_share)
        return is_mostly_image and not self.has_invisible_text


def artwork_of(page: pypdfium2.PdfPage) -> Artwork:
    width, height = page.get_size()
    artwork = Artwork()
    scales = {0: 1 / max(width * height, 1)}
    for each in page.get_objects():
        if each.type == pdfium.FPDF_PAGEOBJ_PATH:
            artwork.shapes += max(0, pdfium.FPDFPath_CountSegments(each.raw) - 5)
        elif each.type == pdfium.FPDF_PAGEOBJ_TEXT:
            mode = pdfium.FPDFTextObj_GetTextRenderMode(each.raw)
            artwork.has_invisible_text |= mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        elif each.type in (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM):
            matrix = each.get_matrix()
            share = scales[each.level] * abs(matrix.a * matrix.d - matrix.b * matrix.c)
            if each.type == pdfium.FPDF_PAGEOBJ_IMAGE:
                artwork.image_share += share
            else:
                scales[each.level + 1] = share
    return artwork
