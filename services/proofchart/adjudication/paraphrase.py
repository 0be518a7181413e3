"""Recognizes one finding in other words.

A likeness score would join "latency rose" to "latency fell". So two findings are one only when they
have the same figures and negations, and one has every content word of the other.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from proofchart.text.particulars import SMALL_NUMBERS, negations

FEWEST_WORDS = 3
LEAST_SHARE = 0.6
MOST_CANDIDATES = 16

Words = frozenset[str]

_TOKEN = re.compile(
    r"(?:[Ff]rom\s[$€£]?|(?<!\S)[-−])?\d[\d,.]{0,40}|[^\W\d]{1,40}(?:['’][a-zA-Z]{1,2})?|[%$€£<>]"
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s|e|es|ure|ures)\Z")
_DOUBLED = re.compile(r"(\w)\1\Z")
_FIGURE = "#"
_FILLER = """a an the of in on at to by for from with as and that which this these it its there
    is are was were be been being has have had do does did got also then now
    reach reaches reached reaching hit hits stood show shows showed shown observed seen
    not no never cannot"""
# One of these turns a finding into another, as a figure does.
_PIVOTS = "off out before after above below under over except only almost rarely partly < >"
_SYNONYMS = """rise rose risen increase climb grow grew grown jump spike up;
    fall fell fallen decrease decline down; use usage utilization utilisation;
    begin began begun start; remove delete; pay paid; send sent; run ran; deploy deployment;
    percent %; dollar $ usd; euro € eur; millisecond ms; second sec; minute min"""


def same_findings(findings: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the positions of pairs that say the same. The findings are from one source."""
    by_figures: defaultdict[tuple[str, ...], list[tuple[int, Words]]] = defaultdict(list)
    for position, finding in enumerate(findings):
        tokens = _TOKEN.findall(unicodedata.normalize("NFC", finding).removeprefix("A "))
        terms = frozenset(map(_term, tokens)) - {""}
        if terms:
            figures = sorted([term for term in terms if term[0] == _FIGURE])
            by_figures[tuple(figures)].append((position, terms))
    for alike in by_figures.values():
        if len(alike) == 1:
            continue
        by_negations: defaultdict[int, dict[Words, int]] = defaultdict(dict)
        for position, terms in alike:
            wordings = by_negations[len(negations(findings[position]))]
            if (first := wordings.setdefault(terms, position)) != position:
                yield first, position
        for wordings in by_negations.values():
            yield from _abridgments(wordings)


def _abridgments(wordings: dict[Words, int]) -> Iterator[tuple[int, int]]:
    """Join each wording to just one fuller one, so that a vague one never bridges two facts."""
    holding: defaultdict[str, list[Words]] = defaultdict(list)
    for words in sorted(wordings, key=len, reverse=True):
        if len(words) >= FEWEST_WORDS:
            with_rarest_word = min([holding[word] for word in sorted(words)], key=len)
            for fuller in islice(reversed(with_rarest_word), MOST_CANDIDATES):
                if words < fuller and len(words) >= LEAST_SHARE * len(fuller):
                    yield wordings[words], wordings[fuller]
                    break
            for word in words:
                holding[word].append(words)


@lru_cache(maxsize=20_000)
def _term(token: str) -> str:
    """Return a content word's stem, a figure behind its mark, or nothing for any other word."""
    word = token.casefold().replace("’", "'").removesuffix("'s")
    if word in SMALL_NUMBERS:
        return f"{_FIGURE}{SMALL_NUMBERS[word]}"
    if any(letter.isdigit() for letter in word):
        number = re.sub(r"[\s$€£,]", "", word).replace("−", "-").rstrip(".")
        return _FIGURE + re.sub(r"(?<=\d)\.0+\Z", "", number)
    if word in _PIVOTS.split() or (len(token) == 1 and token.isupper() and token != "I"):
        return _FIGURE + word
    if word in _FILLER_WORDS or word.endswith("n't"):
        return ""
    stem = _stem(word)
    return _CANONICAL.get(stem, stem)


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


_FILLER_WORDS = frozenset(_FILLER.split())
_CANONICAL = {
    _stem(word): _stem(group.split()[0]) for group in _SYNONYMS.split(";") for word in group.split()
}
