"""Has one stored claim argued while its caller listens, and stores the exchange."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from typing import Any

from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.gateway.backends import Backends
from proofchart.gateway.briefs import deliberation_brief
from proofchart.results import show_deliberation
from proofchart.rpc.interceptor import Context
from proofchart.v1.case_pb2 import ACCESS_EDIT, Access
from proofchart.v1.deliberation_pb2 import (
    AGENTS_BUILTIN,
    AGENTS_LLM,
    AGENTS_UNSPECIFIED,
    Agents,
    DeliberateResponse,
    Lead,
    StreamDeliberationRequest,
)
from proofchart.v1.gateway_pb2 import DeliberateClaimRequest, DeliberateClaimResponse
from proofchart.v1.store_pb2 import Hearing, PrepareHearingRequest, PutHearingRequest


def check_agents(agents: Agents.ValueType, access: Access.ValueType) -> None:
    if agents not in (AGENTS_UNSPECIFIED, AGENTS_BUILTIN, AGENTS_LLM):
        raise invalid("agents", "must be builtin or llm for a stored chart")
    if agents == AGENTS_LLM and access != ACCESS_EDIT:
        raise ProofchartError(
            Reason.PERMISSION_DENIED, "sending a case's text to a language model needs edit access"
        )


async def hear_claim(
    backends: Backends, request: DeliberateClaimRequest, context: Context
) -> AsyncGenerator[DeliberateClaimResponse]:
    chart = {"case_id": request.case_id, "chart_id": request.chart_id}
    prepared = await backends.store.PrepareHearing(
        PrepareHearingRequest(**chart, claim_id=request.claim_id), **backends.as_caller(context)
    )
    claim = prepared.claim
    check_agents(request.agents, prepared.access)
    if not claim.assessed:
        raise ProofchartError(Reason.CONFLICT, f"{claim.id} is being edited; try again")

    brief = deliberation_brief(claim)
    brief.config.agents = request.agents
    brief.leads.extend(prepared.leads)
    result = DeliberateResponse()
    heard: Any = backends.deliberation.StreamDeliberation(
        StreamDeliberationRequest(request=brief),
        timeout=backends.timeout("deliberation", context, brief),
    )
    async with aclosing(heard):
        async for response in heard:
            if response.HasField("turn"):
                yield DeliberateClaimResponse(turn=response.turn)
            else:
                result = response.result

    stored = False
    if prepared.access == ACCESS_EDIT:
        hearing = Hearing(deliberation=result, consulted=_consulted(prepared.leads, result))
        put = PutHearingRequest(**chart, claim_id=claim.id, basis=prepared.basis, hearing=hearing)
        stored = (await backends.store.PutHearing(put, **backends.as_caller(context))).stored
    show_deliberation(claim, result)
    yield DeliberateClaimResponse(claim=claim, stored=stored)


def _consulted(leads: Iterable[Lead], result: DeliberateResponse) -> dict[str, int]:
    """A model may repeat anything that it was shown; the built-in defender, what it proposes."""
    proposed = {turn.proposal.source_id for turn in result.exchange}
    return {
        lead.source_id: lead.source_version
        for lead in leads
        if result.model or lead.source_id in proposed
    }
