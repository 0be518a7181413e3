"""Decides: the adversarial pass, the compound cause, and whether a root cause can be named."""

from collections.abc import Sequence

from proofchart.adjudication.calibration import PLACES
from proofchart.adjudication.compound import compound_of
from proofchart.adjudication.hypotheses import Hypothesis, Reading, facts_of, ranked

CREDIBLE_FROM = 0.5
PENALTY = 0.1
NAMED_ABOVE = 0.5
LEAST_LEAD = 0.05


class Outcome:
    """What follows from the ranked hypotheses. The leader is chosen before anything is lowered."""

    def __init__(self, hypotheses: Sequence[Hypothesis], *, about_a_claim: bool) -> None:
        self.about_a_claim = about_a_claim
        self.hypotheses = hypotheses
        self.contenders = [each for each in hypotheses if not each.adversarial]
        self.leader, *rivals = self.contenders
        leaders = [each for each in self.contenders if each.confidence == self.leader.confidence]
        self.credible = _credible_alternatives(leaders, hypotheses)
        self.lowered = set(leaders) if self.credible else set()
        offered = [each for each in hypotheses if each.adversarial]
        self.dismissed = [each for each in offered if each not in self.credible]
        self.rivals = ranked([*rivals, *(each for each in offered if each in self.credible)])
        self.tree = [self.leader, *self.rivals]
        self.facts = facts_of(self.tree)
        self.compound = compound_of(self.contenders)
        self.close_rivals = [
            each
            for each in self.rivals
            if each.assessed
            and round(self.final(self.leader) - self.final(each), PLACES) < LEAST_LEAD
        ]
        # What the verdict's confidence and evidence describe.
        self.favored = self.compound.pooled if self.compound else self.leader
        self.named = bool(self.compound) or (
            self.final(self.leader) > NAMED_ABOVE and not self.close_rivals
        )

    def with_alternative(self, alternative: Hypothesis) -> "Outcome":
        return Outcome(ranked([*self.hypotheses, alternative]), about_a_claim=self.about_a_claim)

    def final(self, hypothesis: Hypothesis) -> float:
        """Return a confidence after the adversarial pass."""
        if hypothesis in self.lowered:
            return max(round(hypothesis.confidence - PENALTY, PLACES), 0)
        return hypothesis.confidence


def strongest_facts(hypothesis: Hypothesis) -> list[Reading]:
    """Return the strongest supporting fact, or all that tie for it."""
    readings = hypothesis.supporting.values()
    highest = max((reading.best.confidence for reading in readings), default=0)
    return [reading for reading in readings if reading.best.confidence == highest]


def _credible_alternatives(
    leaders: Sequence[Hypothesis], hypotheses: Sequence[Hypothesis]
) -> list[Hypothesis]:
    rests_on: dict[str, set[Hypothesis]] = {}
    for leader in leaders:
        for reading in strongest_facts(leader):
            rests_on.setdefault(reading.fact, set()).add(leader)
    return [
        each
        for each in hypotheses
        if each.confidence >= CREDIBLE_FROM
        and any(
            reading.tally.supporting and fact in rests_on and rests_on[fact] != {each}
            for fact, reading in each.supporting.items()
        )
    ]
