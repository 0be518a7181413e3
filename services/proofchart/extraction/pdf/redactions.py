"""Writes a word where a black box stands, so that no sentence reads on across it."""

from proofchart.extraction.layout.page import Strip
from proofchart.extraction.pdf.frame import Rect

REDACTED = "[redacted]"
_MOST_ON_A_PAGE = 300


def mark_redactions(strips: list[Strip], boxes: list[Rect]) -> None:
    """Put each box among the strips, as if it had been drawn in its place in their order."""
    if not strips:
        return
    for left, top, right, bottom in boxes[:_MOST_ON_A_PAGE]:
        level = [at for at, s in enumerate(strips) if top < s.baseline - 0.3 * s.size < bottom]
        if level:
            at = min(level, key=lambda at: max(strips[at].left - right, left - strips[at].right))
            baseline, follows = strips[at].baseline, strips[at].left < left
        else:
            at = min(range(len(strips)), key=lambda at: abs(strips[at].baseline - top))
            baseline = min(bottom, top + strips[at].size)
            follows = strips[at].baseline < baseline
        size, is_ocr = strips[at].size, strips[at].ocr
        # A box is often drawn over the spaces beside its words.
        inset = min(0.3 * size, (right - left) / 3)
        marker = Strip(REDACTED, left + inset, right - inset, baseline, size, ocr=is_ocr)
        strips.insert(at + follows, marker)
