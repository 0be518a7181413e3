"""Finds a paragraph's citations, and which of its characters they take out of its claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from proofchart.extraction.drafts.assertions import has_verb
from proofchart.extraction.drafts.outline import Link, Paragraph
from proofchart.extraction.drafts.references import (
    BATES,
    CASE_LAW,
    NAME,
    SIGNAL,
    URL,
    is_address,
    reference_named,
    references_in,
)
from proofchart.v1.draft_pb2 import DraftCitation

_BRACKETS = re.compile(r"\[([^\[\]]{1,300})\](?![^\W\d])")
_EDITORIAL = re.compile(
    r"\W*|\w|sic\W?|(?:emphas[ie]s|italics|brackets|alterations?) .*|.* (?:omitted|added|needed)"
    r"|cleaned up|redacted|inaudible|laughter|crosstalk|todo\b.*|tk|tbd|e?s|e?d|ing|!\w+",
    re.IGNORECASE,
)
_PARENTHESES = re.compile(r"\(([^()]{3,200})\)")
_FILE = re.compile(r"\S+\.(?:pdf|docx|txt|md|html?|eml|msg|xlsx|csv|rtf)", re.IGNORECASE)
_PLAINLY_A_PIN = re.compile(r"¶|§|\bpp?\. ?\d|\bparas?\. |, (?:page|line|row)s? \d|^[Ss]ources?: ")
_BETWEEN = re.compile(rf"[;,.]? ?(?:and )?(?:{SIGNAL} )?")
_SIGNAL_BEFORE = re.compile(rf"(?<!\w){SIGNAL} \Z")
_REMARK = re.compile(
    r"(?: \((?:[^()]{0,60}(?:added|omitted|in original)|cleaned up|per curiam|en banc|same"
    r"|[^()]{0,30}(?:dissenting|concurring))\)){0,3}"
)
_AFTER_A_STOP = re.compile(r"(?:[.!?][\"'”’»)\]]{0,3}|[\"”’»\]])\s{1,3}\Z")
_AFTER_A_PAUSE = re.compile(r"[,;—–]\s?\Z")
_ONLY_POINTS = re.compile(r"\W*(?:\d{1,3}|source|link|ref|via|pdf)?\W*", re.IGNORECASE)
_NOT_A_SOURCE = re.compile(r"#|$|(?:mailto|tel|javascript|data):", re.IGNORECASE)
_GOES_ON_WITH_ITS_VERB = re.compile(r", (?:holds|held|is|was|says|said|requires|controls)\b")
_ENDS_IN_A_SMALL_WORD = re.compile(
    r"(?:^|\b(?:the|an?|to|in|by|per|of|on|from|its|see))\s*\Z", re.I
)
_REACH = 30


@dataclass
class Cited:
    """Offsets are into the paragraph. One that is part of its sentence has no `cut`."""

    at: int
    citation: DraftCitation
    cut: tuple[int, int] | None = None


def cited_in(paragraph: Paragraph, masked: str) -> list[Cited]:
    """`masked` is the paragraph's text on one line, with the words of its quotations hidden."""
    found: list[Cited] = []
    taken = bytearray(len(masked) + 1)

    def take(citation: DraftCitation) -> bool:
        start, end = citation.start, citation.end
        if taken.find(1, start, end) >= 0:
            return False
        taken[start:end] = b"\1" * (end - start)
        return True

    for link in paragraph.links:
        if (cited := _linked(link, masked)) and take(cited.citation):
            found.append(cited)
    for cited in _bracketed(masked):
        if take(cited.citation):
            found.append(cited)
    formal = sorted(filter(take, references_in(masked)), key=lambda each: each.start)
    for string in _strings(formal, masked):
        found += _placed(string, masked)
    found += [cited for cited in _parenthesized(masked) if take(cited.citation)]
    for cited in found:
        locate(cited.citation, paragraph)
    return sorted(found, key=lambda each: each.at)


def locate(citation: DraftCitation, paragraph: Paragraph) -> None:
    """Move a citation's span from its paragraph's text to the draft's."""
    citation.text = paragraph.text[citation.start : citation.end]
    citation.start += paragraph.start
    citation.end += paragraph.start


