"""The verdict in plain sentences: what stands, why the rest fell, and what is missing."""

from collections.abc import Iterator, Sequence

from proofchart.adjudication.calibration import Cap, caps_of, uncapped
from proofchart.adjudication.hypotheses import Hypothesis, Readings
from proofchart.adjudication.outcome import LEAST_LEAD, NAMED_ABOVE, PENALTY, Outcome
from proofchart.adjudication.patterns import better_backed_rivals, standoff, wrong_consensus
from proofchart.adjudication.phrases import cited, counted, figure, named
from proofchart.adjudication.sensitivity import Noted

CAUSE_CAPS = {
    Cap.ONLY_FAILED: "Reproduction was tried, and only failed.",
    Cap.MOSTLY_UNADDRESSED: "Half or more of the evidence against it is unaddressed.",
    Cap.THIN: "It has neither a reproduction nor two supporting facts.",
    Cap.UNCHALLENGED: "No evidence against it was recorded, so perhaps nobody looked.",
    Cap.UNREPRODUCED: "It has not been reproduced.",
    Cap.PARTLY_UNADDRESSED: "Some of the evidence against it is unaddressed.",
    Cap.GAPS: "There are recorded gaps.",
}
CLAIM_CAPS = CAUSE_CAPS | {
    Cap.THIN: "It has fewer than two supporting facts.",
    Cap.UNREPRODUCED: "Documents alone do not make it near certain.",
}


def cap_reason(outcome: Outcome, cap: Cap) -> str:
    return (CLAIM_CAPS if outcome.about_a_claim else CAUSE_CAPS)[cap]


def summary(outcome: Outcome, decisive: Sequence[Noted]) -> Iterator[str]:
    favored = outcome.favored
    if not favored.assessed:
        yield "No hypothesis has any evidence, so none leads."
        return
    yield _headline(outcome)
    if outcome.about_a_claim:
        for side, readings in ("for", favored.supporting), ("against", favored.disconfirming):
            if strongest := next(iter(readings.values()), None):
                yield f"The strongest evidence {side} it is {cited(strongest)}."
    if held := _held_down(outcome, favored):
        yield held
    if favored in outcome.lowered:
        yield f"The adversarial pass took off {PENALTY} for a credible alternative."
    if outcome.compound and outcome.compound.other_pairs:
        yield f"{counted(outcome.compound.other_pairs, 'other pair')} would also qualify."
    if pair := standoff(outcome):
        yield f"A person should judge between {named(*pair)}, whose evidence conflicts."
    if agreed := wrong_consensus(outcome):
        yield f"Several investigators agreed on {named(*agreed)}, but reproduction failed."
    if outcome.named and not outcome.compound:
        if outvoting := better_backed_rivals(outcome):
            yield f"{named(*outvoting)} had more, or more confident, backers but weaker evidence."
        if decisive:
            yield f"The lead turns on {cited(decisive[0].reading)}. {decisive[0].note}"


def why_not(outcome: Outcome, hypothesis: Hypothesis) -> str:
    """Say why a hypothesis is not the root cause."""
    if not hypothesis.assessed:
        return "No evidence was recorded for or against it."
    sentences = [f"It has {_balance(hypothesis)}."]
    if against := next(iter(hypothesis.disconfirming.values()), None):
        sentences.append(f"The strongest against it is {cited(against)}.")
    if held := _held_down(outcome, hypothesis):
        sentences.append(held)
    if hypothesis.adversarial:
        author = f"the model {hypothesis.author}" if hypothesis.author else "the adversarial pass"
        sentences.append(f"It came from {author}, and has yet to be investigated.")
    elif hypothesis is outcome.leader and not outcome.compound:
        sentences.append(f"None ranks higher, but it {_shortfall(outcome)}.")
    elif hypothesis in outcome.close_rivals and not outcome.compound:
        sentences.append(f"The evidence does not separate it from {named(outcome.leader)}.")
    else:
        sentences.append(f"It trails {named(outcome.favored)}.")
    return " ".join(sentences)


def gaps_shown(outcome: Outcome) -> Iterator[str]:
    """Say what the evidence for the favored hypothesis lacks."""
    favored = outcome.favored
    if not favored.assessed:
        yield "No evidence was recorded."
        return
    if not favored.tally.reproductions and not outcome.about_a_claim:
        yield f"{named(favored)} has not been reproduced."
    if not favored.disconfirming:
        yield f"No evidence against {named(favored)} was recorded."
    if unaddressed := favored.unaddressed():
        more = f", or {counted(len(unaddressed) - 1, 'other contrary fact')}" * (
            len(unaddressed) > 1
        )
        yield f"Nothing yet answers {cited(unaddressed[0])}{more}."


def _headline(outcome: Outcome) -> str:
    favored = outcome.favored
    standing = f"at {figure(outcome.final(favored))}, with {_balance(favored)}"
    if outcome.compound:
        return f"The evidence favors {named(*outcome.compound.parts)} together, {standing}."
    if outcome.named:
        return f"The evidence favors {named(favored)}, {standing}."
    undecided = "Neither side prevails" if outcome.about_a_claim else "No cause can be named yet"
    if level := [each for each in outcome.rivals if each.standing == favored.standing]:
        return f"{undecided}: {named(favored)} stands {standing}, level with {named(*level)}."
    return f"{undecided}: {named(favored)} ranks first {standing}, but {_shortfall(outcome)}."


def _shortfall(outcome: Outcome) -> str:
    if outcome.final(outcome.leader) <= NAMED_ABOVE:
        return f"does not exceed {NAMED_ABOVE}"
    return f"does not lead {named(*outcome.close_rivals)} by {LEAST_LEAD}"


def _balance(hypothesis: Hypothesis) -> str:
    def side(readings: Readings) -> str:
        return counted(len(readings), "fact") if readings else "nothing"

    return f"{side(hypothesis.supporting)} for it and {side(hypothesis.disconfirming)} against"


def _held_down(outcome: Outcome, hypothesis: Hypothesis) -> str:
    """Name the cap that lowered a hypothesis, if one did."""
    if hypothesis.confidence == uncapped(hypothesis.tally):
        return ""
    limit, cap = caps_of(hypothesis.tally, hypothesis.has_gaps)[0]
    reason = cap_reason(outcome, cap)
    return f"It is capped at {limit} because {reason[0].lower()}{reason[1:]}"
