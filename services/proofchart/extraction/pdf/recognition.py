"""Turns the words that OCR finds into strips like those of a text layer, if they are credible."""

from statistics import mean, median

from proofchart.extraction.layout.page import Strip
from proofchart.extraction.pdf.frame import holds_middle
from proofchart.extraction.pdf.line_numbers import with_line_numbers
from proofchart.extraction.pdf.picture import Picture
from proofchart.extraction.pdf.redactions import mark_redactions
from proofchart.extraction.pdf.tesseract import Tesseract, Word

ILLEGIBLE = "[illegible]"
_SURE, _HOPELESS = 70, 35
_LEAST_INK_IN_A_MARGIN = 0.08


def recognize(picture: Picture, tesseract: Tesseract) -> tuple[int, list[Strip]]:
    """Return the quarter turns that make the picture upright, and its strips when it is."""
    turns, lines = 0, tesseract.lines(picture)
    if lines and not _is_credible(lines) and (turns := tesseract.turns_to_upright(picture)):
        for _ in range(turns):
            picture = picture.turned()
        lines = tesseract.lines(picture)
    if not _is_credible(lines):
        return 0, []
    margin = _margin_words(lines, picture, tesseract)
    if _has_questions([*lines, margin]):
        # Looking for columns, tesseract takes a stack of Qs and As for one, and garbles it.
        lines = tesseract.lines(picture, is_one_block=True)
    return (turns, _strips(lines, margin, picture)) if _is_credible(lines) else (0, [])


def _has_questions(lines: list[list[Word]]) -> bool:
    labels = [
        word.text[0] for line in lines for word in line if word.text.rstrip(".:") in ("Q", "A")
    ]
    return "Q" in labels and len(labels) > 2


def _margin_words(lines: list[list[Word]], picture: Picture, tesseract: Tesseract) -> list[Word]:
    """Read the left margin by itself: on a whole page, tesseract takes lone numbers for specks."""
    worded = ([w for w in line if any(map(str.isalpha, w.text))] for line in lines)
    lefts = sorted(words[0].rect[0] for words in worded if len(words) > 1)
    margin = picture.left_of(lefts[len(lefts) // 5] - 3 if lefts else 0)
    if margin.inked_share() < _LEAST_INK_IN_A_MARGIN:
        return []
    return [word for line in tesseract.lines(margin, is_one_block=True) for word in line]


def _is_credible(lines: list[list[Word]]) -> bool:
    """Tesseract reads some sideways text with confidence, but gives no baselines for it."""
    words = [word for line in lines for word in line if sum(map(str.isalnum, word.text)) > 2]
    sure = [
        word
        for word in words
        if word.confidence >= _SURE and word.rect[2] - word.rect[0] > word.rect[3] - word.rect[1]
    ]
    return len(sure) > 0.6 * len(words)


def _strips(lines: list[list[Word]], margin: list[Word], picture: Picture) -> list[Strip]:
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
    rows = with_line_numbers(rows, [strip_of(word) for word in margin], size)
    strips = [strip for row in rows for strip in _joined(row)]
    mark_redactions(strips, boxes)
    return strips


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
