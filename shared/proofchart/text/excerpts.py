"""Checks a span that an author selected, whose words are the source's by construction."""

import re
from dataclasses import dataclass

from proofchart.errors import invalid
from proofchart.text.boundaries import cuts_a_word
from proofchart.text.document import Document
from proofchart.text.qualifiers import negation_after, negation_before
from proofchart.text.typography import one_line

_ONLY_A_LABEL = re.compile(r"\s*(?:A[.:]?|[A-Z][A-Z. ]{1,40}:)?\s*")


@dataclass(frozen=True)
class Excerpt:
    start: int
    end: int
    cautions: tuple[str, ...]


def check_span(document: Document, start: int, end: int) -> Excerpt:
    """Trim the white space from a span's ends, and say how its words may mislead.

    Raises INVALID_FIELD if it is empty or out of range, or cuts a word or a number.
    """
    words = document.slice(start, end)
    if not words.strip():
        raise invalid("end", f"the span {start} to {end} holds only white space")
    start, end = end - len(words.lstrip()), start + len(words.rstrip())
    for field, offset in (("start", start), ("end", end)):
        at = offset - document.start
        if cuts_a_word(document.text, at):
            around = f"{document.text[max(at - 15, 0) : at]}|{document.text[at : at + 15]}"
            raise invalid(field, f'cuts a word or a number in two: "{one_line(around)}"')
    return Excerpt(start, end, span_cautions(document, start, end))


def span_cautions(document: Document, start: int, end: int) -> tuple[str, ...]:
    """Say how the words of a span may mislead when they are read without their surroundings."""
    cautions = []
    if negation := negation_before(document.text, start - document.start):
        cautions.append(f'the source has "{negation}" just before these words, which negates them')
    if negation := negation_after(document.text, end - document.start):
        cautions.append(f'the source has "{negation}" just after these words, which negates them')
    if question := _unanswered_question(document, start, end):
        cautions.append(question)
    return tuple(cautions)


def _unanswered_question(document: Document, start: int, end: int) -> str | None:
    marks = document.marks(start, end)
    asked = [number for number, mark in enumerate(marks) if mark.question]
    if not asked:
        return None
    answer = marks[asked[-1] + 1 :]
    if answer and not _ONLY_A_LABEL.fullmatch(document.slice(answer[0].offset, end)):
        return None
    if len(asked) + len(answer) == len(marks):
        return "these words are counsel's question, not testimony"
    return "these words end in counsel's question, without its answer"
