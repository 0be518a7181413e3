"""Words each finding: what is wrong, whether it blocks, and how to repair it."""

from proofchart.matching.candidates import candidate_at
from proofchart.matching.check.resolving import Resolution
from proofchart.v1 import check_pb2 as pb
from proofchart.v1 import quote_pb2 as quote
from proofchart.v1.claim_pb2 import CLAIM_STATUS_PARTIAL, CLAIM_STATUS_SUPPORTED
from proofchart.v1.draft_pb2 import DraftCitation, DraftClaim, Quotation
from proofchart.v1.matching_pb2 import DraftFinding, MatchedClaim
from proofchart.v1.quote_pb2 import QuoteCheck
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS

MOST_PASSAGES = 3
MOST_SOURCES = 5

_CLAIM_HINTS = {
    pb.FINDING_CODE_CLAIM_UNSUPPORTED: "Supply or cite a source that says this, or remove it.",
    pb.FINDING_CODE_CLAIM_PARTIAL: "Cut it to what the evidence says, or supply the rest.",
    pb.FINDING_CODE_CLAIM_DIFFERS: "Compare it with the evidence, and correct what differs.",
    pb.FINDING_CODE_CLAIM_UNCHECKED: "Supply the source that it cites, or cite one that was.",
}
_QUOTE_FAULTS = {
    quote.QUOTE_VERDICT_NEEDS_REVIEW: (
        pb.FINDING_CODE_QUOTE_NEEDS_REVIEW,
        "Quote enough of the passage to keep its meaning.",
    ),
    quote.QUOTE_VERDICT_WRONG_PIN: (pb.FINDING_CODE_QUOTE_WRONG_PIN, "Cite it as: {citation}"),
    quote.QUOTE_VERDICT_WRONG_SOURCE: (
        pb.FINDING_CODE_QUOTE_WRONG_SOURCE,
        "Cite it as: {citation}",
    ),
    quote.QUOTE_VERDICT_NEAR_MISS: (
        pb.FINDING_CODE_QUOTE_NEAR_MISS,
        "Use the source's own words, or paraphrase them without quotation marks.",
    ),
    quote.QUOTE_VERDICT_NOT_FOUND: (
        pb.FINDING_CODE_QUOTE_NOT_FOUND,
        "Supply the source of these words, or remove the quotation.",
    ),
    quote.QUOTE_VERDICT_UNCHECKED: (
        pb.FINDING_CODE_QUOTE_UNCHECKED,
        "Supply a readable copy of its source, and cite it by name.",
    ),
}


def about_claim(
    claim: DraftClaim, matched: MatchedClaim, *, judged: bool, required: bool
) -> DraftFinding | None:
    if matched.status == CLAIM_STATUS_SUPPORTED:
        return None
    if not judged:
        code = pb.FINDING_CODE_CLAIM_UNCHECKED
    elif matched.differs:
        code = pb.FINDING_CODE_CLAIM_DIFFERS
    elif matched.status == CLAIM_STATUS_PARTIAL:
        code = pb.FINDING_CODE_CLAIM_PARTIAL
    else:
        code = pb.FINDING_CODE_CLAIM_UNSUPPORTED
    finding = _at(claim, claim, code, matched.explanation, _CLAIM_HINTS[code])
    finding.blocks = required
    finding.evidence.extend(matched.evidence[:MOST_PASSAGES])
    for passage in finding.evidence:
        # A model's "contradicts" is too often wrong to stand in a finding.
        if passage.stance == STANCE_CONTRADICTS:
            passage.ClearField("stance")
    return finding


def about_quotation(
    claim: DraftClaim, quotation: Quotation, check: QuoteCheck
) -> DraftFinding | None:
    if check.passes:
        return None
    code, hint = _QUOTE_FAULTS[check.verdict]
    citation = check.matches[0].citation if check.matches else ""
    finding = _at(claim, quotation, code, check.explanation, hint.format(citation=citation))
    finding.evidence.extend(map(candidate_at, check.matches[:MOST_PASSAGES]))
    return finding


def about_citation(
    claim: DraftClaim, citation: DraftCitation, resolution: Resolution
) -> DraftFinding | None:
    match resolution.status:
        case pb.CITATION_STATUS_UNRESOLVED:
            code = pb.FINDING_CODE_CITATION_UNRESOLVED
            told = f'no supplied source is "{citation.target or citation.text}"'
            hint = "Supply that source, or cite one by its file name."
            if resolution.closest:
                hint += f" The closest is {resolution.closest}."
        case pb.CITATION_STATUS_AMBIGUOUS:
            code = pb.FINDING_CODE_CITATION_AMBIGUOUS
            told = f"it could be {' or '.join(resolution.sources[:MOST_SOURCES])}"
            hint = "Cite one of them by its whole name."
        case pb.CITATION_STATUS_NO_SUCH_PIN:
            code = pb.FINDING_CODE_CITATION_NO_SUCH_PIN
            told = f"what was read of {resolution.source} has no {citation.pin or resolution.pin}"
            hint = "Correct the pin, or supply the copy that has it."
        case pb.CITATION_STATUS_NOT_CHECKED:
            code = pb.FINDING_CODE_CASE_LAW_NOT_CHECKED
            told = "the opinion was not supplied, so nothing shows that it exists or says this"
            hint = "Supply the opinion in a file named for the case, or check it by hand."
        case _:
            return None
    finding = _at(claim, citation, code, told, hint)
    finding.blocks = code != pb.FINDING_CODE_CASE_LAW_NOT_CHECKED
    return finding


def nothing_checked() -> DraftFinding:
    return DraftFinding(
        code=pb.FINDING_CODE_NOTHING_CHECKED,
        blocks=True,
        explanation="the draft has no claim that could be checked against these sources",
        hint="Make sure that this is the right file, and that its sources were supplied.",
    )


def partly_read(notices: list[str]) -> DraftFinding:
    return DraftFinding(
        code=pb.FINDING_CODE_DRAFT_PARTLY_READ,
        blocks=True,
        explanation="; ".join(["part of the draft could not be read", *notices]),
        hint="Check a copy in which everything is text, such as the file it was made from.",
    )


def _at(
    claim: DraftClaim,
    words: DraftClaim | Quotation | DraftCitation,
    code: pb.FindingCode.ValueType,
    explanation: str,
    hint: str,
) -> DraftFinding:
    return DraftFinding(
        code=code,
        blocks=True,
        text=words.text,
        section=claim.section,
        start=words.start,
        end=words.end,
        pin=claim.pin,
        explanation=explanation,
        hint=hint,
    )
