"""Divides paragraphs into sentences, each with its quotations and citations."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from proofchart.extraction.drafts.assertions import has_verb
from proofchart.extraction.drafts.citations import Cited, cited_in
from proofchart.extraction.drafts.outline import Paragraph
from proofchart.extraction.drafts.quotations import SPEECH, Quoted, quoted_in
from proofchart.extraction.sentences import runs_on
from proofchart.extraction.signs import Role
from proofchart.text.boundaries import sentence_ends

_SPACE = re.compile(r"\s")
_NO_STOP = re.compile(
    r"\b(?:Gov|Sens?|Reps?|Gen|Lt|Col|Sgt|Capt|Cmdr|Adm|Maj|Rev|Pres|Atty|Det|Supt|Mt|Ft|Messrs|Cir"
    r"|Supp|Stat|Reg|Vol|vol|Ch|Ct|Dep|Decl|Compl|Tr|Dkt|Doc|Ave|Blvd|Rd|Univ|Assn|Calif|Fla|Ph|Jun"
    r"|Jul|al|AL|ca|est|no|inc|Proc|Evid|Crim)(\.)|(\.) ?(?=\. ?\.)|(?<=\. \. )(\.)"
)
_STOP_AFTER_ALL = re.compile(
    r"(?:\b(?:Inc|Corp|Co|Ltd|Jr|Sr|al|Ave|Blvd|Rd|no| [B-Z]|War I)|\.[A-Za-z])\. +(?=(?:The|It|He"
    r"|She|They|We|This|That|These|Those|But|However|In|Its|His|Her|Their|There|After|When)\b)"
)
_SPEAKER = re.compile(rf"(?:[A-Z][\w.'’-]* ){{1,3}}{SPEECH}(?:\.|\s*$)")
_ATTRIBUTION = re.compile(r"(?:^|\n|(?<=[.!?”\"\]]) )(?:—|–|--) ?[A-Z][^\n]*\Z")
_LONGEST_ATTRIBUTION = 100
_LOOSE_PUNCTUATION = re.compile(
    r" (?=[,;:!?)]|\.(?! ?\.|\w))| ?\((?:[Ss]ee(?: also)?)?\s?[;,]?\s?\)"
)
_WORD = re.compile(r"[^\W_]")
_WRAPPED_LINE = 55


@dataclass
class Statement:
    """A sentence, a heading or a row. Offsets are into its paragraph."""

    paragraph: Paragraph
    start: int
    end: int
    # Without its citations, and empty if it has nothing else.
    words: str
    quoted: list[Quoted] = field(default_factory=list)
    cited: list[Cited] = field(default_factory=list)
    note_marks: list[tuple[int, str]] = field(default_factory=list)


def quotations_by_paragraph(paragraphs: list[Paragraph]) -> list[list[Quoted]]:
    """A quotation that is left open runs on if a later paragraph reopens or closes it."""
    found = [[] if each.role is Role.BLOCK_QUOTE else quoted_in(each.text) for each in paragraphs]
    opened: int | None = None
    for at, (paragraph, spans) in enumerate(zip(paragraphs, found, strict=True)):
        if paragraph.role is not Role.PROSE or paragraph.footnote:
            opened = None
        if not spans:
            continue
        first = spans[0]
        if opened is not None and (not first.is_opened or (first.start == 1 and opened == at - 1)):
            found[opened][-1].end = len(paragraphs[opened].text)
            for between in range(opened + 1, at):
                found[between] = [Quoted(0, len(paragraphs[between].text), continues=True)]
            first.start, first.continues, first.is_speech = int(first.is_opened), True, True
            if not first.is_closed and len(spans) == 1:
                first.end = len(paragraph.text)
        opened = None if spans[-1].is_closed else at
    return found


def statements_of(paragraph: Paragraph, quoted: list[Quoted]) -> Iterator[Statement]:
    text = paragraph.text
    flat = _SPACE.sub(" ", " " * paragraph.body + text[paragraph.body :])
    quoted = [span for span in quoted if span.end > paragraph.body]
    for span in quoted:
        span.start = max(span.start, paragraph.body)
    if paragraph.role is Role.BLOCK_QUOTE:
        quoted, cited = _block_quote(paragraph, flat)
        masked = flat
    else:
        masked = _masked(flat, quoted)
        cited = cited_in(paragraph, masked)
        _keep_quotations(cited, quoted)
    cuts = sorted({each.cut for each in cited if each.cut})
    kept = _blanked(" " * paragraph.body + text[paragraph.body :], cuts)
    is_whole = paragraph.role in (Role.BLOCK_QUOTE, Role.ROW, Role.HEADING)
    starts = [0] if is_whole else _starts(text, _blanked(masked, cuts), cuts, quoted)
    statements = [
        _statement(paragraph, kept, start, end) for start, end in pairwise([*starts, len(text)])
    ]
    for span in quoted:
        if span.is_speech and _WORD.search(text, span.start, span.end):
            statement = statements[bisect_right(starts, span.start) - 1]
            statement.quoted.append(span)
            statement.start = min(statement.start, span.start)
            statement.end = max(statement.end, span.end)
    for each in cited:
        statements[bisect_right(starts, each.at) - 1].cited.append(each)
    for at, label in paragraph.note_marks:
        statements[bisect_right(starts, max(at - 1, 0)) - 1].note_marks.append((at, label))
    yield from statements


def _block_quote(paragraph: Paragraph, flat: str) -> tuple[list[Quoted], list[Cited]]:
    """All of it is quoted, but for the citations and the speaker's name at its end."""
    text, end = paragraph.text, len(flat)
    cited = cited_in(paragraph, flat)
    if speaker := _ATTRIBUTION.search(text, max(end - _LONGEST_ATTRIBUTION, 0)):
        end = speaker.start()
    for start, stop in sorted({each.cut for each in cited if each.cut}, reverse=True):
        if _WORD.search(flat, stop, end):
            break
        end = min(start, end)
    start = paragraph.body
    marked = quoted_in(text[:end])
    if marked and marked[0].start == start + 1 and not _WORD.search(text, marked[0].end, end):
        start, end = marked[0].start, marked[0].end
    return [Quoted(start, end)], [each for each in cited if each.at >= end - 2]


