"""Reduces a finding to its content words and figures, however they are spelled."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise

from proofchart.text.particulars import SMALL_NUMBERS

WORDS_REMEMBERED = 20_000
# A longer run of characters is read in pieces, so that what is remembered stays small.
LONGEST_WORD = 200

_WORD = re.compile(rf"\S{{1,{LONGEST_WORD}}}")
_TOKEN = re.compile(
    r"(?:from_[$€£]?|\A[-−.])?\d(?:[\d,.:]|[-/]\d){0,40}"
    r"|[^\W\d]{1,40}(?:['’][a-zA-Z]{1,2})?|[%$€£<>]"
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s|e|es|ures?|ions?|y|ies|ied)\Z")
_DOUBLED = re.compile(r"(\w)\1\Z")
_IDLE_ZEROS = re.compile(r"\A0(?=\d:|\.\d)|\.0+\Z")
_PLAIN_NUMBER = str.maketrans("−", "-", "$€£,")
_FIGURE = "#"
_COUNT = re.compile(rf"{_FIGURE}[\d.]+\Z")
# "From 5 to 50" is not "from 50 to 5", so the word stays with its figure.
_FROM_A_FIGURE = re.compile(r"from (?=[$€£]?\d)")
_FILLER = """a an the of in on at to by for from with as and that which this these it its there
    is are was were be been being has have had do does did got also then now
    reach reaches reached reaching hit hits stood show shows showed shown observed seen
    not no never cannot"""
# One of these turns a finding into another, as a figure does.
_PIVOTS = """off out before after above below under over except only almost rarely partly < >
    hardly barely scarcely seldom half twice dozen hundred thousand million billion
    first third fourth fifth sixth seventh eighth ninth tenth"""
_SYNONYMS = """rise rose risen increase climb grow grew grown jump spike up;
    fall fell fallen decrease decline drop down; use usage utilization utilisation;
    begin began begun start; remove delete; pay paid; send sent; run ran; deploy deployment;
    percent %; dollar $ usd; euro € eur; millisecond ms; second sec; minute min"""


def terms_of(finding: str) -> list[str]:
    """Return a finding's content words and figures, in order and in one spelling."""
    text = _FROM_A_FIGURE.sub("from_", finding.removeprefix("A ").replace("From ", "from "))
    return list(chain.from_iterable(map(_terms_of_word, _words(text))))


def rough_figures_of(finding: str) -> frozenset[str]:
    """Return, quickly, figures that every telling of a finding has, whatever its letter case."""
    return frozenset(chain.from_iterable(map(_figures_of_word, _words(finding.casefold()))))


def is_figure(term: str) -> bool:
    return term[0] == _FIGURE


def counts_in(terms: list[str]) -> set[tuple[str, str]]:
    """Return each plain number with the term that follows it."""
    return {pair for pair in pairwise(terms) if _COUNT.match(pair[0])}


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    return text.split() if len(text) <= LONGEST_WORD else _WORD.findall(text)


@lru_cache(maxsize=WORDS_REMEMBERED)
def _figures_of_word(word: str) -> tuple[str, ...]:
    return tuple(filter(is_figure, _terms_of_word(word)))


@lru_cache(maxsize=WORDS_REMEMBERED)
def _terms_of_word(word: str) -> tuple[str, ...]:
    if word.isdecimal():
        return (_FIGURE + word,)
    return tuple(filter(None, map(_term, _TOKEN.findall(word))))


def _term(token: str) -> str:
    """Return a content word's stem, a figure behind its mark, or nothing for any other word."""
    number = token.rstrip(",.:")
    if number[-1].isdigit():
        return _FIGURE + _IDLE_ZEROS.sub("", number.translate(_PLAIN_NUMBER))
    word = token.casefold().replace("’", "'").removesuffix("'s")
    if word in SMALL_NUMBERS:
        return f"{_FIGURE}{SMALL_NUMBERS[word]}"
    if word in _PIVOT_WORDS or (len(token) == 1 and token.isupper() and token != "I"):
        return _FIGURE + word
    if word in _FILLER_WORDS or word.endswith("n't"):
        return ""
    stem = _stem(word)
    return _CANONICAL.get(stem, stem)


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


_PIVOT_WORDS = frozenset(_PIVOTS.split())
_FILLER_WORDS = frozenset(_FILLER.split())
_CANONICAL = {
    _stem(word): _stem(group.split()[0]) for group in _SYNONYMS.split(";") for word in group.split()
}
