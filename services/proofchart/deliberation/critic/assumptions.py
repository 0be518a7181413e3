"""Objections to what is assumed without evidence, whether or not its author says so."""

from collections.abc import Iterator, Sequence

from proofchart.deliberation.critic.objection import MATERIAL, NOTABLE, SERIOUS, Need, Objection
from proofchart.deliberation.critic.promises import beyond_promises
from proofchart.deliberation.language import ABOUT_A_DUTY, PROMISE, cue
from proofchart.deliberation.paths import Path
from proofchart.deliberation.record import Exhibit, Record, Statement
from proofchart.deliberation.wording import distinct, excerpt, quoted
from proofchart.v1.deliberation_pb2 import FLAW_UNSUPPORTED_ASSUMPTION

CLAIMS_A_STATE_OF_MIND = cue(
    r"""knew|knowingly|(?:was|were)~aware|intended|intentionally|deliberately|wil+fully|purposely
    |on~purpose|recklessly|fraudulently|maliciously|in~bad~faith|with~(?:the~)?intent
    |concealed|covered~up"""
)
CLAIMS_A_CAUSE = cue(
    r"""caused|because|as~a~(?:\w+~)?result|result(?:ed|ing)~(?:in|from)|led~to|due~to
    |substantial~factor"""
)
_SHOWS_A_CAUSE = cue(
    r"""caus\w+|because|result\w*|led~to|leads~to|due~to|owing~to|therefore|consequen\w+|so|since
    |forc(?:ed|ing)|trigger\w+|attribut\w+|thanks~to|on~account~of|reason|why|but~for|for~lack~of"""
)


def recorded_gaps(gaps: Sequence[str]) -> Iterator[Objection]:
    for gap in distinct(gaps):
        yield _assumption(
            f"gap {gap}",
            MATERIAL,
            f"The claim's own author records a gap in the proof: {quoted(gap)}.",
            f"Obtain the evidence that closes the gap {quoted(gap)}.",
            Need.A_GAP_CLOSED,
            unproved=gap,
        )


def taken_for_granted(path: Path, record: Record) -> Iterator[Objection]:
    if not path.rests_on and not path.is_empty:
        yield _assumption(
            "argument",
            MATERIAL,
            f"The argument {quoted(path.argument)} rests on no verified quote.",
            f"Cite the passage that shows {quoted(path.given.argument or record.claim.text)}.",
            Need.ANOTHER_SOURCE,
        )
    for assumption in distinct(path.given.assumptions):
        statement = Statement(assumption)
        if not any(_bears_out(exhibit, statement) for exhibit in record.relied_on):
            yield _assumption(
                f"assumption {assumption}",
                MATERIAL,
                f"The argument assumes {quoted(assumption)}, and no quote says so.",
                f"Cite evidence for {quoted(assumption)}, or argue without it.",
                Need.AN_ASSUMPTION_STATED,
                unproved=assumption,
            )


def _bears_out(exhibit: Exhibit, assumption: Statement) -> bool:
    return (
        exhibit.flaw is None
        and bool(assumption.stems)
        and assumption.stems <= exhibit.stems
        and bool(assumption.negations) == bool(exhibit.negations)
        and bool(ABOUT_A_DUTY.search(assumption.text)) == bool(PROMISE.search(exhibit.text))
    )


def leaps(record: Record) -> Iterator[Objection]:
    """Object where the claim asserts a kind of fact that none of its quotes speaks to."""
    claim, exhibits = record.claim.text, record.relied_on
    best = exhibits[0]
    mind = CLAIMS_A_STATE_OF_MIND.search(claim)
    if mind and all(exhibit.state_of_mind is None for exhibit in exhibits):
        yield _assumption(
            "state of mind",
            NOTABLE,
            f"The claim says “{excerpt(mind[0])}”, but no quote speaks of what anyone knew or "
            f"meant: that is only inferred from {best.cited()}.",
            f"Cite a warning, an admission or a decision that shows {quoted(claim, mind.start())}.",
            Need.KNOWLEDGE,
        )
    cause = CLAIMS_A_CAUSE.search(claim)
    if cause and not any(_SHOWS_A_CAUSE.search(exhibit.text) for exhibit in exhibits):
        yield _assumption(
            "cause",
            NOTABLE,
            f"The claim says “{excerpt(cause[0])}”, but no quote links the cause to the effect: "
            f"that is only inferred from {best.cited()}.",
            f"Cite a witness or an analysis that shows {quoted(claim, cause.start())}.",
            Need.A_CAUSE,
        )
    if not beyond_promises(exhibits, record.claim):
        yield _assumption(
            "performance",
            SERIOUS,
            f"{best.cited()} says what was to be done, and no quote says what happened.",
            f"Cite a receipt, a log or testimony that shows {quoted(claim)}.",
            Need.ANOTHER_SOURCE,
            about=exhibits,
        )


def _assumption(
    subject: str,
    severity: float,
    content: str,
    remedy: str,
    need: Need,
    *,
    about: Sequence[Exhibit] = (),
    unproved: str = "",
) -> Objection:
    return Objection(
        flaw=FLAW_UNSUPPORTED_ASSUMPTION,
        subject=subject,
        severity=severity,
        content=content,
        remedy=remedy,
        about=about,
        need=need,
        unproved=unproved,
    )
