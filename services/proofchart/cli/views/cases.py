"""Cases, and what happens in them."""

from collections.abc import Sequence

from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.policy import policy_in_words
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    QUIET,
    joined,
    labelled,
    paragraphs,
    say,
    say_table,
    text,
    when,
)
from proofchart.v1.case_pb2 import Access, Case, ListActivityResponse
from proofchart.v1.event_pb2 import EVENT_KIND_REVIEW_STALE, Event, EventKind


def listing(cases: Sequence[Case]) -> None:
    rows = [(case.name, words(Access, case.access), case.id) for case in cases]
    say_table(["Case", "Access", "Id"], rows, empty="No case is open to you.")


def details(case: Case) -> None:
    say(
        labelled(
            [
                ("Case", case.name),
                ("Id", case.id),
                ("About", paragraphs(case.description)),
                ("Policy", policy_in_words(case.policy)),
                ("Access", words(Access, case.access)),
                ("Created", when(case.create_time)),
            ]
        )
    )


def updated(before: Case, after: Case) -> None:
    details(after)
    if after.policy_version != before.policy_version:
        say(text("The policy changed, so any review in this case is now stale.", CAUTION))


def activity(response: ListActivityResponse) -> None:
    rows = [
        (str(each.sequence), when(each.time), each.actor, _what(each)) for each in response.events
    ]
    say_table(["No.>", "When>", "Who", "What"], rows, empty="Nothing has happened yet.")
    if response.next_page_token:
        say(text("There is more; --limit shows it.", QUIET))


def event(each: Event) -> None:
    label = text(f"{each.time.ToDatetime():%H:%M:%S} UTC #{each.sequence}", QUIET)
    say(labelled([(label, joined([_what(each), text(each.actor, QUIET)]))]))


def _what(each: Event) -> Text:
    style = ALARM if each.kind == EVENT_KIND_REVIEW_STALE else ""
    return text(each.summary or words(EventKind, each.kind), style)
