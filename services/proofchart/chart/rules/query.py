"""Reads what a person typed as words and phrases, never as query syntax."""

import re
import unicodedata
from dataclasses import dataclass

from proofchart.errors import invalid

STOP_WORDS = frozenset(
    "a an and any are as at be been but by did do does for from had has have he her his if in into"  # noqa: SIM905
    " is it its may no nor not of on or our shall she such than that the their them then there"
    " these they this to was we were what when which who will with would you your".split()
)
MAX_WORDS_OF_A_STATEMENT = 40
PHRASE = re.compile(r'["“”]([^"“”]*)["“”]')
TOKEN = re.compile(r"[^\W_]+")
# "third-party" and "96,000" are each one word, and "pay/deliver" is two.
WORD = re.compile(r"[^\W_]+(?:(?:[-\u2010'’._@&]|(?<=\d)[,/:](?=\d))[^\W_]+)*")
POSSESSIVE = re.compile(r"['’][sS]\b")
LINE_END_HYPHEN = re.compile(r"(?<=\w)(?:-\n|\u00ad\n?)(?=\w)")
# A word to the index that no query can hold, so that no phrase runs from one reading into the next.
BETWEEN_READINGS = " \ue000 "


@dataclass(frozen=True)
class Query:
    """Each term is letters and digits only, with a space between its tokens."""

    phrases: tuple[str, ...]
    words: tuple[str, ...]


def parse_query(typed: str) -> Query:
    text = unicodedata.normalize("NFKC", typed)
    phrases = _terms(PHRASE.findall(text))
    words = _terms(WORD.findall(POSSESSIVE.sub("", PHRASE.sub(" ", text))))
    if not (phrases or words):
        raise invalid("text", "holds no word or number to search for")
    telling = tuple(word for word in words if word.lower() not in STOP_WORDS)
    return Query(phrases, telling if telling or phrases else words)


def query_about(statement: str) -> Query | None:
    """Return a search for any of a statement's first words, or None if it has none."""
    words = WORD.findall(POSSESSIVE.sub("", unicodedata.normalize("NFKC", statement)))
    telling = _terms([word for word in words if word.lower() not in STOP_WORDS])
    return Query((), telling[:MAX_WORDS_OF_A_STATEMENT]) if telling else None


def search_text(text: str) -> str | None:
    """Return the words to index for a passage, or None where they are its own.

    A hyphen at a line's end may or may not belong to the word, so both readings are indexed.
    """
    plain = unicodedata.normalize("NFKC", text)
    if "-\n" in plain or "\u00ad" in plain:
        return plain + BETWEEN_READINGS + LINE_END_HYPHEN.sub("", plain)
    return None if plain == text else plain


def _terms(typed: list[str]) -> tuple[str, ...]:
    terms = (" ".join(TOKEN.findall(each)) for each in typed)
    return tuple(dict.fromkeys(filter(None, terms)))
