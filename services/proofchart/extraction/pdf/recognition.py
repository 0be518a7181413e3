"""Turns the words that OCR finds into strips like those of a text layer, if they are credible."""

from itertools import combinations
from statistics import mean, median

from proofchart.extraction.layout.margins import FULL_PAGE
from proofchart.extraction.layout.page import Strip
from proofchart.extraction.pdf.frame import holds_middle
from proofchart.extraction.pdf.picture import Picture
from proofchart.extraction.pdf.redactions import mark_redactions
from proofchart.extraction.pdf.tesseract import Tesseract, Word

ILLEGIBLE = "[illegible]"
_SURE, _HOPELESS = 70, 35
_FEWEST_MARGIN_NUMBERS = 10


def recognize(picture: Picture, tesseract: Tesseract) -> tuple[int, list[Strip]]:
    """Return the quarter turns that make the picture upright, and its strips when it is."""
    turns, lines = 0, tesseract.lines(picture)
    if lines and not _is_credible(lines) and (turns := tesseract.turns_to_upright(picture)):
        for _ in range(turns):
            picture = picture.turned()
        lines = tesseract.lines(picture)
    return turns, _strips(lines, picture) if _is_credible(lines) else []


def _is_credible(lines: list[list[Word]]) -> bool:
    """Tesseract reads some sideways text with confidence, but gives no baselines for it."""
    words = [word for line in lines for word in line if sum(map(str.isalnum, word.text)) > 2]
    sure = [
        word
        for word in words
        if word.confidence >= _SURE and word.rect[2] - word.rect[0] > word.rect[3] - word.rect[1]
    ]
    return len(sure) > 0.6 * len(words)


def _strips(lines: list[list[Word]], picture: Picture) -> list[Strip]:
    boxes = picture.black_boxes()
    words = [word for line in lines for word in line]
    slope, size = median(word.slope for word in words), median(word.size for word in words)
    middle = picture.width / picture.scale / 2

    def strip_of(word: Word) -> Strip:
        """Level a skewed scan, and even out sizes, which OCR only estimates."""
        left, _, right, _ = word.rect
        baseline, lean = word.baseline + slope * (middle - left), slope * (word.baseline - middle)
        evened = size if 0.8 < word.size / size < 1.25 else word.size
        return Strip(word.text, left + lean, right + lean, baseline, evened, ocr=True)

    rows = []
    for line in lines:
        row = [strip_of(w) for w in line if not any(holds_middle(box, w.rect) for box in boxes)]
        if row and mean(word.confidence for word in line) < _HOPELESS:
            row = _as_illegible(row)
        rows.append(row)
    margin, misread = _margin_numbers([strip for row in rows for strip in row], size)
    strips = [s for row in rows for s in _joined([s for s in row if s not in misread])]
    mark_redactions(strips, boxes)
    return margin + strips


def _as_illegible(row: list[Strip]) -> list[Strip]:
    """Leaving the line out would join the lines around it. A speck is no line."""
    if sum(character.isalnum() for strip in row for character in strip.text) < 2:
        return []
    row[0].text, row[0].right = ILLEGIBLE, row[-1].right
    return row[:1]


def _joined(words: list[Strip]) -> list[Strip]:
    strips = words[:1]
    for word in words[1:]:
        last = strips[-1]
        if word.left - last.right > 1.2 * word.size:
            strips.append(word)
        else:
            last.text, last.right = f"{last.text} {word.text}", word.right
    return strips


def _margin_numbers(words: list[Strip], size: float) -> tuple[list[Strip], set[Strip]]:
    """Return a whole column of line numbers, and the words that it replaces.

    OCR misses or misreads a few lone numbers, but their even spacing says what they were.
    """
    edge = min((word.right for word in words if _line_number(word)), default=0) + 1.5 * size
    column = [word for word in words if word.right < edge and len(word.text) <= 3]
    numbers = {_line_number(word): word for word in column if _line_number(word)}
    if len(numbers) < _FEWEST_MARGIN_NUMBERS:
        return [], set()
    pairs = combinations(numbers.items(), 2)
    step = median((a.baseline - b.baseline) / (m - n) for (m, a), (n, b) in pairs)
    zero = median(word.baseline - n * step for n, word in numbers.items())
    fitting = [n for n, word in numbers.items() if abs(word.baseline - zero - n * step) < step / 3]
    if len(fitting) < _FEWEST_MARGIN_NUMBERS or max(fitting) not in FULL_PAGE or zero + step < 0:
        return [], set()
    last, right = max(fitting), median(numbers[n].right for n in fitting)
    margin = [
        Strip(str(n), right - size, right, zero + n * step, size, ocr=True)
        for n in range(1, last + 1)
    ]
    return margin, {word for word in column if 0.5 < (word.baseline - zero) / step < last + 0.5}


def _line_number(word: Strip) -> int:
    is_number = len(word.text) < 3 and word.text.isdecimal()
    return int(word.text) if is_number and int(word.text) <= FULL_PAGE[-1] else 0
