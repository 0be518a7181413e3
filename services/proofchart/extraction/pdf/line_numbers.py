"""Restores the line numbers of a scanned transcript or pleading.

OCR misses or misreads a few of them, but their even spacing says what they were.
"""

from itertools import combinations
from statistics import median

from proofchart.extraction.layout.margins import FULL_PAGE
from proofchart.extraction.layout.page import Strip

_FEWEST_READ = 10
_LONGEST_MISREADING = 3


def with_line_numbers(
    rows: list[list[Strip]], margin: list[Strip], size: float
) -> list[list[Strip]]:
    """Put a whole column of numbers in place of what the rows of words have there."""
    numbers = {int(word.text): word for word in margin if _is_line_number(word.text)}
    if len(numbers) < _FEWEST_READ:
        return rows
    pairs = combinations(numbers.items(), 2)
    step = median((a.baseline - b.baseline) / (m - n) for (m, a), (n, b) in pairs)
    zero = median(word.baseline - n * step for n, word in numbers.items())
    fitting = [n for n, word in numbers.items() if abs(word.baseline - zero - n * step) < step / 3]
    if len(fitting) < _FEWEST_READ or zero + step < 0:
        return rows
    right = median(numbers[n].right for n in fitting)

    def position(word: Strip) -> int:
        is_in_column = word.right < right + 0.8 * size and len(word.text) <= _LONGEST_MISREADING
        return round((word.baseline - zero) / step) if is_in_column else 0

    last, inked = max(fitting), {position(word) for word in margin if word.right > right - size}
    while last + 1 in inked:
        last += 1
    if last not in FULL_PAGE:
        return rows
    column = [
        [Strip(str(n), right - size, right, zero + n * step, size, ocr=True)]
        for n in range(1, last + 1)
    ]
    return column + [[word for word in row if not 0 < position(word) <= last] for row in rows]


def _is_line_number(text: str) -> bool:
    return len(text) < 3 and text.isdecimal() and 0 < int(text) <= FULL_PAGE[-1]
