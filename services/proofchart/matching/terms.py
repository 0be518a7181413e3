"""Reduces text to the stems by which it is searched and compared."""

import re
import threading
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer  # type: ignore[import-not-found]

from proofchart.text.typography import UNSPACED, plain

_WORD = re.compile(rf"[{UNSPACED}]|(?:(?![{UNSPACED}])[^\W_])+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STEMMER = Stemmer("english", 0)
_STEMMER_IN_USE = threading.Lock()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FUNCTION_WORDS = word_set("""a also an and any are as at be been being but by did do does for from
    had has have he her him his i in into is it its of on or s shall she so some such t than that
    the their them then there these they this those to was we were which while who whom whose will
    with would you""")


def words(text: str) -> list[str]:
    """Return the text's words in lower case, without accents."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFD", plain(text)))
    return _WORD.findall(text.casefold())


def terms(text: str) -> list[str]:
    """Return the stems of the words that carry meaning, in order."""
    return [stem(word) for word in words(text) if word not in _FUNCTION_WORDS]


def coverage(claim: str, evidence: str) -> float:
    """Return the share of the claim's stems that the evidence has."""
    wanted = set(terms(claim))
    return len(wanted.intersection(terms(evidence))) / len(wanted) if wanted else 0.0


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    with _STEMMER_IN_USE:
        return str(_STEMMER.stemWord(word))
