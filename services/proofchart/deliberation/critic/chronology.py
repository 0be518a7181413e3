"""Objections that the dates do not run in the order that a claim or an argument gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from proofchart.deliberation.critic.objection import SERIOUS, Objection
from proofchart.deliberation.language import ABOUT_A_DUTY, PROMISE, cue, is_past, stems
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Record, Statement
from proofchart.deliberation.wording import excerpt, quoted
from proofchart.text.particulars import Particular, precedes
from proofchart.v1.deliberation_pb2 import FLAW_DATES_OUT_OF_ORDER

# Each pair of steps is looked up in the whole record, so their number is bounded.
MOST_PAIRS_CHECKED = 50

_ORDER = cue(
    r"""(?P<forward>before|prior~to|ahead~of|(?:and~)?(?:then|later|subsequently|thereafter)(?!~than)
        |followed~by|after~which|afterwards?)
    |(?P<deadline>by|no~later~than)
    |(?P<backward>after|(?<!the\s)following|subsequent~to|in~(?:response|reply)~to)"""
)
_SENTENCE_END = re.compile(r"(?<=[a-z\d]{4}[.!?])\s+(?=[A-Z])(?!Then|Later|Afterward)")
_CLAUSE_COMMA = re.compile(r",(?!\s?\d)")
_REPORTS = cue("said|says|wrote|writes|stated?|states|testified|reported|admitted|confirmed")


@dataclass(frozen=True)
class Step:
    """Something that is said to have happened, and when."""

    words: str
    date: Particular
    # The quote that gives the date, unless the words themselves do.
    exhibit: Exhibit | None = None

    def __str__(self) -> str:
        if self.exhibit is None:
            return f"the date given is {excerpt(self.date.text)}"
        return f"{self.exhibit.place} gives {excerpt(self.date.text)}"


def steps_out_of_order(path: Path, record: Record) -> Iterator[Objection]:
    if path.given.argument:
        yield from dates_out_of_order(Statement(path.given.argument), record, "argument")


def dates_out_of_order(
    statement: Statement, record: Record, noun: str = "claim"
) -> Iterator[Objection]:
    for earlier, later in islice(_said_to_be_in_order(statement.text), MOST_PAIRS_CHECKED):
        firsts, seconds = _dated(earlier, later, record), _dated(later, earlier, record)
        if not firsts or not seconds:
            continue
        # Where the record gives a step several dates, the claim gets the kindest of them.
        first = min(firsts, key=lambda step: step.date.readings)
        second = max(seconds, key=lambda step: step.date.readings)
        if precedes(second.date, first.date):
            yield Objection(
                flaw=FLAW_DATES_OUT_OF_ORDER,
                subject=f"{first.date.value} {second.date.value}",
                severity=SERIOUS,
                content=(
                    f"The {noun} puts {quoted(first.words)} before {quoted(second.words)}, "
                    f"but {first} for the first and {second} for the second."
                ),
                remedy=(
                    f"Show that {excerpt(first.date.text)} or {excerpt(second.date.text)} is the "
                    f"wrong date, or correct the order in the {noun}."
                ),
                about=[step.exhibit for step in (first, second) if step.exhibit],
            )


def _said_to_be_in_order(text: str) -> Iterator[tuple[Statement, Statement]]:
    """Yield the words of each two steps that the text puts in order, the earlier first."""
    for sentence in _SENTENCE_END.split(text):
        links = [link for link in _ORDER.finditer(sentence) if _orders_steps(link)]
        edges = [0, *(at for link in links for at in link.span()), len(sentence)]
        parts = [sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        for link, left, right in zip(links, parts, parts[1:], strict=False):
            if not left.strip() and (comma := _CLAUSE_COMMA.search(right)):
                left, right = right[comma.end() :], right[: comma.start()]
            main, other = Statement(left.strip(" ,;.")), Statement(right.strip(" ,;."))
            # What did not happen, or only had to, has no date; and a report has its own.
            if main.negations or ABOUT_A_DUTY.search(left) or _REPORTS.search(left):
                continue
            yield (other, main) if link["backward"] else (main, other)


def _orders_steps(link: re.Match[str]) -> bool:
    """The words "by March 3" set a deadline, but "by courier" do not."""
    if not link["deadline"]:
        return True
    following = Statement(link.string[link.end() : link.end() + 40].lstrip())
    return bool(following.dates) and following.dates[0].start == 0


def _dated(step: Statement, other: Statement, record: Record) -> list[Step]:
    """Date a step by its own words, else by the quotes that speak of it and not of the other."""
    if step.dates:
        return [Step(step.text, date) for date in step.dates]
    own = step.stems - other.stems - _actors(step)
    fit = {
        exhibit: len(own & exhibit.stems)
        for exhibit in record.relied_on
        if exhibit.dates and not exhibit.negations and not PROMISE.search(exhibit.text)
    }
    needed = max(1, len(own) / 2, *fit.values())
    return [
        Step(step.text, date, exhibit)
        for exhibit, shared in fit.items()
        if shared >= needed
        for date in exhibit.dates
    ]


def _actors(step: Statement) -> frozenset[str]:
    """Return the step's names, which turn up in quotes about other steps as well."""
    names = (
        name.text
        for name in step.particulars
        if not name.doubtful or any(map(is_past, step.text[name.end :].split()[:1]))
    )
    return stems(" ".join(names))
