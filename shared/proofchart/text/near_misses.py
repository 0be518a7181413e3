"""Shows how a quote differs from the passage most like it. Nothing here can pass a quote."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, count, repeat

from rapidfuzz.distance import Indel, Levenshtein

from proofchart.text.alterations import STOPS
from proofchart.text.document import Document
from proofchart.text.skeleton import skeleton_of
from proofchart.text.typography import QUOTES, UNSPACED, one_line, same_but_for_typography
from proofchart.v1 import quote_pb2 as pb
from proofchart.v1.quote_pb2 import Match, WordChange

_CLOSE = 0.7
_LONGEST_SHOWN = 80
_WORD = re.compile(rf"((?:[^\s{UNSPACED}]+(?:(?<=-)\n(?=\w))?)++|\S)")
_PLAIN_WORD = re.compile(r"(\S+)")
_SPACE_IN_UNSPACED_TEXT = re.compile(rf" (?:(?<=[{UNSPACED}] )|(?=[{UNSPACED}]))")
_EDGES = f"{STOPS}{QUOTES}()[]"


@dataclass(frozen=True)
class NearMiss:
    match: Match
    diff: list[WordChange]
    # The first difference in its context, to follow "the passage": 'says "30 days", not "13 days"'.
    contrast: str


def near_miss(typed: str, letters: bytes, document: Document, position: int) -> NearMiss | None:
    """Compare a quote with the words at about `position` in the skeleton, if they are close."""
    skeleton, slack = document.skeleton, 24 + len(letters) // 8
    first, last = position - slack, position + len(letters) + slack
    low = skeleton.offset(first) if 0 < first < len(skeleton.letters) else 0
    high = skeleton.offset(last) if 0 <= last < len(skeleton.letters) else len(document.text)
    parts = _split(document.text[low:high])
    quoted, around = _split(typed)[1::2], parts[1::2]
    quoted_keys, around_keys = _keys(quoted, around)
    begin, stop = _best_stretch(quoted_keys, around_keys) or _words_under(
        parts, low, document, position, len(letters)
    )
    if begin >= stop:
        return None
    if around_keys[begin] != quoted_keys[0] and around[begin].endswith(".") and begin + 1 < stop:
        begin += 1  # the end of the sentence before
    start = low + sum(map(len, parts[: 2 * begin + 1]))
    words = "".join(parts[2 * begin + 1 : 2 * stop])
    if Indel.normalized_similarity(letters, skeleton_of(words)) < _CLOSE:
        return None
    match = document.cite(document.start + start, document.start + start + len(words))
    match.verdict = pb.QUOTE_VERDICT_NEAR_MISS
    source = around[begin:stop]
    for side in (quoted, source):
        side[0] = side[0].lstrip(QUOTES)
        side[-1] = side[-1].rstrip(STOPS + QUOTES) or side[-1]
    changes = _changes(quoted, source, quoted_keys, around_keys[begin:stop])
    diff = [
        WordChange(typed=_join(quoted[ours]), source=_join(source[theirs]), position=ours.start)
        for ours, theirs in changes
    ]
    return NearMiss(match, diff, _contrast(quoted, source, *changes[0]) if changes else "")


def _split(text: str) -> list[str]:
    """Return the spaces and the words by turns."""
    is_plain = text.isascii() and "-\n" not in text
    return (_PLAIN_WORD if is_plain else _WORD).split(text)


def _keys(quoted: list[str], around: list[str]) -> tuple[str, str]:
    """Spell each word as one character, the same for words that differ in case or punctuation."""
    bare, theirs = (
        list(map(str.strip, map(str.lower, words), repeat(_EDGES))) for words in (quoted, around)
    )
    codes = dict(zip(bare, map(chr, count(1)), strict=False))
    return "".join(map(codes.__getitem__, bare)), "".join(map(codes.get, theirs, repeat("\0")))


def _best_stretch(quoted: str, around: str) -> tuple[int, int] | None:
    """Return the run of the surrounding words that takes the fewest changes to become the quote."""
    blocks = Indel.opcodes(quoted, around).as_matching_blocks()[:-1]
    if not blocks:
        return None
    shifts = list(dict.fromkeys(b.b - b.a for b in sorted(blocks, key=lambda b: -b.size)[:8]))
    stop = shifts[0] + len(quoted)
    if len(shifts) == 1:
        return max(shifts[0], 0), min(stop, len(around))
    begin = min(
        (max(shift, 0) for shift in shifts),
        key=lambda begin: Indel.distance(quoted, around[begin:stop]),
    )
    stop = min(
        (min(shift + len(quoted), len(around)) for shift in shifts),
        key=lambda stop: Indel.distance(quoted, around[begin:stop]),
    )
    return begin, stop


def _words_under(
    parts: list[str], low: int, document: Document, position: int, size: int
) -> tuple[int, int]:
    """With no whole word in common, return the words that the quote's letters lie over."""
    offsets = accumulate(map(len, parts), initial=low)
    edges = [document.skeleton.position(offset) for offset in offsets]
    return bisect_right(edges[2::2], position), bisect_left(edges[1:-1:2], position + size)


def _changes(
    quoted: list[str], source: list[str], quoted_keys: str, source_keys: str
) -> list[tuple[slice, slice]]:
    """Return the words of the quote and of the source at each place where they differ."""
    pairs: list[tuple[slice, slice]] = []
    for tag, start, end, at, stop in Levenshtein.opcodes(quoted_keys, source_keys).as_list():
        if tag != "equal":
            if pairs and (pairs[-1][0].stop, pairs[-1][1].stop) == (start, at):
                ours, theirs = pairs.pop()
                start, at = ours.start, theirs.start
            pairs.append((slice(start, end), slice(at, stop)))
        elif quoted[start:end] != source[at:stop]:
            pairs += [
                (slice(start + n, start + n + 1), slice(at + n, at + n + 1))
                for n in range(end - start)
                if quoted[start + n] != source[at + n]
            ]
    return [
        (ours, theirs)
        for ours, theirs in pairs
        if _differ(" ".join(quoted[ours]), " ".join(source[theirs]))
    ]


def _differ(typed: str, source: str) -> bool:
    if "[" in typed and "[" not in source:
        typed, source = re.sub(r"\[sic\]|[\[\]]", "", typed).lower(), source.lower()
    return skeleton_of(typed) != skeleton_of(source) or not same_but_for_typography(typed, source)


def _contrast(quoted: list[str], source: list[str], ours: slice, theirs: slice) -> str:
    both_have_words = ours.start < ours.stop and theirs.start < theirs.stop
    back = 0 if both_have_words and ours.stop < len(quoted) else 1

    def shown(words: list[str], change: slice) -> str:
        text = _join(words[max(change.start - back, 0) : change.stop + 1]).rstrip(",;")
        return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"

    return f'says "{shown(source, theirs)}", not "{shown(quoted, ours)}"'


def _join(words: list[str]) -> str:
    text = one_line(" ".join(words).replace("-\n", "-"))
    return text if text.isascii() else _SPACE_IN_UNSPACED_TEXT.sub("", text)
