"""What claims of every kind have alike: a status, evidence, gaps, analysis and filings."""

from collections.abc import Iterator

from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted
from proofchart.cli.views import evidence, filings
from proofchart.cli.views.terminal import ALARM, CAUTION, GOOD, QUIET, Row, joined, paragraphs, text
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_DISPUTED,
    CLAIM_STATUS_PARTIAL,
    CLAIM_STATUS_PENDING,
    CLAIM_STATUS_SUPPORTED,
    EVIDENCE_STATE_PROPOSED,
    Claim,
    ClaimStatus,
    Gap,
)

STATUS_STYLES = {
    CLAIM_STATUS_SUPPORTED: f"bold {GOOD}",
    CLAIM_STATUS_PARTIAL: f"bold {CAUTION}",
    CLAIM_STATUS_DISPUTED: "bold magenta",
    CLAIM_STATUS_PENDING: "bold",
}


def status(claim: Claim) -> Text:
    return text(words(ClaimStatus, claim.status), STATUS_STYLES.get(claim.status, ALARM))


def record(claim: Claim, *, inquiry: bool, full: bool) -> Iterator[Row]:
    yield from (evidence.row(item, inquiry=inquiry, full=full) for item in claim.evidence)
    if not claim.evidence:
        yield "Evidence", "None is cited."
    yield from map(gap_row, claim.gaps)
    yield "Analysis", paragraphs(claim.analysis, "cyan")
    yield from (filings.row(filing, claim) for filing in claim.filings)


def gap_row(gap: Gap) -> Row:
    return joined([text("GAP", f"bold {CAUTION}"), text(gap.id, QUIET)], " "), text(
        gap.text, CAUTION
    )


def attention(claim: Claim) -> Iterator[Text]:
    if stale := sum(item.stale for item in claim.evidence):
        yield text(f"{stale} STALE", ALARM)
    if unverified := sum(not (item.verified or item.stale) for item in claim.evidence):
        yield text(f"{unverified} UNVERIFIED", ALARM)
    if claim.gaps:
        yield text(counted(len(claim.gaps), "gap").upper(), f"bold {CAUTION}")
    if proposed := sum(item.state == EVIDENCE_STATE_PROPOSED for item in claim.evidence):
        yield text(f"{proposed} proposed", CAUTION)
