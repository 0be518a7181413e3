"""Builds documents for tests, laid out as extraction lays them out."""

import re

from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.quote_pb2 import QuoteVerdict
from proofchart.v1.text_pb2 import Mark, Passage


def document(text, name="source.txt", unread_pages=(), **locators):
    """Make a passage of each paragraph, and a mark of each line. A form feed ends a page."""
    passages, page, line = [], 1, 1
    for number, paragraph in enumerate(re.finditer(r".+?(?:\n{2,}|\Z)", text, re.DOTALL), 1):
        marks = []
        for row in re.finditer(r"[^\n\f]*[\n\f]|[^\n\f]+", paragraph[0]):
            offset = paragraph.start() + row.start()
            place = {"page": page, "line": line, "paragraph": number} | locators
            marks.append(Mark(offset=offset, **place))
            page, line = page + row[0].endswith("\f"), line + 1
        passages.append(
            Passage(number=number, start=paragraph.start(), text=paragraph[0], marks=marks)
        )
    return Document(name, passages, unread_pages=unread_pages)


def transcript(name, *turns):
    """Each turn is a list of (page, margin line, words); one that opens with "Q." is a question."""
    passages, offset = [], 0
    for number, lines in enumerate(turns, 1):
        question, start, marks = lines[0][2].startswith("Q."), offset, []
        voice = {"question": question, "speaker": "Counsel" if question else "Witness"}
        for page, line, words in lines:
            marks.append(Mark(offset=offset, printed_page=str(page), margin_line=line, **voice))
            offset += len(words) + 1
        text = "\n".join(words for _, _, words in lines) + "\n\n"
        passages.append(Passage(number=number, start=start, text=text, marks=marks))
        offset += 1
    return Document(name, passages)


def check(quote, text, **cited):
    return Record([document(text)]).check(quote, **cited)


def verdict(result):
    return QuoteVerdict.Name(result.verdict).removeprefix("QUOTE_VERDICT_").lower()