def _keep_quotations(cited: list[Cited], quoted: list[Quoted]) -> None:
    """Leave in its sentence a citation, such as a link, whose own words are a quotation."""
    spoken = [span for span in quoted if span.is_speech]
    for each in cited:
        if each.cut:
            index = bisect_right(spoken, each.cut[0], key=lambda span: span.end)
            if index < len(spoken) and spoken[index].start < each.cut[1]:
                each.cut = None


def _masked(text: str, quoted: list[Quoted]) -> str:
    """Hide quoted words, but not the stop that ends them, which may end the sentence too."""
    characters = list(text)
    for span in quoted:
        words = text[span.start : span.end].rstrip(" .,!?'’\"”")
        characters[span.start : span.start + len(words)] = "x" * len(words)
        if words and not span.is_opened:
            characters[span.start] = "X"
        if span.is_closed and span.end < len(text):
            characters[span.end] = "”"
    return "".join(characters)


def _blanked(text: str, cuts: list[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in cuts:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _starts(text: str, masked: str, cuts: list[tuple[int, int]], quoted: list[Quoted]) -> list[int]:
    stops = _NO_STOP.sub(lambda found: found[0].replace(".", "_"), masked)
    ends = {
        end
        for end in sentence_ends(stops, 0, len(stops))
        if not (_SPEAKER.match(masked, end) and masked.endswith(("?” ", "!” "), 0, end))
    }
    ends.update(found.end() for found in _STOP_AFTER_ALL.finditer(masked))
    ends.update(
        end + 1 for _, end in cuts if text[end - 1] == "." and masked[end : end + 2].istitle()
    )
    ends.update(_unstopped_lines(text, masked))
    # What follows a citation in parentheses explains it.
    ends -= {end + 1 for _, end in cuts if text.startswith(" (", end)}
    openings = [span.start for span in quoted]

    def is_quoted(at: int) -> bool:
        index = bisect_right(openings, at - 1) - 1
        return index >= 0 and at < quoted[index].end

    first = _WORD.search(masked)
    earliest = first.start() if first else len(text)
    return [0, *sorted(end for end in ends if earliest < end < len(text) and not is_quoted(end))]


def _unstopped_lines(text: str, masked: str) -> Iterator[int]:
    """Yield where a short line that states something gives way to another, with no stop between."""
    start = 0
    for line, below in pairwise(text.split("\n")):
        start += len(line) + 1
        last = line.rsplit(" ", 1)[-1]
        may_end = last[:1].isdigit() or below.startswith(("The ", "It ", "He ", "She ", "They "))
        is_short = len(line) < _WRAPPED_LINE and line[-1:].isalnum()
        is_apart = is_short and masked[start : start + 1].isupper()
        if (
            is_apart
            and (may_end or not runs_on(line, below))
            and has_verb(line)
            and has_verb(below)
        ):
            yield start


def _statement(paragraph: Paragraph, kept: str, start: int, end: int) -> Statement:
    stretch = kept[start:end]
    cells = stretch.split("\t") if paragraph.role is Role.ROW else [stretch]
    words = "\t".join(map(_tidied, cells)) if _WORD.search(stretch) else ""
    first = start + len(stretch) - len(stretch.lstrip())
    return Statement(paragraph, min(first, end), max(start + len(stretch.rstrip()), first), words)


def _tidied(text: str) -> str:
    tidy = _LOOSE_PUNCTUATION.sub("", " ".join(text.split())).strip()
    return re.sub(r"(?<=[.!?][”\"’])\.$|(?<=\w\.)\.$", "", tidy)
