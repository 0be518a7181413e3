"""Chooses the one step most likely to change the verdict, or to settle it."""

from collections.abc import Iterator, Sequence

from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.phrases import cited, named, quoted
from proofchart.adjudication.sensitivity import Noted


def next_test(outcome: Outcome, decisive: Sequence[Noted], gaps: Sequence[str]) -> str:
    if not outcome.leader.assessed:
        return f"Gather evidence for and against {named(*outcome.tree)}."
    if outcome.about_a_claim:
        return _for_a_claim(outcome)
    return next(_for_a_cause(outcome, decisive, gaps))


def _for_a_claim(outcome: Outcome) -> str:
    leader = outcome.leader
    if unaddressed := leader.unaddressed():
        return f"Look for an independent source that confirms or answers {cited(unaddressed[0])}."
    return f"Look for an independent source that bears on {named(leader)}."


def _for_a_cause(outcome: Outcome, decisive: Sequence[Noted], gaps: Sequence[str]) -> Iterator[str]:
    """Yield the steps that apply, most useful first."""
    leader, tally = outcome.leader, outcome.leader.tally
    name = named(leader)
    unexamined = [each for each in outcome.rivals if not each.assessed]
    unaddressed = leader.unaddressed()
    if outcome.compound:
        parts = named(*outcome.compound.parts)
        yield f"Remove each of {parts} alone, then both, and compare what remains of the failure."
    if tally.only_failed or tally.net <= 0:
        if unexamined:
            yield f"Examine {named(*unexamined)}: nothing that was examined has held up."
        yield "Propose a new hypothesis: nothing that was examined has held up."
    if rival := next(
        (each for each in outcome.close_rivals + outcome.credible if each is not leader), None
    ):
        yield f"Run a test for which {name} and {named(rival)} predict different results."
    if unaddressed and 2 * len(unaddressed) >= tally.disconfirming:
        yield f"Check whether {name} can account for {cited(unaddressed[0])}."
    if not tally.reproductions:
        yield f"Try to reproduce the failure from {name} alone."
    if not tally.disconfirming:
        yield f"Try to disprove {name}: remove it, and see whether the failure remains."
    if unaddressed:
        yield f"Check whether {name} can account for {cited(unaddressed[0])}."
    if gaps:
        yield f"Close the gap {quoted(gaps[0])}."
    if decisive:
        yield f"Confirm {cited(decisive[0].reading)} from a second source: the lead turns on it."
    if unexamined:
        yield f"Examine {named(*unexamined)}, for which no evidence was recorded."
    if not outcome.named:
        yield f"Look for a further, independent fact that {name} predicts."
    yield f"Fix {name}, and confirm that the failure stops."
