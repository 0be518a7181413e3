"""Cuts a call to the matching service into messages of a modest size."""

from collections.abc import Iterable, Iterator, Sequence

from proofchart.v1.draft_pb2 import Draft
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.matching_pb2 import CheckDraftRequest, FindEvidenceRequest, SoughtClaim

CLAIMS_IN_A_MESSAGE = 50


def find_requests(
    sources: Iterable[InlineSource], claims: Sequence[SoughtClaim]
) -> Iterator[FindEvidenceRequest]:
    for source in sources:
        yield FindEvidenceRequest(sources=[source])
    for first in range(0, len(claims), CLAIMS_IN_A_MESSAGE):
        yield FindEvidenceRequest(claims=claims[first : first + CLAIMS_IN_A_MESSAGE])


def check_requests(
    sources: Iterable[InlineSource], draft: Draft, *, strict: bool
) -> Iterator[CheckDraftRequest]:
    """The draft's whole text is left out, since its claims hold all that is checked."""
    for source in sources:
        yield CheckDraftRequest(sources=[source])
    heading = Draft(name=draft.name, notices=draft.notices, partly_read=draft.partly_read)
    yield CheckDraftRequest(draft=heading, strict=strict)
    for first in range(0, len(draft.claims), CLAIMS_IN_A_MESSAGE):
        claims = draft.claims[first : first + CLAIMS_IN_A_MESSAGE]
        yield CheckDraftRequest(draft=Draft(claims=claims))
