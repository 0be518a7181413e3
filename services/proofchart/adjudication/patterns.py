"""The shapes that a verdict can have, when it needs a person, and why it stopped."""

from itertools import combinations
from statistics import fmean

from proofchart.adjudication.calibration import PLACES
from proofchart.adjudication.hypotheses import Hypothesis
from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.submission import plain
from proofchart.v1 import adjudication_pb2 as pb


def patterns_of(outcome: Outcome) -> list[pb.VerdictPattern.ValueType]:
    first, *rest = (outcome.final(each) for each in outcome.tree)
    holds = {
        pb.VERDICT_PATTERN_SINGLE_CLEAR_CAUSE: first > 0.8 and max(rest, default=0) < 0.3,
        pb.VERDICT_PATTERN_COMPOUND_CAUSE: outcome.compound,
        pb.VERDICT_PATTERN_WRONG_CONSENSUS: wrong_consensus(outcome),
        pb.VERDICT_PATTERN_MINORITY_CORRECT: better_backed_rivals(outcome),
        pb.VERDICT_PATTERN_INSUFFICIENT_EVIDENCE: max([first, *rest]) < 0.5
        and not outcome.compound,
    }
    return [pattern for pattern, held in holds.items() if held]


def escalations_of(outcome: Outcome) -> list[pb.Escalation.ValueType]:
    holds = {
        pb.ESCALATION_HUMAN_JUDGMENT: standoff(outcome),
        pb.ESCALATION_NEW_EVIDENCE: all(outcome.final(each) <= 0.5 for each in outcome.tree),
        pb.ESCALATION_COMPOUND_CAUSE: outcome.compound,
    }
    return [escalation for escalation, held in holds.items() if held]


def stop_reason_of(outcome: Outcome, *, budget_spent: bool) -> pb.StopReason.ValueType:
    if outcome.named and not outcome.compound and outcome.final(outcome.leader) >= 0.8:
        return pb.STOP_REASON_SINGLE_CAUSE
    return pb.STOP_REASON_BUDGET_SPENT if budget_spent else pb.STOP_REASON_RANKED_LIST


def wrong_consensus(outcome: Outcome) -> list[Hypothesis]:
    return [each for each in outcome.tree if each.tally.only_failed and len(backers(each)) > 1]


def standoff(outcome: Outcome) -> tuple[Hypothesis, Hypothesis] | None:
    """Find two likely hypotheses in conflict. Lowering them would not settle it, so is ignored."""
    likely = [each for each in outcome.tree if each.confidence > 0.6]
    return next((pair for pair in combinations(likely, 2) if pair[0].contradicts(pair[1])), None)


def better_backed_rivals(outcome: Outcome) -> list[Hypothesis]:
    """Return the rivals that lost to the leader with more, or more confident, backers."""
    leader, *rivals = outcome.contenders
    overtaken = any(outcome.final(rival) >= outcome.final(leader) for rival in rivals)
    if overtaken or leader.tally.net <= 0:
        return []
    ours = backers(leader)
    our_conviction = _conviction(ours)
    return [
        rival
        for rival in rivals
        if len(theirs := backers(rival)) > len(ours)
        or (our_conviction is not None and (_conviction(theirs) or 0) > our_conviction)
    ]


def backers(hypothesis: Hypothesis) -> dict[str | int, list[float]]:
    """Return each investigator's stated confidences. An unnamed branch is its own investigator."""
    stated: dict[str | int, list[float]] = {}
    for position, branch in enumerate(hypothesis.branches):
        if _argues_against(branch):
            continue
        confidences = stated.setdefault(plain(branch.investigator) or position, [])
        if branch.HasField("confidence"):
            confidences.append(branch.confidence)
    return stated


def _argues_against(branch: pb.Branch) -> bool:
    """Say whether a branch found only contrary evidence, and gave the hypothesis up."""
    doubts = branch.HasField("confidence") and branch.confidence < 0.5
    if not doubts and branch.status != pb.BRANCH_STATUS_KILLED:
        return False
    contrary = (item.type == pb.FINDING_TYPE_DISCONFIRMING for item in branch.evidence)
    return bool(branch.evidence) and all(contrary)


def _conviction(stated: dict[str | int, list[float]]) -> float | None:
    highest = [max(confidences) for confidences in stated.values() if confidences]
    return round(fmean(highest), PLACES) if highest else None
