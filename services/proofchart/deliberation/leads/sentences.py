"""Narrows leads to the sentences that could serve as proof."""

import re
from collections.abc import Iterator
from itertools import pairwise

from proofchart.deliberation.language import WORD
from proofchart.deliberation.record import Exhibit
from proofchart.text.boundaries import sentence_ends
from proofchart.v1.deliberation_pb2 import (
    TURN_KIND_PROPOSAL,
    Lead,
    PathType,
    Proposal,
    RecordItem,
    Turn,
)
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

# A longer sentence has some of any claim's words, and is more than a person wants to cite.
LONGEST_PROPOSED = 700

_LABEL = re.compile(r"\s*(?:A[.:]\s+|THE WITNESS:\s+)?")


class Find(Exhibit):
    """Words of a lead, read as the court would read them once they were cited."""

    def __init__(self, lead: Lead, start: int, end: int) -> None:
        """Take the words between two offsets in the lead's own text."""
        quote = lead.text[start:end].rstrip()
        item = RecordItem(
            source=lead.source,
            source_type=lead.source_type,
            origin=lead.origin,
            quote=quote,
            pin=lead.pin,
            speaker=lead.speaker,
            question=lead.question or quote.rstrip("\"'”’)").endswith("?"),
            stance=STANCE_SUPPORTS,
            verified=True,
            merit=1,
        )
        super().__init__(item)
        self.lead = lead
        self.start = lead.start + start

    def proposed(self, text: str, path: PathType.ValueType, critique_id: str, author: str) -> Turn:
        proposal = Proposal(
            source=self.lead.source,
            source_id=self.lead.source_id,
            source_version=self.lead.source_version,
            start=self.start,
            end=self.start + len(self.text),
            quote=self.text,
            pin=self.lead.pin,
        )
        return Turn(
            kind=TURN_KIND_PROPOSAL,
            path=path,
            text=text,
            author=author,
            critique_id=critique_id,
            proposal=proposal,
        )


def sentences(lead: Lead) -> Iterator[Find]:
    text = lead.text
    label = _LABEL.match(text)
    first = label.end() if label else 0
    for start, end in pairwise([first, *sentence_ends(text, first, len(text)), len(text)]):
        if end - start <= LONGEST_PROPOSED and WORD.search(text, start, end):
            yield Find(lead, start, end)


def bare_words(text: str) -> str:
    """Return the words alone, so that a copy is known however it is wrapped or punctuated."""
    return f" {' '.join(WORD.findall(text.casefold()))} "
