"""Claims with their status, and the passages that bear on them."""

from collections.abc import Iterator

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
    say_notice,
    text,
)
from proofchart.v1.claim_pb2 import CLAIM_STATUS_PARTIAL, CLAIM_STATUS_SUPPORTED, ClaimStatus
from proofchart.v1.matching_pb2 import Candidate, FindEvidenceResponse, MatchedClaim
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

LABEL_WIDTH = 12
FEWEST_PASSAGES = 3
LONGEST_PASSAGE = 600
STYLES = {CLAIM_STATUS_SUPPORTED: GOOD, CLAIM_STATUS_PARTIAL: CAUTION}
STANCES = {STANCE_SUPPORTS: ("Supports", GOOD), STANCE_CONTRADICTS: ("May conflict", CAUTION)}


def report(answer: FindEvidenceResponse) -> None:
    for claim in answer.claims:
        say(labelled(_rows(claim), width=LABEL_WIDTH), "")
    supported = sum(claim.status == CLAIM_STATUS_SUPPORTED for claim in answer.claims)
    total = len(answer.claims)
    style = GOOD if supported == total else ALARM
    say(text(f"{supported:,} of {counted(total, 'claim')} supported.", style))
    if answer.models:
        say("A model judged support, and can be wrong: read the evidence.")
    else:
        say("Models were off, so only near-verbatim claims count as supported.")
    say_notice()


def passage(candidate: Candidate) -> Text:
    place = text(candidate.citation or candidate.source, "bold")
    return joined([quoted(candidate.quote, LONGEST_PASSAGE), place], " ")


def _rows(claim: MatchedClaim) -> Iterator[Row]:
    status = words(ClaimStatus, claim.status).upper()
    yield text(status, STYLES.get(claim.status, ALARM)), text(claim.text, "bold")
    yield "", claim.explanation
    shown = [
        candidate
        for rank, candidate in enumerate(claim.evidence)
        if rank < FEWEST_PASSAGES or candidate.stance
    ]
    for candidate in shown:
        yield text(*STANCES.get(candidate.stance, ("Related", QUIET))), passage(candidate)
    if rest := len(claim.evidence) - len(shown):
        yield "", text(f"--json gives {counted(rest, 'more passage')}.", QUIET)
