"""An adjudication in which a language model takes part in the adversarial pass."""

import asyncio

from proofchart.adjudication import drafting
from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.submission import distinct, plain
from proofchart.adjudication.verdict import outcome_of, verdict_of
from proofchart.llm import Conversation
from proofchart.v1.adjudication_pb2 import AdjudicateRequest, AdjudicateResponse


async def consult(conversation: Conversation, request: AdjudicateRequest) -> AdjudicateResponse:
    """Give the verdict with the model's alternative in it, or raise ProofchartError."""
    outcome = await asyncio.to_thread(outcome_of, request)
    if not outcome.leader.supporting:
        return await asyncio.to_thread(verdict_of, request, outcome)
    material = await asyncio.to_thread(drafting.material_of, request.question, outcome)
    used_before = conversation.tokens_used
    draft = await conversation.ask(drafting.INSTRUCTIONS, material, drafting.Draft)
    verdict = await asyncio.to_thread(_verdict, request, outcome, draft, conversation.model_name)
    verdict.model = conversation.model_name
    verdict.tokens_used = conversation.tokens_used - used_before
    return verdict


def _verdict(
    request: AdjudicateRequest, outcome: Outcome, draft: drafting.Draft, author: str
) -> AdjudicateResponse:
    if not plain(draft.hypothesis):
        verdict = verdict_of(request, outcome)
        verdict.summary += f" The model {author} offered no alternative."
    elif objection := drafting.objection_to(draft, outcome):
        verdict = verdict_of(request, outcome)
        verdict.dropped.append(objection)
        verdict.summary += f" The alternative that the model {author} offered was dropped."
    else:
        has_gaps = bool(distinct(request.gaps))
        alternative = drafting.alternative_of(draft, outcome, author=author, has_gaps=has_gaps)
        verdict = verdict_of(request, outcome.with_alternative(alternative))
    return verdict
