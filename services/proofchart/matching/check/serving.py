"""Receives a draft with its sources, and streams the report."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

from proofchart.errors import invalid
from proofchart.matching.check.checking import DraftCheck
from proofchart.matching.matcher import Matcher
from proofchart.settings.limits import Limits
from proofchart.text.inline import InlineRecord
from proofchart.v1.draft_pb2 import Draft
from proofchart.v1.matching_pb2 import CheckDraftRequest, CheckDraftResponse

CLAIMS_IN_A_PART = 4


async def check_draft(
    request_iterator: AsyncIterator[CheckDraftRequest],
    limits: Limits,
    matcher: Matcher,
    turn: asyncio.Lock,
) -> AsyncGenerator[CheckDraftResponse]:
    record, draft = InlineRecord(limits), Draft()
    strict = has_draft = False
    size = 0
    async for request in request_iterator:
        record.add(request.sources)
        strict |= request.strict
        has_draft |= request.HasField("draft")
        size += request.draft.ByteSize()
        limits.check("max_draft_bytes", size, "bytes", "draft")
        draft.MergeFrom(request.draft)
        limits.check("max_article_claims", len(draft.claims), "claims", "draft")
    if not has_draft:
        raise invalid("draft", "is required: send what ExtractClaims gave")
    _check_claims(draft, limits)
    async with turn:
        check = await asyncio.to_thread(DraftCheck, record, matcher, strict=strict)
    for first in range(0, len(draft.claims), CLAIMS_IN_A_PART):
        async with turn:
            claims = draft.claims[first : first + CLAIMS_IN_A_PART]
            part = await asyncio.to_thread(check.part, claims)
        yield part
    yield check.conclusion(draft)


def _check_claims(draft: Draft, limits: Limits) -> None:
    quotations = sum(len(claim.quotations) for claim in draft.claims)
    limits.check("max_quotes", quotations, "quotations", "draft")
    citations = sum(len(claim.citations) for claim in draft.claims)
    limits.check("max_quotes", citations, "citations", "draft")
    for index, claim in enumerate(draft.claims):
        field = f"draft.claims[{index}]"
        if not claim.text.strip():
            raise invalid(f"{field}.text", "is required")
        longest = max(map(len, [claim.text, *(each.text for each in claim.quotations)]))
        limits.check("max_checked_quote_characters", longest, "characters", field)
