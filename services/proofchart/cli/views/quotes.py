"""Checked quotes: each verdict, with the source's own words and how the quote departs from them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    quoted,
    say,
    text,
)
from proofchart.v1.quote_pb2 import (
    QUOTE_VERDICT_EXACT,
    QUOTE_VERDICT_NEAR_MISS,
    QUOTE_VERDICT_NEEDS_REVIEW,
    QUOTE_VERDICT_UNCHECKED,
    Match,
    QuoteCheck,
    QuoteVerdict,
    WordChange,
)

LABEL_WIDTH = 12
MOST_PLACES = 5
WORDS_OF_CONTEXT = 3
UNSETTLED = (QUOTE_VERDICT_NEEDS_REVIEW, QUOTE_VERDICT_UNCHECKED)


def report(checks: Sequence[QuoteCheck]) -> None:
    for check in checks:
        say(labelled(_rows(check), width=LABEL_WIDTH), "")
    verdicts = Counter(words(QuoteVerdict, check.verdict) for check in checks)
    tally = ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.items())
    passed = sum(check.passes for check in checks)
    style = GOOD if passed == len(checks) else ALARM
    say(text(f"{passed:,} of {counted(len(checks), 'quote')} passed: {tally}.", style))


def _rows(check: QuoteCheck) -> Iterator[Row]:
    style = GOOD if check.passes else CAUTION if check.verdict in UNSETTLED else ALARM
    yield text(words(QuoteVerdict, check.verdict).upper(), style), quoted(check.quote)
    if not (check.passes or check.diff or check.cautions) or not check.matches:
        yield "", check.explanation
    if not check.matches:
        return
    first, *others = check.matches
    nearest = check.verdict == QUOTE_VERDICT_NEAR_MISS
    yield _label("Nearest" if nearest else "Found at"), _place(first)
    if check.verdict != QUOTE_VERDICT_EXACT:
        yield _label("It says"), quoted(first.quote)
    for change in check.diff:
        yield _label("Differs"), _change(change, check.quote.split())
    for omitted in check.omitted:
        yield _label("Left out"), quoted(omitted)
    for caution in check.cautions:
        yield text("Caution", CAUTION), caution
    if others:
        places = [match.citation or match.source for match in others[:MOST_PLACES]]
        if (rest := len(others) - len(places)) or check.more_matches:
            places.append(f"and {'over ' if check.more_matches else ''}{rest:,} more")
        yield _label("Also at"), "; ".join(places)


def _label(label: str) -> Text:
    return text(label, QUIET)


def _place(match: Match) -> Text:
    return joined(
        [
            text(match.citation, "bold"),
            text(match.source, QUIET),
            match.speaker,
            text("counsel's question" if match.question else "", CAUTION),
            text("read by OCR: check the page" if match.ocr else "", CAUTION),
        ]
    )


def _change(change: WordChange, typed: Sequence[str]) -> Text:
    """Mark the words as `git diff --word-diff` does, so that the change shows without color."""
    start, end = change.position, change.position + len(change.typed.split())
    parts: list[str | Text] = [
        " ".join(typed[max(start - WORDS_OF_CONTEXT, 0) : start]),
        text(change.typed and f"[-{change.typed}-]", ALARM),
        text(change.source and f"{{+{change.source}+}}", GOOD),
        " ".join(typed[end : end + WORDS_OF_CONTEXT]),
    ]
    return joined(parts, " ")
