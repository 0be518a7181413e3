"""Gives each footnote's references to the sentence that it marks, and resolves every "Id."."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from proofchart.extraction.drafts.assertions import has_verb
from proofchart.extraction.drafts.citations import Cited, locate
from proofchart.extraction.drafts.references import CASE_LAW, is_id, reference_named
from proofchart.extraction.drafts.statements import Statement
from proofchart.v1.draft_pb2 import DraftCitation

_LONGEST_REFERENCE = 300
_MOST_REFERENCES = 20
_CAPITALIZED_OR_QUOTED = re.compile(r"(?<= )[A-Z]\w*|[“\"][^“”\"]*[”\"]|\S*[/_]\S*")
_OPENS_A_SENTENCE = re.compile(r"(?:The|This|That|These|It|He|She|They|We|Some|Most|All|No) [a-z]")
_AUTHOR = re.compile(r"\b[A-Z]\w*[,.] \W\Z")
_SHOWS_A_SOURCE = re.compile(r"\b(?:retrieved|accessed|visited|published|archived)\b", re.I)


def resolve_notes(statements: list[Statement]) -> None:
    """A note that is only a reference is left without words, and so makes no claim."""
    notes: defaultdict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        if statement.paragraph.footnote:
            notes[statement.paragraph.footnote].append(statement)
    references = {label: _references(note)[:_MOST_REFERENCES] for label, note in notes.items()}
    for statement in statements:
        if not statement.paragraph.footnote:
            _follow_typed_marks(statement, notes.keys())
            for at, label in dict.fromkeys(statement.note_marks):
                statement.cited += [Cited(at, each) for each in references.get(label, ())]
            statement.cited.sort(key=lambda each: each.at)
    _resolve_short_forms(_in_reading_order(statements))


def _follow_typed_marks(statement: Statement, labels: Container[str]) -> None:
    """Where a note has its label, "[1]" is that note's mark and not a source's name."""
    cited, statement.cited = statement.cited, []
    for each in cited:
        label = each.citation.target
        if label in labels and each.citation.text == f"[{label}]" and not label[0].isalpha():
            statement.note_marks.append((each.at, label))
        else:
            statement.cited.append(each)


def _references(note: list[Statement]) -> list[DraftCitation]:
    paragraph = note[0].paragraph
    citations = [each.citation for statement in note for each in statement.cited]
    words = " ".join(statement.words for statement in note)
    if len(words) > _LONGEST_REFERENCE or _is_prose(words) or any(map(_quotes, note)):
        return citations
    if not citations and words.strip():
        citations = [reference_named(words)]
        citations[0].start, citations[0].end = paragraph.body, len(paragraph.text)
        locate(citations[0], paragraph)
    for statement in note:
        statement.words, statement.quoted, statement.cited = "", [], []
    return citations


def _quotes(statement: Statement) -> bool:
    """Quoted words between an author and a publication are a title, in any capitals."""
    text = statement.paragraph.text
    return any(
        not (_AUTHOR.search(text, max(span.start - 30, 0), span.start) and text[span.end + 3 :])
        for span in statement.quoted
    )


def _is_prose(words: str) -> bool:
    """Titles are set aside, since theirs are not the writer's verbs."""
    own = _SHOWS_A_SOURCE.sub("X", _CAPITALIZED_OR_QUOTED.sub("X", words))
    small_words = len(re.findall(r"\b[a-z]{2,}\b", own))
    return has_verb(own) or small_words > (1 if _OPENS_A_SENTENCE.match(words) else 5)


def _in_reading_order(statements: list[Statement]) -> Iterator[DraftCitation]:
    for statement in sorted(statements, key=lambda each: bool(each.paragraph.footnote)):
        yield from (each.citation for each in statement.cited)


def _resolve_short_forms(citations: Iterator[DraftCitation]) -> None:
    """An "Id." with nothing before it stays as it is, and so resolves to no source."""
    previous: DraftCitation | None = None
    cases: dict[str, str] = {}
    for citation in citations:
        if is_id(citation) and previous:
            citation.kind, citation.target = previous.kind, previous.target
            citation.pin = citation.pin or previous.pin
        elif citation.kind == CASE_LAW:
            citation.target = _full_case(citation.target, cases)
        elif "supra" in citation.text and citation.target in cases:
            citation.kind, citation.target = CASE_LAW, cases[citation.target]
        previous = citation


def _full_case(target: str, cases: dict[str, str]) -> str:
    """Remember a full citation by its volume and its parties, or find a short one's."""
    volume = re.search(r"\b(\d+ \D.*?)( \d+)?$", target)
    key = volume[1].replace(" ", "") if volume else target
    names = re.findall(r"[A-Z][\w'’-]+", target[: volume.start()] if volume else "")
    if volume and volume[2]:
        cases.update(dict.fromkeys([key, *names], target))
        return target
    full = cases.get(key, target)
    return full if all(name in full for name in names) else target
