"""Objections to the quality of the evidence: flawed quotes, and sources that are too few."""

from collections.abc import Iterator

from proofchart.deliberation.critic.objection import (
    FATAL,
    MATERIAL,
    NOTABLE,
    SERIOUS,
    Need,
    Objection,
)
from proofchart.deliberation.critic.promises import beyond_promises
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Statement, by_origin
from proofchart.deliberation.wording import excerpt, listing
from proofchart.source_types import UNKNOWN
from proofchart.v1.deliberation_pb2 import (
    FLAW_DEPENDENT_SOURCES,
    FLAW_LONE_WEAK_SOURCE,
    FLAW_MISLEADING_EXCERPT,
    FLAW_UNSUPPORTED_ASSUMPTION,
    Flaw,
)

# The rest of the passage, or the witness, may yet bear these out.
_CURABLE = (FLAW_MISLEADING_EXCERPT, FLAW_UNSUPPORTED_ASSUMPTION)

_NEEDS = {
    Flaw.FLAW_STALE_QUOTE: Need.THE_SAME_WORDS,
    Flaw.FLAW_UNVERIFIED_QUOTE: Need.THE_SAME_WORDS,
    Flaw.FLAW_QUESTION_AS_PROOF: Need.THE_ANSWER,
}

_WHY_WEAK = {
    "email": "an email, which is unsworn and may be read out of its thread",
    "letter": "a letter, which gives only its writer's account",
    "draft": "a draft, which may never have been agreed or sent",
    "news": "a news story, which is second-hand",
    "blog": "a blog post, which nobody is known to have checked",
    UNKNOWN: "a document of unknown type",
}


def flawed_quotes(path: Path) -> Iterator[Objection]:
    for exhibit in path.offered:
        if exhibit.flaw is not None:
            content, remedy = _explain(exhibit)
            unaided = SERIOUS if exhibit.flaw in _CURABLE else FATAL
            yield Objection(
                flaw=exhibit.flaw,
                subject=f"quote {exhibit.id}",
                severity=MATERIAL if path.has_proof else unaided,
                content=content,
                remedy=remedy,
                about=[exhibit],
                need=_NEEDS.get(exhibit.flaw, Need.ANOTHER_SOURCE),
            )


def _explain(exhibit: Exhibit) -> tuple[str, str]:
    """Say what is wrong with the quote, and what would cure it."""
    cited, source, place = exhibit.cited(), exhibit.source, exhibit.place
    match exhibit.flaw:
        case Flaw.FLAW_STALE_QUOTE:
            return (
                f"{cited} comes from a source that has since been changed or removed.",
                f"Reselect the quote in the current version of {source}, or remove it.",
            )
        case Flaw.FLAW_UNVERIFIED_QUOTE:
            return (
                f"{cited} has not been found in its source.",
                f"Find those words in {source} and quote them exactly, or remove the quote.",
            )
        case Flaw.FLAW_QUESTION_AS_PROOF:
            return (
                f"{cited} is counsel's question, and a question is not testimony.",
                f"Quote the witness's answer to the question at {place}.",
            )
        case Flaw.FLAW_PLEADING_AS_PROOF:
            return (
                f"{cited} is what a party asserts in a {exhibit.source_type}, not proof of it.",
                f"Cite the document or testimony behind {place}, or the other side's admission.",
            )
        case Flaw.FLAW_MISLEADING_EXCERPT:
            cautions = listing(excerpt(each).rstrip(".") for each in exhibit.item.cautions)
            return (
                f"{cited} may mislead: {cautions}.",
                f"Quote the whole sentence at {place}, and show that it still supports the claim.",
            )
    assert exhibit.guess
    who = excerpt(exhibit.item.speaker) or f"the author of {source}"
    return (
        f"{exhibit.cited(exhibit.guess.start())} is a guess or hearsay: it says "
        f"“{excerpt(exhibit.guess[0])}”.",
        f"Establish how {who} knows, or cite someone who saw it.",
    )


def lone_weak_source(path: Path, claim: Statement) -> Iterator[Objection]:
    if not path.has_proof or not any(exhibit.is_weak for exhibit in path.rests_on):
        return
    exhibits = beyond_promises(path.rests_on, claim)
    if len(by_origin(exhibits)) != 1 or not all(exhibit.is_weak for exhibit in exhibits):
        return
    best = exhibits[0]
    what = "this path" if len(exhibits) == len(path.rests_on) else "what happened"
    why = _WHY_WEAK.get(best.source_type, f"a quote whose merit is only {best.merit:.2f}")
    yield Objection(
        flaw=FLAW_LONE_WEAK_SOURCE,
        subject=best.origin,
        severity=NOTABLE,
        content=f"The only source for {what} is {why}: {best.cited()}.",
        remedy=f"Corroborate {best.source} with sworn testimony or an independent record.",
        about=exhibits,
        need=Need.ANOTHER_SOURCE,
    )


def dependent_sources(path: Path) -> Iterator[Objection]:
    for source in by_origin(path.rests_on if path.has_proof else ()):
        first = source[0]
        if copies := [exhibit for exhibit in source if exhibit.item.source != first.item.source]:
            names = listing([first.source, *(copy.source for copy in copies)])
            yield Objection(
                flaw=FLAW_DEPENDENT_SOURCES,
                subject=first.origin,
                severity=NOTABLE,
                content=f"{names} have one origin, so {copies[0].cited()} corroborates nothing.",
                remedy=f"Cite a source that does not derive from {first.source}.",
                about=copies,
                need=Need.ANOTHER_SOURCE,
            )
