"""The matching service's edge: gathers a call's sources and claims, and has them matched."""

import asyncio
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from proofchart.errors import invalid
from proofchart.matching.check.serving import check_draft
from proofchart.matching.matcher import Matcher, check_citations
from proofchart.settings.limits import Limits
from proofchart.text.inline import InlineRecord
from proofchart.v1.matching_pb2 import (
    CheckDraftRequest,
    CheckDraftResponse,
    FindEvidenceRequest,
    FindEvidenceResponse,
    SoughtClaim,
)
from proofchart.v1.matching_pb2_grpc import MatchingServiceServicer

if TYPE_CHECKING:
    from proofchart.matching.models import Models

CLAIMS_A_RESPONSE = 20


class MatchingServicer(MatchingServiceServicer):
    def __init__(self, limits: Limits, models: "Models | None") -> None:
        self._limits = limits
        self._matcher = Matcher(models)
        # Calls wait their turn here, and not in the threads that other services need.
        self._turn = asyncio.Lock()

    async def FindEvidence(
        self, request_iterator: AsyncIterator[FindEvidenceRequest], context: object
    ) -> AsyncIterator[FindEvidenceResponse]:
        record = InlineRecord(self._limits)
        claims: list[SoughtClaim] = []
        async for request in request_iterator:
            record.add(request.sources)
            claims += request.claims
            self._limits.check("max_article_claims", len(claims), "claims", "claims")
        self._check(claims)
        documents = (await asyncio.to_thread(record.library)).documents
        check_citations(documents, claims)
        async with self._turn:
            sources = await asyncio.to_thread(self._matcher.sources, documents)
        for first in range(0, len(claims), CLAIMS_A_RESPONSE):
            response = FindEvidenceResponse(models=self._matcher.model_names)
            for claim in claims[first : first + CLAIMS_A_RESPONSE]:
                async with self._turn:
                    matched = await asyncio.to_thread(self._matcher.match_one, sources, claim)
                response.claims.append(matched)
            yield response

    async def CheckDraft(
        self, request_iterator: AsyncIterator[CheckDraftRequest], context: object
    ) -> AsyncIterator[CheckDraftResponse]:
        async for response in check_draft(
            request_iterator, self._limits, self._matcher, self._turn
        ):
            yield response

    def _check(self, claims: list[SoughtClaim]) -> None:
        if not claims:
            raise invalid("claims", "give at least one")
        for number, claim in enumerate(claims):
            field = f"claims[{number}].text"
            if not claim.text.strip():
                raise invalid(field, "must not be blank")
            self._limits.check("max_checked_quote_characters", len(claim.text), "characters", field)
