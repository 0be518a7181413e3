"""A text's bare letters and digits, a byte each: the form in which it is searched.

A skeleton forgets case, accents, spacing and punctuation, so every way of typesetting some words
has the same one. So do some different words: equal skeletons nominate a place and prove nothing.
"""

import string
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from proofchart.text.typography import QUOTES

_BLOCK = 128
_MOST_REMEMBERED = 50_000
_KEPT = (string.ascii_letters + string.digits).encode()
_DROPPED = bytes(code for code in range(128) if code not in _KEPT)
_LOWER_CASE = bytes(range(256)).lower()
_ONE_IF_KEPT = bytes(code in _KEPT for code in range(256))


class _Reductions(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, character: int) -> str:
        decomposed = unicodedata.normalize("NFKD", chr(character)).casefold().replace("œ", "oe")
        codes = [ord(part) for part in decomposed if part.isalnum()]
        letters = "".join(chr(code if code < 128 else 128 + code % 128) for code in codes)
        if len(self) < _MOST_REMEMBERED:
            self[character] = letters
        return letters


_REDUCED = _Reductions(dict.fromkeys(map(ord, QUOTES), ""))


def skeleton_of(text: str) -> bytes:
    if text.isascii():
        return text.encode().translate(_LOWER_CASE, _DROPPED)
    return text.translate(_REDUCED).encode("latin-1")


class Skeleton:
    """The skeleton of a long text, with the way back to the text's own offsets."""

    def __init__(self, text: str) -> None:
        blocks = [skeleton_of(text[at : at + _BLOCK]) for at in range(0, len(text), _BLOCK)]
        self._text = text
        self._block_starts = list(accumulate(map(len, blocks), initial=0))
        self.letters = b"".join(blocks)

    def offset(self, position: int) -> int:
        """Return the offset of the character that gave the letter at `position`."""
        number = bisect_right(self._block_starts, position) - 1
        start, earlier = number * _BLOCK, position - self._block_starts[number]
        block = self._text[start : start + _BLOCK]
        if block.isascii():
            kept = block.encode().translate(_ONE_IF_KEPT)
            return start + kept.replace(b"\1", b"\0", earlier).index(1)
        sizes = map(len, map(_REDUCED.__getitem__, map(ord, block)))
        return start + bisect_right(list(accumulate(sizes)), earlier)

    def position(self, offset: int) -> int:
        """Return how many letters come before the character at `offset`."""
        number = offset // _BLOCK
        return self._block_starts[number] + len(skeleton_of(self._text[number * _BLOCK : offset]))
