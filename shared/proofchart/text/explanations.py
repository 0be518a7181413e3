"""Tells a person, in one sentence, what checking a quote found."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofchart.text.document import Document
from proofchart.v1.quote_pb2 import Match, QuoteVerdict

if TYPE_CHECKING:
    from proofchart.text.near_misses import NearMiss

_MOST_LISTED = 5
_LONGEST_SHOWN = 120


def found(match: Match, count: int, more: bool) -> str:
    where = f"in {match.source}{_place(match)}"
    if count > 1:
        where += f" (one of {'at least ' if more else ''}{count:,} occurrences)"
    if match.ocr:
        where += ", in text read by OCR"
    if match.cautions:
        return f"the words are {where}, but {', and '.join(match.cautions)}"
    if match.omitted:
        left_out = " and ".join(f'"{_brief(words)}"' for words in match.omitted[:_MOST_LISTED])
        return f"the words are {where}; the quote leaves out {left_out}"
    if match.verdict == QuoteVerdict.QUOTE_VERDICT_ALTERED:
        return f"the words are {where}, with the changes that the quote marks"
    if match.verdict == QuoteVerdict.QUOTE_VERDICT_TYPOGRAPHIC:
        return f"the words are {where}, and differ only in typography"
    return f"the exact words are {where}"


def wrong_pin(match: Match, pin: str) -> str:
    return f"the words are in {match.source}{_place(match)}, not at {pin.removeprefix('at ')}"


def wrong_source(match: Match, source: str, partly_read: Sequence[Document]) -> str:
    return f"the words are in {match.source}{_place(match)}, not in {source}{_unread(partly_read)}"


def near_miss(miss: "NearMiss", name_source: bool, partly_read: Sequence[Document]) -> str:
    where = (f" in {miss.match.source}" if name_source else "") + _place(miss.match)
    contrast = miss.contrast or "does not have all of the quote's parts, whole and in that order"
    if len(miss.diff) > 1:
        contrast += f" (the first of {len(miss.diff)} differences)"
    subject = f"the nearest passage is{where} and" if where else "the nearest passage"
    return f"{subject} {contrast}{_unread(partly_read)}"


def absent(source: str | None, partly_read: Sequence[Document]) -> str:
    where = source or "the record"
    if partly_read:
        return f"the words are not in what was read of {where}{_unread(partly_read)}"
    return f"the words are not in {where}"


def _place(match: Match) -> str:
    if match.pin.startswith(("p. ", "pp. ")):
        return " on " + match.pin.replace("pp. ", "pages ", 1).replace("p. ", "page ", 1)
    return f" at {match.pin}" if match.pin else ""


def _unread(documents: Sequence[Document]) -> str:
    if not documents:
        return ""
    name, pages = documents[0].name, documents[0].unread_pages
    if not pages:
        return f"; {name}{' and other files' * (len(documents) > 1)} could not be read in full"
    listed = ", ".join(map(str, pages[:_MOST_LISTED]))
    if len(pages) > _MOST_LISTED:
        listed += f" and {len(pages) - _MOST_LISTED:,} more"
    others = ", nor could some pages of other sources" if len(documents) > 1 else ""
    return f"; page{'s' if len(pages) > 1 else ''} {listed} of {name} could not be read{others}"


def _brief(words: str) -> str:
    half = _LONGEST_SHOWN // 2
    return words if len(words) <= _LONGEST_SHOWN else f"{words[:half]} … {words[-half:]}"
