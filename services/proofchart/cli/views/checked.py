"""A checked draft: what blocks it, what else was found, and how much was checked."""

from collections.abc import Iterator

from proofchart.cli.enums import words
from proofchart.cli.printable import counted
from proofchart.cli.views.found import passage
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    say,
    say_notice,
    text,
)
from proofchart.v1.check_pb2 import CheckSummary, FindingCode
from proofchart.v1.matching_pb2 import CheckDraftResponse, DraftFinding


def report(checked: CheckDraftResponse) -> None:
    for finding in sorted(checked.findings, key=lambda finding: not finding.blocks):
        say(labelled(_rows(finding)), "")
    say(labelled(_tallies(checked.summary), width=None), "")
    if checked.passes:
        say(text("The draft passes.", GOOD))
    else:
        blocking = sum(finding.blocks for finding in checked.findings)
        say(text(f"The draft does not pass: {counted(blocking, 'finding')} to repair.", ALARM))
    say(checked.summary.judged_by)
    say_notice()


def _rows(finding: DraftFinding) -> Iterator[Row]:
    label = text("BLOCKS", ALARM) if finding.blocks else text("NOTE", CAUTION)
    code = text(words(FindingCode, finding.code).capitalize(), "bold")
    yield label, joined([code, finding.pin, text(finding.section, QUIET)])
    yield text("Draft", QUIET), finding.text
    yield text("Found", QUIET), finding.explanation
    if finding.evidence:
        yield text("Nearest", QUIET), passage(finding.evidence[0])
    yield text("Repair", QUIET), finding.hint


def _tallies(summary: CheckSummary) -> Iterator[Row]:
    claims = _share(summary.supported_claims, summary.claims, "supported")
    if summary.required_claims and not summary.strict:
        high = _share(summary.supported_required_claims, summary.required_claims, "supported")
        claims += f"; of those with high risk, {high}"
    yield "Claims", claims
    yield "Quotations", _share(summary.passing_quotes, summary.quotes, "passed")
    yield "Citations", _share(summary.resolved_citations, summary.citations, "resolved")
    yield "Sources", f"{summary.sources:,} read"
    for omission in summary.not_checked:
        yield text("Not checked", CAUTION), omission


def _share(part: int, whole: int, outcome: str) -> str:
    return f"{part:,} of {whole:,} {outcome}" if whole else "none found"
