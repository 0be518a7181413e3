"""Chooses the statements that are claims, and gives each its section, place and risk."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from proofchart.extraction.drafts.assertions import has_verb, label_asserts, sentence_asserts
from proofchart.extraction.drafts.notes import resolve_notes
from proofchart.extraction.drafts.outline import Outline, Paragraph
from proofchart.extraction.drafts.risk import risk_of
from proofchart.extraction.drafts.statements import (
    Statement,
    quotations_by_paragraph,
    statements_of,
)
from proofchart.extraction.signs import Role
from proofchart.settings.limits import Limits
from proofchart.text.typography import one_line
from proofchart.v1.draft_pb2 import DraftCitation, DraftClaim, Quotation

_BIBLIOGRAPHY = re.compile(r"sources|references|bibliography|works cited|further reading", re.I)
_EXPLAINS = re.compile(r"\s\([^()]{1,200}")
_LONGEST_SECTION = 300
_LONGEST_COLUMN_NAME = 80

# The statements of one claim: a lead-in, say, with its block quote and the citation after that.
Group = list[Statement]


def claims_of(outline: Outline, limits: Limits, *, plan: bool) -> list[DraftClaim]:
    paragraphs = outline.paragraphs
    statements = [
        statement
        for paragraph, quoted in zip(paragraphs, quotations_by_paragraph(paragraphs), strict=True)
        for statement in statements_of(paragraph, quoted)
    ]
    resolve_notes(statements)
    _label_cells(statements)
    empty = _empty_headings(outline)
    numbers = {each.start: number for number, each in enumerate(paragraphs, 1)}
    chosen = [
        (group, section)
        for group, section in _with_sections(_grouped(statements))
        if _is_claim(group, section, outline.title, empty, plan=plan)
    ]
    limits.check("max_article_claims", len(chosen), "claims")
    return [
        _claim(group, section, numbers[group[0].paragraph.start], outline.text, limits)
        for group, section in chosen
    ]


def _label_cells(statements: list[Statement]) -> None:
    """Fold a table's header into each row, as in "Year: 2020; Visits: 400"."""
    header: list[str] = []
    in_table = False
    for row, below in zip_longest(statements, statements[1:]):
        cells, was_in_table = row.words.split("\t"), in_table
        in_table = row.paragraph.role is Role.ROW
        if not in_table:
            header = []
        elif not was_in_table and below and below.paragraph.role is Role.ROW and _is_header(row):
            header, row.words = cells, ""
        elif len(cells) == len(header):
            named = zip(header, cells, strict=True)
            row.words = "; ".join(f"{name}: {cell}".lstrip(": ") for name, cell in named if cell)
        else:
            row.words = "; ".join(filter(None, cells))


def _is_header(row: Statement) -> bool:
    cells = row.words.split("\t")
    return not (row.quoted or row.cited) and not any(
        len(cell) > _LONGEST_COLUMN_NAME
        or (cell.count(" ") > 1 and label_asserts(cell))
        or re.match(r"(?!(?:19|20)\d\d$)\W?\d", cell)
        for cell in cells
    )


def _empty_headings(outline: Outline) -> set[int]:
    body = [each for each in outline.paragraphs if not each.footnote]
    return {
        heading.start
        for heading, below in zip_longest(body, body[1:])
        if heading.role is Role.HEADING
        and (below is None or (below.role is Role.HEADING and below.level <= heading.level))
    }


def _grouped(statements: list[Statement]) -> Iterator[Group]:
    group: Group = statements[:1]
    for above, statement in pairwise(statements):
        if not _joins(above, statement):
            yield group
            group = []
        group.append(statement)
    if group:
        yield group


def _joins(above: Statement, statement: Statement) -> bool:
    role, role_above = statement.paragraph.role, above.paragraph.role
    if statement.paragraph.footnote != above.paragraph.footnote or role_above is Role.HEADING:
        return False
    if statement.quoted and statement.quoted[0].continues:
        return True
    if role is Role.BLOCK_QUOTE:
        return role_above is Role.BLOCK_QUOTE or above.words.endswith((":", ",", "that"))
    if role is not Role.PROSE:
        return False
    if above.words.endswith(":") and statement.quoted and statement.quoted[0].start <= 1:
        return True
    return not statement.words and bool(statement.cited)


