"""The limits of size and count. Each is set by PROOFCHART_ and its name in capitals."""

from dataclasses import dataclass

from proofchart.errors import ProofchartError, Reason


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_elements: int = 20
    max_article_claims: int = 2_000
    max_draft_bytes: int = 20_000_000
    max_references_per_side: int = 8
    max_findings_per_side: int = 50
    max_filings: int = 100
    max_gaps: int = 50
    max_quote_characters: int = 2_000
    max_edit_bytes: int = 128 * 1024
    max_claim_bytes: int = 512 * 1024
    max_chart_bytes: int = 16 * 1024 * 1024
    max_query_characters: int = 2_000
    max_scoring_items: int = 10_000
    max_arguments: int = 2_000
    max_hypotheses: int = 200
    max_adjudication_items: int = 20_000
    max_file_bytes: int = 250_000_000
    max_file_pages: int = 10_000
    max_nesting: int = 5
    max_unpacked_bytes: int = 2_000_000_000
    max_enclosed_files: int = 10_000
    max_quotes: int = 10_000
    max_checked_quote_characters: int = 20_000
    max_record_characters: int = 100_000_000
    max_extraction_seconds: int = 600
    max_extraction_memory_bytes: int = 2_000_000_000

    def check(self, limit: str, amount: int, what: str, field: str = "") -> None:
        """Refuse an `amount` of `what` that is past the named limit, and name its setting."""
        allowed = getattr(self, limit)
        if amount > allowed:
            raise ProofchartError(
                Reason.LIMIT_EXCEEDED,
                f"{amount:,} {what} is past the limit of {allowed:,} (PROOFCHART_{limit.upper()})",
                field,
            )
