"""Checks quoted words against a text, by the rules that every quote in Proofchart must pass."""

import re

from proofchart.deliberation.language import WORD
from proofchart.text import quotes
from proofchart.text.document import Document
from proofchart.v1.text_pb2 import Mark, Passage

# A quotation that is never closed runs to the end of the text.
_QUOTATION = re.compile(
    r"""(?:[“”„«「]|(?<!\d)")([^“”»」"]*).?|`([^`]*).?
    |(?<![\w.])['‘](.*?)(?:['’](?!\w)|\Z)""",
    re.VERBOSE | re.DOTALL,
)


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """Return the quote's span, unless it is absent or, cut as it is, would mislead."""
    passage = Passage(number=1, text=text, marks=[Mark(paragraph=1)])
    check = quotes.Record([Document("text", [passage])]).check(quote)
    return (check.matches[0].start, check.matches[0].end) if check.passes else None


def quotations(prose: str) -> list[str]:
    """Return whatever the prose puts in quotation marks of any kind."""
    found = ("".join(groups) for groups in _QUOTATION.findall(prose))
    return [words for words in found if WORD.search(words)]
