"""Reports the adversarial pass: three questions put to the leader."""

from proofchart.adjudication.outcome import CREDIBLE_FROM, PENALTY, Outcome, strongest_facts
from proofchart.adjudication.patterns import backers
from proofchart.adjudication.phrases import cited, counted, listed, named
from proofchart.v1.adjudication_pb2 import AdversarialPass


def adversarial_pass(outcome: Outcome) -> AdversarialPass:
    return AdversarialPass(
        leader=outcome.leader.statement,
        other_explanations=" ".join(_other_explanations(outcome)),
        strongest_fact=_other_readings(outcome),
        convergence=_convergence(outcome),
        credible_alternatives=[
            each.statement for each in outcome.credible if each is not outcome.leader
        ],
        penalty=PENALTY if outcome.lowered else 0,
    )


def _other_explanations(outcome: Outcome) -> list[str]:
    facts = outcome.leader.supporting.keys()
    shares = [(len(facts & rival.supporting.keys()), rival) for rival in outcome.rivals]
    explains = [
        f"{named(rival)} explains {share}"
        for share, rival in sorted(shares, key=lambda pair: -pair[0])
        if share
    ]
    sentences = [
        f"Of its {counted(len(facts), 'supporting fact')}, {listed(explains)}."
        if explains
        else "No other hypothesis in the tree explains any fact that supports it."
    ]
    if outcome.dismissed:
        sentences.append(
            f"Offered but not credible, which takes {CREDIBLE_FROM} and the support of the"
            f" leader's strongest fact: {named(*outcome.dismissed)}."
        )
    return sentences


def _other_readings(outcome: Outcome) -> str:
    strongest = strongest_facts(outcome.leader)
    if not strongest:
        return "No fact supports it."
    for reading in strongest:
        readers = outcome.facts[reading.fact]
        if any(each is outcome.leader and not other.best.supports for each, other in readers):
            return f"Its strongest fact, {cited(reading)}, was also read against it."
        also = [each for each, other in readers if other.best.supports and other is not reading]
        if also:
            return f"Its strongest fact, {cited(reading)}, also supports {named(*also)}."
    return f"No other reading of its strongest fact, {cited(strongest[0])}, stands in the tree."


def _convergence(outcome: Outcome) -> str:
    tally, agreeing = outcome.leader.tally, len(backers(outcome.leader))
    if tally.disconfirming:
        return (
            f"It was weighed against {counted(tally.disconfirming, 'contrary fact')},"
            f" with {tally.disconfirming - tally.unaddressed} addressed."
        )
    if agreeing > 1:
        return f"{agreeing} investigators converged on it, and none recorded contrary evidence."
    return "No contrary evidence was recorded, so perhaps nobody looked for any."
