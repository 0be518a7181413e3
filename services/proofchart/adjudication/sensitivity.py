"""Which facts the ranking turns on, and which make no difference to it."""

from collections.abc import Iterator
from typing import NamedTuple

from proofchart.adjudication.calibration import Tally, uncapped
from proofchart.adjudication.hypotheses import Hypothesis, Reading, standing_of
from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.phrases import named


class Noted(NamedTuple):
    reading: Reading
    note: str


def decisive_facts(outcome: Outcome) -> Iterator[Noted]:
    """Take out each fact that could matter, scoring again only the hypotheses that read it."""
    leader, *rivals = outcome.contenders
    if rivals and rivals[0].standing == leader.standing:
        return
    suspects = {*leader.supporting, *leader.disconfirming}
    for rival in rivals:
        suspects.update(_holding_back(rival, leader))
    for fact, readers in outcome.facts.items():
        if fact not in suspects:
            continue
        left: dict[Hypothesis, Tally] = {}
        for each, reading in readers:
            if not each.adversarial:
                left[each] = left.get(each, each.tally).minus(reading.tally)
        standings = {each: standing_of(tally, each.has_gaps) for each, tally in left.items()}
        ours = standings.pop(leader, leader.standing)
        if untouched := next((each for each in rivals if each not in left), None):
            standings[untouched] = untouched.standing
        best = max(standings, key=standings.__getitem__, default=None)
        if best and standings[best][0] and standings[best] >= ours:
            would = "lead" if standings[best] > ours else "draw level"
            yield Noted(readers[0][1], f"Without it, {named(best)} would {would}.")
        elif not ours[0]:
            yield Noted(readers[0][1], "Without it, no hypothesis would have any evidence.")


def _holding_back(rival: Hypothesis, leader: Hypothesis) -> Iterator[str]:
    """Yield the contrary facts without which a rival might catch up. Losing support never helps."""
    for fact, reading in rival.disconfirming.items():
        if uncapped(rival.tally.minus(reading.tally)) < leader.confidence:
            return
        yield fact


def non_separating_facts(outcome: Outcome) -> Iterator[Noted]:
    assessed = sum(each.assessed for each in outcome.tree)
    for readers in outcome.facts.values():
        if len(readers) == assessed > 1 and len({each.best.supports for _, each in readers}) == 1:
            reading = readers[0][1]
            bears = "fits" if reading.best.supports else "tells against"
            yield Noted(reading, f"It {bears} every assessed hypothesis, and so separates none.")
