"""What was read from one page of a PDF, and how it becomes a page for the layout rules."""

from dataclasses import dataclass, field

from proofchart.extraction.layout import stamps
from proofchart.extraction.layout.furniture import MARGIN_SHARE
from proofchart.extraction.layout.page import Page, Strip
from proofchart.extraction.pdf.artwork import Artwork
from proofchart.extraction.pdf.frame import Frame

SLANTED = -1
_WATERMARK_SIZE = 24
_SIDE_MARGIN = 0.08


@dataclass
class Sheet:
    frame: Frame
    # Strips in the order of drawing, under the turn of the page that makes them upright.
    strips: dict[int, list[Strip]] = field(default_factory=dict)
    # The turn of most of the text.
    upright: int = 0
    artwork: Artwork = field(default_factory=Artwork)
    # The fonts do not say which characters their shapes stand for.
    is_garbled: bool = False
    has_hidden_text: bool = False
    is_ocr: bool = False

    def needs_ocr(self) -> bool:
        """Stamps, and whatever stands in the margins, do not make a scan a page of text."""
        if self.is_ocr or not self.artwork.outweighs(0):
            return self.is_garbled
        height = self.frame.size(self.upright)[1]
        characters = sum(
            len(strip.text)
            for strip in self.strips.get(self.upright, [])
            if MARGIN_SHARE < strip.baseline / height < 1 - MARGIN_SHARE
            and not stamps.is_court_stamp(strip.text)
        )
        return self.is_garbled or self.artwork.outweighs(characters)

    def pages(self, number: int) -> tuple[Page, list[Page]]:
        """Return the page, and apart from it any text that runs in another direction."""
        body = self._page(number, self.upright)
        others = {turn: self._page(number, turn) for turn in self.strips if turn != self.upright}
        for turn, page in others.items():
            if turn == SLANTED:
                page.strips = [strip for strip in page.strips if strip.size < _WATERMARK_SIZE]
                continue
            strips, page.strips = page.strips, []
            for strip in strips:
                if _SIDE_MARGIN < strip.baseline / page.height < 1 - _SIDE_MARGIN:
                    page.strips.append(strip)
                else:
                    body.bates = body.bates or stamps.bates_number(strip.text)
        return body, list(others.values())

    def _page(self, number: int, turn: int) -> Page:
        width, height = self.frame.size(turn)
        displayed = (self.frame.rotation - max(turn, 0)) % 4
        return Page(number, self.strips.get(turn, []), height, width, displayed)
