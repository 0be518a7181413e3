"""A small sample of a text's wording, from which its likeness to another can be told.

A sketch is the smallest hashes of the text's runs of three words. Sketches are stored, so how they
are made must not change.
"""

import re
import struct
from heapq import nsmallest
from zlib import crc32

SIZE = 128
_PIECE_CHARACTERS = 32_000
_LINE_END_HYPHEN = re.compile(r"-\n\s*")
_SYMBOL = re.compile(r"[^\x00-\x7f\w]")
# Scripts that put no space between words are taken a character at a time.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_ASCII_SYMBOLS = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256))


class Sketcher:
    def __init__(self) -> None:
        self._smallest: list[int] = []
        self._last_words: list[bytes] = []
        self._lines: list[str] = []
        self._waiting = 0

    def add(self, line: str) -> None:
        self._lines.append(line)
        self._waiting += len(line)
        if self._waiting > _PIECE_CHARACTERS:
            self._take_lines()

    def finish(self) -> bytes:
        self._take_lines()
        return struct.pack(f"<{len(self._smallest)}I", *self._smallest)

    def _take_lines(self) -> None:
        text = _LINE_END_HYPHEN.sub("", "\n".join(self._lines)).lower()
        if not text.isascii():
            text = _UNSPACED.sub(r" \g<0> ", _SYMBOL.sub(" ", text))
        words = self._last_words + text.encode(errors="replace").translate(_ASCII_SYMBOLS).split()
        hashes = map(crc32, map(b" ".join, zip(words, words[1:], words[2:], strict=False)))
        cut = self._smallest[-1] if len(self._smallest) == SIZE else 2**32
        self._smallest = nsmallest(SIZE, {run for run in hashes if run < cut}.union(self._smallest))
        self._last_words, self._lines, self._waiting = words[-2:], [], 0


def overlap(one: bytes, other: bytes) -> tuple[int, int, int]:
    """Return how many sampled runs two texts share, and how many the smaller and the larger has."""
    sketches = [struct.unpack(f"<{len(each) // 4}I", each) for each in (one, other)]
    # Below the lower cut-off, each sketch holds every run that its text has.
    cut = min((each[-1] for each in sketches if len(each) == SIZE), default=2**32)
    small, large = sorted(({run for run in each if run <= cut} for each in sketches), key=len)
    return len(small & large), len(small), len(large)