def _linked(link: Link, text: str) -> Cited | None:
    start, end = link.start, min(link.end, len(text))
    if start >= end or _NOT_A_SOURCE.match(link.address):
        return None
    words, (address, _, fragment) = text[start:end], link.address.partition("#")
    if is_address(address):
        citation = DraftCitation(kind=URL, target=link.address)
    else:
        citation = DraftCitation(kind=NAME, target=unquote(address).removeprefix("./"))
    page = re.fullmatch(r"page=(\d{1,6})", fragment)
    named = reference_named(words[:300])
    citation.pin = f"p. {page[1]}" if page else named.pin if _PLAINLY_A_PIN.search(words) else ""
    citation.start, citation.end = start, end
    is_aside = (_ONLY_POINTS.fullmatch(words[:40]) and not words.isdecimal()) or is_address(words)
    names_its_file = words.lower() in (
        citation.target.lower(),
        citation.target.lower().split(".")[0],
    )
    if names_its_file and not _ENDS_IN_A_SMALL_WORD.search(text[max(start - _REACH, 0) : start]):
        is_aside = not text[end : end + 2].strip(" ").isalpha()
    cut = None if has_verb(words) and not is_address(words) else _cut(text, start, end, False)
    return Cited(start, citation, cut or ((start, end) if is_aside else None))


def _bracketed(text: str) -> Iterator[Cited]:
    for found in _BRACKETS.finditer(text):
        inside = found[1].strip()
        if _EDITORIAL.fullmatch(inside) and not inside.isdecimal():
            continue
        # What reads as a statement stays in the claim too, so that brackets hide nothing.
        is_statement = len(inside.split()) > 3 and has_verb(inside)
        for part in re.finditer(r"[^;\s][^;]*", found[1]):
            citation = reference_named(part[0].removeprefix("@"))
            start, end = (found.start(1) + at for at in part.span())
            citation.start, citation.end = (start, end) if ";" in inside else found.span()
            yield Cited(found.start(), citation, None if is_statement else found.span())


def _parenthesized(text: str) -> Iterator[Cited]:
    for found in _PARENTHESES.finditer(text):
        inside = found[1]
        if (_PLAINLY_A_PIN.search(inside) or _FILE.fullmatch(inside)) and not has_verb(inside):
            citation = reference_named(inside)
            if citation.pin or not re.search(r"[¶§]|p\. ?\d", inside):
                citation.start, citation.end = found.span(1)
                yield Cited(found.start(), citation, found.span())


def _strings(citations: list[DraftCitation], text: str) -> Iterator[list[DraftCitation]]:
    """Gather citations that follow one another with no words between."""
    string: list[DraftCitation] = []
    for citation in citations:
        if string and not _BETWEEN.fullmatch(text, _end(text, string[-1].end), citation.start):
            yield string
            string = []
        string.append(citation)
    if string:
        yield string


def _placed(string: list[DraftCitation], text: str) -> Iterator[Cited]:
    cut = _cut(text, string[0].start, _end(text, string[-1].end), True)
    for citation in string:
        if cut:
            yield Cited(cut[0], citation, cut)
        elif citation.kind == CASE_LAW:
            # The parties are part of the sentence, but the volume and page are not.
            report = re.search(r", \d", citation.target)
            start = citation.start + (report.start() if report else 0)
            is_aside = bool(report and _GOES_ON_WITH_ITS_VERB.match(text, citation.end))
            yield Cited(citation.start, citation, (start, citation.end + is_aside))
        elif citation.kind == URL:
            yield Cited(citation.start, citation, (citation.start, citation.end))
        elif citation.kind != BATES and citation.pin:
            yield Cited(citation.start, citation)


def _end(text: str, end: int) -> int:
    remark = _REMARK.match(text, end)
    return remark.end() if remark else end


def _cut(text: str, start: int, end: int, may_be_clause: bool) -> tuple[int, int] | None:
    """Return all that goes with a citation in parentheses or in a sentence of its own."""
    if signal := _SIGNAL_BEFORE.search(text, max(start - _REACH, 0), start):
        start = signal.start()
    before, after = text[max(start - _REACH, 0) : start], text[end : end + 3]
    if before.endswith("(") and after.startswith((")", ".)")):
        return start - 1, end + after.index(")") + 1
    has_stop = after.startswith(".") or text.endswith(".", 0, end)
    is_last = has_stop or not after.strip() or after.startswith((";", " ("))
    if is_last and (not before.strip() or _AFTER_A_STOP.search(before) or signal):
        return start, end + after.startswith((".", ";"))
    pause = _AFTER_A_PAUSE.search(before) if may_be_clause else None
    if pause and (is_last or after.startswith(",")):
        return start - len(pause[0]), end
    if may_be_clause and after.startswith(",") and before.endswith(("” ", '" ')):
        return start, end + 1
    return None
