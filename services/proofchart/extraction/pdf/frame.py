"""Converts a PDF's own coordinates to those of its page held so that some text is upright.

A `turn` counts the quarter turns, clockwise, that the page is given. Its own rotation is one.
"""

from dataclasses import dataclass

# The least x and y, then the greatest.
Rect = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Frame:
    """The part of a page that is displayed, and the turn that it is displayed at."""

    left: float
    bottom: float
    right: float
    top: float
    rotation: int

    def size(self, turn: int) -> tuple[float, float]:
        width, height = max(1.0, self.right - self.left), max(1.0, self.top - self.bottom)
        return (height, width) if turn in (1, 3) else (width, height)

    def upright(self, turn: int, x1: float, y1: float, x2: float, y2: float) -> Rect:
        """Return a rectangle in points from the top left corner of the turned page."""
        if turn <= 0:
            left, top = self.left, self.top
            return x1 - left, top - y2, x2 - left, top - y1
        left, bottom, right, top = self.left, self.bottom, self.right, self.top
        if turn == 1:
            return y1 - bottom, x1 - left, y2 - bottom, x2 - left
        if turn == 2:
            return right - x2, y1 - bottom, right - x1, y2 - bottom
        return top - y2, right - x2, top - y1, right - x1

    def turned(self, turn: int, rect: Rect) -> Rect:
        """Return where a rectangle of the unturned page lies once the page is turned."""
        x1, y1, x2, y2 = rect
        return self.upright(turn, x1 + self.left, self.top - y2, x2 + self.left, self.top - y1)


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def holds_middle(outer: Rect, inner: Rect) -> bool:
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[0] < x < outer[2] and outer[1] < y < outer[3]


def grown(rect: Rect, by: float) -> Rect:
    return rect[0] - by, rect[1] - by, rect[2] + by, rect[3] + by


def shared(a: Rect, b: Rect) -> Rect:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def around(rects: list[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
