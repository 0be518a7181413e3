"""Lets a language model draft an alternative to the leader, and weighs it only if it verifies.

The model chooses words and points at facts. What each fact says and weighs stays the caller's.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec

from proofchart.adjudication.hypotheses import Hypothesis, Reading, Readings, strongest_first
from proofchart.adjudication.outcome import Outcome, strongest_facts
from proofchart.adjudication.paraphrase import same_findings
from proofchart.adjudication.phrases import quoted
from proofchart.adjudication.submission import OBSERVATION, REPRODUCTION, Item
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.adjudication_pb2 import DroppedAlternative
from proofchart.v1.text_pb2 import Passage

LONGEST_HYPOTHESIS = 500
MOST_CITATIONS = 50

INSTRUCTIONS = """You are the adversarial reviewer of an investigation. The data holds its \
question, the leading hypothesis, the other hypotheses, and every known fact.

Propose the one most plausible hypothesis that is not listed and that would also explain the \
leader's strongest facts. State it in one short sentence, as `hypothesis`. In `supported_by`, list \
the facts that it explains. In `contradicted_by`, list every fact that tells against it. Name each \
fact by its `fact` label, and copy the words that matter from its `finding` exactly, as `quote`. \
Invent no fact. If no other hypothesis is plausible, leave `hypothesis` and both lists empty."""

_QUOTATION = re.compile(r"""["“]([^"“”]+)["”]|(?<!\w)['‘](\w[^'‘]*)['’](?!\w)""")


class Citation(msgspec.Struct):
    fact: str
    quote: str


class Draft(msgspec.Struct):
    hypothesis: str
    supported_by: Annotated[list[Citation], msgspec.Meta(max_length=MOST_CITATIONS)]
    contradicted_by: Annotated[list[Citation], msgspec.Meta(max_length=MOST_CITATIONS)]


def material_of(question: str, outcome: Outcome) -> dict[str, object]:
    """Return what the model is shown. Who backs a hypothesis, and how warmly, is left out."""
    return {
        "question": question,
        "leader": outcome.leader.statement,
        "strongest_facts": [reading.fact for reading in strongest_facts(outcome.leader)],
        "other_hypotheses": [each.statement for each in (*outcome.rivals, *outcome.dismissed)],
        "facts": [
            {"fact": fact, "source": item.source, "finding": item.finding}
            for fact, item in _best_items(outcome).items()
        ],
    }


def objection_to(draft: Draft, outcome: Outcome) -> DroppedAlternative | None:
    """Say why the draft may not be weighed, if it may not."""
    for reason, quote in _flaws(draft, outcome):
        return DroppedAlternative(
            hypothesis=_statement(draft)[:LONGEST_HYPOTHESIS], reason=reason, quote=quote
        )
    return None


def alternative_of(draft: Draft, outcome: Outcome, *, author: str, has_gaps: bool) -> Hypothesis:
    """Score a draft to which there is no objection."""
    items = _best_items(outcome)

    def readings(citations: Iterable[Citation], *, supports: bool) -> Readings:
        facts = sorted({citation.fact for citation in citations})
        return strongest_first(Reading(fact, [_lent(items[fact], supports)]) for fact in facts)

    return Hypothesis(
        statement=_statement(draft),
        branches=[],
        supporting=readings(draft.supported_by, supports=True),
        disconfirming=readings(draft.contradicted_by, supports=False),
        gaps=[],
        has_gaps=has_gaps,
        adversarial=True,
        author=author,
    )


def _flaws(draft: Draft, outcome: Outcome) -> Iterator[tuple[str, str]]:
    """Yield each reason to drop the draft, with the quote at fault."""
    statement, items = _statement(draft), _best_items(outcome)
    if len(statement) > LONGEST_HYPOTHESIS:
        yield f"It is longer than {LONGEST_HYPOTHESIS} characters.", ""
    if _repeats(statement, [each.statement for each in outcome.hypotheses]):
        yield "It repeats a hypothesis of the request.", ""
    if _repeats(statement, [item.finding for item in items.values()]):
        yield "It repeats a finding, and so explains nothing.", ""
    if not draft.supported_by:
        yield "It cites no fact in its support.", ""
    findings = {}
    for citation in (*draft.supported_by, *draft.contradicted_by):
        if citation.fact not in items:
            yield f"It cites {quoted(citation.fact)}, which is not a known fact.", citation.quote
            continue
        finding = Document(citation.fact, [Passage(number=1, text=items[citation.fact].finding)])
        findings[citation.fact] = finding
        if not (check := Record([finding]).check(citation.quote)).passes:
            yield f"Its quote of {citation.fact} is not verified: {check.explanation}", check.quote
    against = {citation.fact for citation in draft.contradicted_by}
    if both := [citation.fact for citation in draft.supported_by if citation.fact in against]:
        yield f"It reads {both[0]} both for and against itself.", ""
    for double, single in _QUOTATION.findall(statement):
        if not Record(findings.values()).check(double or single).passes:
            yield "It quotes words that are in none of the facts that it cites.", double or single


def _repeats(statement: str, texts: Iterable[str]) -> bool:
    return any(any(same_findings([statement, text])) for text in texts)


def _statement(draft: Draft) -> str:
    return " ".join(draft.hypothesis.split())


def _best_items(outcome: Outcome) -> dict[str, Item]:
    return {
        fact: max((reading.best for _, reading in readers), key=lambda item: item.confidence)
        for fact, readers in outcome.facts.items()
    }


def _lent(item: Item, supports: bool) -> Item:
    """A reproduction, an answer or an approval was of another hypothesis, and stays with it."""
    kind = OBSERVATION if item.kind == REPRODUCTION else item.kind
    return msgspec.structs.replace(item, supports=supports, kind=kind, addressed="", approved=False)