def _with_sections(groups: Iterator[Group]) -> Iterator[tuple[Group, str]]:
    """A footnote belongs to the section in which it is marked."""
    section, marked_in = "", dict[str, str]()
    for group in groups:
        first = group[0]
        if first.paragraph.role is Role.HEADING and not first.paragraph.footnote:
            section = first.words[:_LONGEST_SECTION]
        for statement in group:
            for _, label in statement.note_marks:
                marked_in.setdefault(label, section)
        yield group, marked_in.get(first.paragraph.footnote, section)


def _is_claim(
    group: Group, section: str, title: Paragraph | None, empty: set[int], *, plan: bool
) -> bool:
    paragraph, words = group[0].paragraph, _words(group)
    if any(statement.quoted for statement in group):
        return True
    if not words or (plan and paragraph is title):
        return False
    is_cited = any(statement.cited for statement in group)
    if paragraph.role is Role.HEADING:
        return is_cited or label_asserts(words) or (plan and paragraph.start in empty)
    if _BIBLIOGRAPHY.fullmatch(section) and not paragraph.footnote and not has_verb(words):
        return False
    return plan or is_cited or paragraph.role is Role.ROW or sentence_asserts(words)


def _words(group: Group) -> str:
    return one_line(" ".join(statement.words for statement in group))


def _claim(group: Group, section: str, number: int, draft_text: str, limits: Limits) -> DraftClaim:
    first, text = group[0], _words(group)
    last = next(each for each in reversed(group) if each.words or each.quoted)
    cited = [
        (statement.paragraph.start + each.at, each.citation)
        for statement in group
        for each in statement.cited
    ]
    quotations = _quotations(group, limits.max_quote_characters)
    _attribute(quotations, cited, draft_text)
    risk, reason = risk_of(text, quotes=bool(quotations))
    return DraftClaim(
        text=text,
        section=section,
        start=first.paragraph.start + first.start,
        end=last.paragraph.start + last.end,
        pin=_pin(first, number),
        risk=risk,
        risk_reason=reason,
        quotations=quotations,
        citations=list({citation.start: citation for _, citation in cited}.values()),
    )


def _quotations(group: Group, longest: int) -> list[Quotation]:
    """The paragraphs of one quotation are checked as one, as far as its length allows."""
    quotations: list[Quotation] = []
    in_block = False
    for statement in group:
        paragraph = statement.paragraph
        was_in_block, in_block = in_block, paragraph.role is Role.BLOCK_QUOTE
        for span in statement.quoted:
            written = paragraph.text[span.start : span.end]
            start = paragraph.start + span.start + len(written) - len(written.lstrip())
            text, end = one_line(written), start + len(written.strip())
            continues = span.continues or (in_block and was_in_block)
            if continues and quotations and len(quotations[-1].text) + len(text) < longest:
                quotations[-1].text += f" {text}"
                quotations[-1].end = end
            else:
                quotations.append(Quotation(text=text, start=start, end=end))
        in_block &= not statement.cited and not statement.note_marks
    return quotations


def _attribute(
    quotations: list[Quotation], cited: list[tuple[int, DraftCitation]], text: str
) -> None:
    """A quotation belongs to the next citation in its claim, or else to the last one.

    One in parentheses straight after a citation belongs to that citation.
    """
    for quotation in quotations if cited else ():
        following = bisect_left(cited, quotation.start - 1, key=lambda each: each[0])
        if following and _EXPLAINS.fullmatch(text, cited[following - 1][1].end, quotation.start):
            following -= 1
        quotation.citation.CopyFrom(cited[min(following, len(cited) - 1)][1])


def _pin(statement: Statement, paragraph_number: int) -> str:
    place = statement.paragraph.place_at(statement.start)
    if place.line:
        return f"line {place.line}"
    note = f" n.{place.footnote}" if place.footnote else ""
    if place.page:
        return f"p. {place.printed_page or place.page}{note}"
    return note.strip() or f"para. {paragraph_number}"
