"""Finds the witness's answer to a question that is offered as proof."""

import re
from collections.abc import Iterator, Sequence

from proofchart.deliberation.language import cue
from proofchart.deliberation.leads.sentences import Find, bare_words, sentences
from proofchart.deliberation.record import Exhibit
from proofchart.text.particulars import negations
from proofchart.v1.deliberation_pb2 import Lead

LINES_ON_A_PAGE = 25

_PAGE_AND_LINES = re.compile(r"(\d{1,6}):(\d\d?)(?:[-–](?:(\d{1,6}):)?(\d\d?))?\Z")
_AGREES = cue(r"yes|yeah|(?:that(?:['’]s|~is)~)?(?:correct|right|true)(?=[.,])")
_HEDGES = cue(r"but|although|except|maybe|perhaps|possibly|guess|suppose|probably|actually")


def admissions(question: Exhibit, leads: Sequence[Lead]) -> Iterator[Find]:
    """Yield the answer that follows the question, if the witness plainly agrees."""
    transcript = [lead for lead in leads if lead.source == question.item.source]
    asked = bare_words(question.text)
    question_ends = {
        lead.start + len(lead.text)
        for lead in transcript
        if lead.question and bare_words(lead.text).endswith(asked)
    }
    for lead in transcript:
        if lead.start in question_ends or _follows(lead.pin, question.item.pin):
            opening = next(sentences(lead), None)
            is_plain = not negations(lead.text) and not _HEDGES.search(lead.text)
            if opening and opening.flaw is None and is_plain and _AGREES.match(opening.text):
                yield opening


def _follows(pin: str, earlier_pin: str) -> bool:
    later, earlier = _PAGE_AND_LINES.match(pin), _PAGE_AND_LINES.match(earlier_pin)
    if not later or not earlier:
        return False
    page, line = int(earlier[3] or earlier[1]), int(earlier[4] or earlier[2])
    start = int(later[1]), int(later[2])
    return start == (page, line + 1) or (line >= LINES_ON_A_PAGE and start == (page + 1, 1))
