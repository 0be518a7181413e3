"""Finds one skeleton in another, exactly or nearly, and indexes it once that pays."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

_TILE = 12
_SCANS_THAT_COST_AN_INDEX = 16
_PLACES_COMPARED = 40
_SHORT_NEEDLE = 8 * _TILE
_CLOSE, _VERY_CLOSE = 0.6, 0.88


class _Tiles:
    """Where each tile lies, when the letters are cut into tiles of equal length.

    Wherever a needle of two tiles' length occurs, it covers a whole tile. Equal tiles are chained
    in arrays, which take a fraction of the memory of a list for each.
    """

    def __init__(self, letters: bytes) -> None:
        count = len(letters) // _TILE
        self.first: dict[bytes, int] = {}
        self.frequency = array("i", [1]) * count
        self._next = array("i", [-1]) * count
        for number in reversed(range(count)):
            tile = letters[number * _TILE : (number + 1) * _TILE]
            if (later := self.first.get(tile)) is not None:
                self._next[number] = later
                self.frequency[number] += self.frequency[later]
            self.first[tile] = number

    def positions(self, number: int) -> Iterator[int]:
        while number >= 0:
            yield number * _TILE
            number = self._next[number]

    def starts_by(self, needle: bytes, at: int) -> list[int] | None:
        """Return where the needle would start, given that its two tiles' length from `at` is right.

        Return None if those letters are so common that a rarer part of it is worth looking for.
        """
        starts: list[int] = []
        for phase in range(at, at + _TILE):
            if (number := self.first.get(needle[phase : phase + _TILE])) is not None:
                if len(starts) + self.frequency[number] > _PLACES_COMPARED:
                    return None
                while number >= 0:
                    starts.append(number * _TILE - phase)
                    number = self._next[number]
        return starts

    def rarest(self, needle: bytes, phase: int) -> tuple[int, int] | None:
        """Tile the needle from `phase`. If all its tiles exist, return the rarest and its place."""
        tiles = []
        for at in range(phase, len(needle) - _TILE + 1, _TILE):
            if (number := self.first.get(needle[at : at + _TILE])) is None:
                return None
            tiles.append((self.frequency[number], number, at))
        return min(tiles)[1:]


class Finder:
    def __init__(self, letters: bytes) -> None:
        self._letters = letters
        self._scans = 0

    @cached_property
    def _tiles(self) -> _Tiles:
        self._scans = _SCANS_THAT_COST_AN_INDEX
        return _Tiles(self._letters)

    def find(self, needle: bytes) -> Iterator[int]:
        """Yield every position of the needle, in order."""
        if len(needle) < 2 * _TILE or self._scans < _SCANS_THAT_COST_AN_INDEX:
            self._scans += len(needle) >= 2 * _TILE
            return scan(self._letters, needle)
        tiles = self._tiles
        if (starts := tiles.starts_by(needle, 0)) is None:
            clues = [clue for phase in range(_TILE) if (clue := tiles.rarest(needle, phase))]
            if sum(tiles.frequency[n] for n, _ in clues) * 1000 > len(self._letters) + 50_000:
                return scan(self._letters, needle)
            starts = [place - at for number, at in clues for place in tiles.positions(number)]
        is_at = self._letters.startswith
        return iter(sorted([start for start in starts if start >= 0 and is_at(needle, start)]))

    def nearest(self, needle: bytes) -> int | None:
        """Return about where the stretch most like the needle starts, unless nothing is like it."""
        best = None
        if len(needle) >= 4 * _TILE:
            best = self._best(needle, self._sharing_an_end(needle), _VERY_CLOSE)
            if best is None:
                best = self._best(needle, self._sharing_a_tile(needle))
        if best is None and len(needle) < _SHORT_NEEDLE:
            best = self._best(needle, self._sharing_a_part(needle))
        return best

    def _sharing_an_end(self, needle: bytes) -> list[int]:
        """One changed word leaves the beginning or the end of a quote as it was."""
        head, tail = (self._tiles.starts_by(needle, at) for at in (0, len(needle) - 2 * _TILE + 1))
        return [] if head is None or tail is None else head + tail

    def _sharing_a_tile(self, needle: bytes) -> Iterator[int]:
        tiles = self._tiles
        first, frequency = tiles.first, tiles.frequency
        shared = [
            (frequency[number], number, at)
            for at in range(len(needle) - _TILE + 1)
            if (number := first.get(needle[at : at + _TILE])) is not None
        ]
        starts = (
            place - at for _, number, at in sorted(shared) for place in tiles.positions(number)
        )
        return islice(starts, _PLACES_COMPARED)

    def _sharing_a_part(self, needle: bytes) -> Iterator[int]:
        for parts in (1, 2, 4, 6):
            size = len(needle) // parts
            if parts == 1 or size >= 3:
                for at in range(0, size * parts, size):
                    places = scan(self._letters, needle[at : at + size])
                    yield from (place - at for place in islice(places, _PLACES_COMPARED))

    def _best(self, needle: bytes, starts: Iterable[int], close: float = _CLOSE) -> int | None:
        letters, size, distance = self._letters, len(needle), _indel_distance()
        best = min(
            [(distance(needle, letters[max(at, 0) : at + size]), at) for at in set(starts)],
            default=(2 * size, 0),
        )
        return best[1] if best[0] <= 2 * size * (1 - close) else None


@cache
def _indel_distance() -> Callable[[bytes, bytes], int]:
    from rapidfuzz.distance import Indel  # slow to import, and of no use to a true quote

    return Indel.distance


def scan(letters: bytes, needle: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
    at = letters.find(needle, start, end)
    while at >= 0:
        yield at
        at = letters.find(needle, at + 1, end)


def scan_back(letters: bytes, needle: bytes, start: int, end: int) -> Iterator[int]:
    at = letters.rfind(needle, start, end)
    while at >= 0:
        yield at
        at = letters.rfind(needle, start, at + len(needle) - 1)
