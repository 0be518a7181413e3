"""The built-in defender, who answers only where the record truly meets the critique.

Better evidence for a claim does not explain away evidence against it, or supply a missing fact,
so those critiques are conceded.
"""

from proofchart.deliberation.critic.conflicts import is_dismissible
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Record
from proofchart.deliberation.wording import BUILTIN
from proofchart.v1.deliberation_pb2 import (
    FLAW_CONTRARY_EVIDENCE,
    FLAW_DATES_OUT_OF_ORDER,
    FLAW_DEPENDENT_SOURCES,
    FLAW_LONE_WEAK_SOURCE,
    FLAW_MISLEADING_EXCERPT,
    FLAW_PLEADING_AS_PROOF,
    FLAW_QUESTION_AS_PROOF,
    FLAW_STALE_QUOTE,
    FLAW_UNCOVERED_PARTICULAR,
    FLAW_UNSUPPORTED_ASSUMPTION,
    FLAW_UNVERIFIED_QUOTE,
    Critique,
    Defense,
)

_NO_OTHER_PROOF = "the path has no sound quote to rest on instead"
_WHY_CONCEDED = {
    FLAW_UNVERIFIED_QUOTE: _NO_OTHER_PROOF,
    FLAW_STALE_QUOTE: _NO_OTHER_PROOF,
    FLAW_PLEADING_AS_PROOF: _NO_OTHER_PROOF,
    FLAW_QUESTION_AS_PROOF: _NO_OTHER_PROOF,
    FLAW_MISLEADING_EXCERPT: _NO_OTHER_PROOF,
    FLAW_LONE_WEAK_SOURCE: "no other source in the record bears on this path",
    FLAW_DEPENDENT_SOURCES: "the path has no independent source, and its one source is weak",
    FLAW_CONTRARY_EVIDENCE: "the cited record does not dispose of that quote",
    FLAW_UNCOVERED_PARTICULAR: "no sound quote supplies it",
    FLAW_DATES_OUT_OF_ORDER: "no quote gives other dates",
    FLAW_UNSUPPORTED_ASSUMPTION: "no sound quote supplies it",
}


def defend(critique: Critique, path: Path, record: Record) -> Defense | None:
    """Answer the critique from the path's own proof, or return None to concede it."""
    if not path.has_proof or not critique.item_ids:
        return None
    attacked = [record.by_id[item_id] for item_id in critique.item_ids]
    best = path.rests_on[0]
    if critique.flaw == FLAW_DEPENDENT_SOURCES:
        return _answer_dependence(critique, path, attacked[0].origin)
    if critique.flaw == FLAW_CONTRARY_EVIDENCE and all(map(is_dismissible, attacked)):
        why = "is only counsel's question" if attacked[0].item.question else "is unverified"
        return _answer(critique, best, f"The quote from {attacked[0].place} {why}, unlike")
    if all(exhibit.flaw == critique.flaw for exhibit in attacked):
        return _answer(critique, best, "The path does not need that quote, for it rests on")
    return None


def concession(critique: Critique) -> str:
    why = _WHY_CONCEDED.get(critique.flaw) if critique.author == BUILTIN else None
    return f"Conceded: {why or 'the defender finds no answer in the record'}."


def _answer_dependence(critique: Critique, path: Path, origin: str) -> Defense | None:
    independent = next((each for each in path.rests_on if each.origin != origin), None)
    if independent:
        return _answer(critique, independent, "They are counted once, and are independent of")
    best = path.rests_on[0]
    if best.is_weak or best.id in critique.item_ids:
        return None
    return _answer(critique, best, "They are counted once, and the path needs no more than")


def _answer(critique: Critique, proof: Exhibit, lead_in: str) -> Defense:
    return Defense(
        response_to=critique.id,
        defense=f"{lead_in} {proof.cited()}.",
        item_ids=[proof.id],
        author=BUILTIN,
    )
