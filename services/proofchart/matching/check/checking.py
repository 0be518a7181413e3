"""Checks a draft a few claims at a time, and then says whether it passes."""

from collections.abc import Iterator, Sequence

from proofchart.matching.check import findings
from proofchart.matching.check.catalog import Catalog
from proofchart.matching.check.resolving import Resolution, Resolver
from proofchart.matching.matcher import Matcher
from proofchart.text.inline import InlineRecord
from proofchart.v1.check_pb2 import (
    CITATION_STATUS_NOT_CHECKED,
    CITATION_STATUS_RESOLVED,
    CheckedCitation,
    CheckSummary,
)
from proofchart.v1.claim_pb2 import CLAIM_STATUS_SUPPORTED, CLAIM_STATUS_UNSUPPORTED
from proofchart.v1.draft_pb2 import (
    RISK_LOW,
    RISK_MEDIUM,
    Draft,
    DraftCitation,
    DraftClaim,
    Quotation,
)
from proofchart.v1.matching_pb2 import CheckDraftResponse, CheckedClaim, MatchedClaim, SoughtClaim
from proofchart.v1.quote_pb2 import QUOTE_VERDICT_UNCHECKED, QuoteCheck

MOST_MATCHES = 10
NOT_JUDGED = "it cites no source that was supplied, so it was not judged"


class DraftCheck:
    """Making one, and each part, can take long: do both off the event loop."""

    def __init__(self, record: InlineRecord, matcher: Matcher, *, strict: bool) -> None:
        self._library = record.library()
        self._resolver = Resolver(Catalog(self._library.documents, record.entries))
        self._matcher = matcher
        self._sources = matcher.sources(self._library.documents)
        self._summary = CheckSummary(
            strict=strict, sources=sum(bool(each.text) for each in self._library.documents)
        )
        self._not_checked = dict.fromkeys(_unread(record))
        self._judged = 0
        self._blocked = False

    def part(self, claims: Sequence[DraftClaim]) -> CheckDraftResponse:
        part = CheckDraftResponse()
        for claim in claims:
            self._add_claim(part, claim)
            for quotation in claim.quotations:
                self._add_quotation(part, claim, quotation)
            for citation in _citations_of(claim):
                self._add_citation(part, claim, citation)
        self._blocked |= any(finding.blocks for finding in part.findings)
        return part

    def conclusion(self, draft: Draft) -> CheckDraftResponse:
        """Call it after every claim has been in a part."""
        models = self._matcher.model_names
        last = CheckDraftResponse(summary=self._summary, models=models)
        last.summary.judged_by = _judged_by(models)
        last.summary.not_checked.extend(self._not_checked)
        if draft.partly_read:
            last.findings.append(findings.partly_read(list(draft.notices)))
            last.summary.not_checked.append("Part of the draft could not be read.")
        if not (self._judged and self._summary.sources):
            last.findings.append(findings.nothing_checked())
        last.passes = not (self._blocked or last.findings)
        return last

    def _sought(self, claim: DraftClaim) -> SoughtClaim | None:
        """A claim that cites only what was not supplied cannot be judged."""
        cited = [self._resolver.resolve(citation).source for citation in _citations_of(claim)]
        if cited and not any(cited):
            return None
        return SoughtClaim(text=claim.text, sources=dict.fromkeys(filter(None, cited)))

    def _add_claim(self, part: CheckDraftResponse, claim: DraftClaim) -> None:
        sought = self._sought(claim)
        if sought is None:
            matched = MatchedClaim(status=CLAIM_STATUS_UNSUPPORTED, explanation=NOT_JUDGED)
        else:
            matched = self._matcher.match_one(self._sources, sought)
            self._judged += 1
        part.claims.append(
            CheckedClaim(
                text=claim.text,
                section=claim.section,
                start=claim.start,
                end=claim.end,
                pin=claim.pin,
                risk=claim.risk,
                risk_reason=claim.risk_reason,
                status=matched.status,
                explanation=matched.explanation,
                evidence=matched.evidence,
                sources=sought.sources if sought else (),
            )
        )
        required = self._summary.strict or claim.risk not in (RISK_LOW, RISK_MEDIUM)
        supported = matched.status == CLAIM_STATUS_SUPPORTED
        self._summary.claims += 1
        self._summary.supported_claims += supported
        self._summary.required_claims += required
        self._summary.supported_required_claims += required and supported
        judged = sought is not None
        if finding := findings.about_claim(claim, matched, judged=judged, required=required):
            part.findings.append(finding)

    def _add_quotation(
        self, part: CheckDraftResponse, claim: DraftClaim, quotation: Quotation
    ) -> None:
        citations = [quotation.citation] if quotation.HasField("citation") else claim.citations
        checks = [self._as_cited(quotation, citation) for citation in citations]
        checks = checks or [self._library.record.check(quotation.text)]
        check = next((each for each in checks if each.passes), checks[0])
        if len(check.matches) > MOST_MATCHES:
            del check.matches[MOST_MATCHES:]
            check.more_matches = True
        part.quotes.append(check)
        self._summary.quotes += 1
        self._summary.passing_quotes += check.passes
        if finding := findings.about_quotation(claim, quotation, check):
            part.findings.append(finding)

    def _as_cited(self, quotation: Quotation, citation: DraftCitation) -> QuoteCheck:
        cited = self._resolver.resolve(citation)
        if cited.source:
            return self._library.record.check(quotation.text, source=cited.source, pin=cited.pin)
        why = "could be several sources" if cited.sources else "was not supplied"
        return QuoteCheck(
            quote=quotation.text,
            verdict=QUOTE_VERDICT_UNCHECKED,
            explanation=f'it is cited to "{citation.target or citation.text}", which {why}',
        )

    def _add_citation(
        self, part: CheckDraftResponse, claim: DraftClaim, citation: DraftCitation
    ) -> None:
        resolution = self._resolver.resolve(citation)
        part.citations.append(
            CheckedCitation(
                text=citation.text,
                start=citation.start,
                end=citation.end,
                status=resolution.status,
                sources=resolution.sources[: findings.MOST_SOURCES],
                pin=citation.pin or resolution.pin,
            )
        )
        self._summary.citations += 1
        self._summary.resolved_citations += resolution.status == CITATION_STATUS_RESOLVED
        if omission := _left_unchecked(citation, resolution):
            self._not_checked[omission] = None
        if finding := findings.about_citation(claim, citation, resolution):
            part.findings.append(finding)


def _citations_of(claim: DraftClaim) -> list[DraftCitation]:
    """A quotation may be attributed to a citation that its claim does not list."""
    quoted = [each.citation for each in claim.quotations if each.HasField("citation")]
    return list({(c.start, c.target, c.pin): c for c in (*claim.citations, *quoted)}.values())


def _left_unchecked(citation: DraftCitation, resolution: Resolution) -> str:
    if resolution.status == CITATION_STATUS_NOT_CHECKED:
        return f"{citation.target}: the opinion was not supplied."
    if resolution.unconfirmed:
        return f"{citation.target}: {resolution.unconfirmed}."
    return ""


def _unread(record: InlineRecord) -> Iterator[str]:
    for name, entries in record.entries.items():
        if any(entry.partly_read for entry in entries):
            yield f"{name}: it could not be read in full."
        elif pages := sum(len(entry.unread_pages) for entry in entries):
            yield f"{name}: {pages:,} of its pages could not be read."


def _judged_by(models: Sequence[str]) -> str:
    if models:
        return "A model judged support, and can be wrong: read the evidence."
    return "Models were off, so only near-verbatim claims count as supported."
