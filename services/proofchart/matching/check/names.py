"""Reduces names, addresses and case names to what two spellings of one of them share."""

import re
import unicodedata
from urllib.parse import unquote

from proofchart.text.citations import short_name

FILINGS = {
    word: short
    for short, others in {
        "aff": "affidavit",
        "compl": "complaint",
        "decl": "declaration",
        "dep": "deposition depo",
        "ex": "exhibit exh",
        "tr": "transcript",
        "br": "brief",
        "mot": "motion",
    }.items()
    for word in (short, *others.split())
}
_WORD = re.compile(r"[^\W\d_]+|\d+")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,7}\Z", re.I)
_URL = re.compile(r"(?:https?://)?(?:www\.)?([^/?#]*)([^?#]*)(?:\?([^#]*))?", re.I)
_AGAINST = {"v", "vs", "versus"}
_COMPANY_WORDS = {"the", "of", "and", "et", "al", "co", "corp", "inc", "llc", "llp", "ltd", "plc"}
_SMALL_IN_A_CAPTION = _AGAINST | _COMPANY_WORDS | {"d", "th", "s", "for", "ex", "rel"}

Parties = tuple[list[str], list[str]]


def words_of(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return [word.lstrip("0") or "0" for word in _WORD.findall(bare)]


def keys_of(name: str) -> set[str]:
    """Case, spacing and punctuation do not count, but "1.2" is not "12"."""
    words = words_of(name)
    spellings = (words, [FILINGS.get(word, word) for word in words])
    return {"".join(f"{w}." if w.isdecimal() else w for w in each) for each in spellings if each}


def path_endings(name: str) -> list[str]:
    """Give "a/b/c.txt", "b/c.txt" and "c.txt"."""
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(". ")]
    return ["/".join(parts[first:]) for first in range(len(parts))]


def file_name(name: str) -> str:
    return re.split(r"[/\\]", name.rstrip("/"))[-1]


def stem(name: str) -> str:
    return _EXTENSION.sub("", name)


def informal_names(name: str) -> list[str]:
    return [*map(stem, path_endings(name)), short_name(name)]


def filing_words(name: str) -> set[str]:
    """An exhibit's letter is joined to it, so that "Ex. A" is not found in "Exhibit B, a map"."""
    words = " ".join(FILINGS.get(word, word) for word in words_of(name))
    return set(re.sub(r"\bex (?:no )?(\w+)", r"ex ex-\1", words).split())


def address_of(url: str) -> str:
    """Drop what does not change the page: the scheme, "www.", a fragment and tracking fields."""
    found = _URL.match(url.strip())
    host, path, query = found.groups("") if found else ("", "", "")
    fields = sorted(each for each in query.split("&") if each and not each.startswith("utm_"))
    return host.lower() + unquote(path).rstrip("/") + ("?" + "&".join(fields) if fields else "")


def parties_of(case: str) -> Parties | None:
    """Read the two sides of "Smith v. Jones Co., 123 F.3d 456"."""
    words = words_of(case)
    against = next((at for at, word in enumerate(words) if at and word in _AGAINST), None)
    if against is None:
        return None
    after = words[against + 1 :]
    end = next((at for at, word in enumerate(after) if at and word.isdecimal()), len(after))
    first, second = (
        [word for word in side if word not in _COMPANY_WORDS and not word.isdecimal()]
        for side in (words[:against], after[:end])
    )
    return (first, second) if first and second else None


def is_caption(line: str) -> bool:
    """Tell a case's name from a sentence that mentions it."""
    return {word for word in _WORD.findall(line) if word.islower()} <= _SMALL_IN_A_CAPTION


def same_parties(cited: Parties, named: Parties) -> bool:
    """Either may give a party in fewer words: "Bell v. Twombly"."""
    return all(
        set(one) <= set(other) or set(other) <= set(one) or _abbreviates(one, other)
        for one, other in zip(cited, named, strict=True)
    )


def _abbreviates(short: list[str], long: list[str]) -> bool:
    """Only a word after the first may be cut, so "Bell Atl." fits but "John" is not "Johnson"."""
    return short[0] == long[0] and all(
        whole.startswith(word) for word, whole in zip(short, long, strict=False)
    )
