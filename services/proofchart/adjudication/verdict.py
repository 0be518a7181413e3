"""Runs the protocol on one request, and writes the verdict with its reasoning tree."""

from collections.abc import Iterable

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from proofchart.adjudication.adversarial import adversarial_pass
from proofchart.adjudication.calibration import band_of, caps_of, uncapped
from proofchart.adjudication.compound import Compound, unexplained
from proofchart.adjudication.divergence import divergence_points
from proofchart.adjudication.explanation import cap_reason, gaps_shown, summary, why_not
from proofchart.adjudication.hypotheses import Hypothesis, Readings, weigh
from proofchart.adjudication.next_test import next_test
from proofchart.adjudication.outcome import Outcome
from proofchart.adjudication.patterns import escalations_of, patterns_of, stop_reason_of
from proofchart.adjudication.sensitivity import Noted, decisive_facts, non_separating_facts
from proofchart.adjudication.submission import REPRODUCTION, Submission, distinct
from proofchart.v1 import adjudication_pb2 as pb

ENDINGS = {pb.BRANCH_STATUS_KILLED: "killed", pb.BRANCH_STATUS_MERGED: "merged"}


def adjudicate(request: pb.AdjudicateRequest) -> pb.AdjudicateResponse:
    """Give the verdict, or raise ProofchartError naming the first field at fault."""
    return verdict_of(request, outcome_of(request))


def outcome_of(request: pb.AdjudicateRequest) -> Outcome:
    return Outcome(
        weigh(Submission(request), shared_gaps=bool(distinct(request.gaps))),
        about_a_claim=request.subject == pb.ADJUDICATION_SUBJECT_CLAIM,
    )


def verdict_of(request: pb.AdjudicateRequest, outcome: Outcome) -> pb.AdjudicateResponse:
    favored = outcome.favored
    gaps = distinct([*request.gaps, *favored.gaps])
    decisive = list(decisive_facts(outcome))
    verdict = pb.AdjudicateResponse(
        question=request.question,
        root_cause=favored.statement if outcome.named else "",
        confidence=outcome.final(favored),
        band=band_of(outcome.final(favored)),
        summary=" ".join(summary(outcome, decisive)),
        alternative_causes=_alternative_causes(outcome),
        divergence_points=divergence_points(outcome),
        gaps=[*gaps, *gaps_shown(outcome)],
        stop_reason=stop_reason_of(outcome, budget_spent=request.budget_spent),
        patterns=patterns_of(outcome),
        escalations=escalations_of(outcome),
        compound_cause=_compound_cause(outcome.compound) if outcome.compound else None,
        adversarial_pass=adversarial_pass(outcome) if outcome.leader.assessed else None,
        decisive_facts=_noted(decisive),
        non_separating_facts=_noted(non_separating_facts(outcome)),
        next_test=next_test(outcome, decisive, gaps),
        fact_count=len(outcome.facts),
        approved_fact_count=_approved_facts(outcome),
    )
    _add_facts(verdict.supporting_evidence, favored.supporting)
    _add_facts(verdict.disconfirming_evidence, favored.disconfirming)
    for hypothesis in outcome.tree:
        _add_hypothesis(verdict, outcome, hypothesis)
    return verdict


def _add_hypothesis(verdict: pb.AdjudicateResponse, outcome: Outcome, each: Hypothesis) -> None:
    node = verdict.hypotheses.add()
    node.statement = each.statement
    node.author = each.author
    node.confidence = outcome.final(each)
    node.band = band_of(node.confidence)
    node.net = each.tally.net
    node.uncapped_confidence = uncapped(each.tally)
    flags = {
        pb.HYPOTHESIS_FLAG_SUSPECT: each.assessed and not each.disconfirming,
        pb.HYPOTHESIS_FLAG_UNASSESSED: not each.assessed,
        pb.HYPOTHESIS_FLAG_REPRODUCTION_FAILED: each.tally.only_failed,
        pb.HYPOTHESIS_FLAG_LOWERED: each in outcome.lowered,
        pb.HYPOTHESIS_FLAG_ADVERSARIAL: each.adversarial,
    }
    node.flags.extend([flag for flag, raised in flags.items() if raised])
    node.investigators.extend(distinct([branch.investigator for branch in each.branches]))
    node.branch_ids.extend(sorted([branch.id for branch in each.branches if branch.id]))
    if ended := [_ending(branch) for branch in each.branches if branch.status in ENDINGS]:
        node.notes.extend(distinct(ended))
    if each.assessed:
        for limit, cap in caps_of(each.tally, each.has_gaps):
            node.caps.add(limit=limit, reason=cap_reason(outcome, cap))
    _add_facts(node.supporting, each.supporting)
    _add_facts(node.disconfirming, each.disconfirming)


def _ending(branch: pb.Branch) -> str:
    whose = f"The branch of {branch.investigator}" if branch.investigator else "A branch"
    ending = f"{whose} was {ENDINGS[branch.status]}"
    return f"{ending}: {branch.reason}" if branch.reason else f"{ending}."


def _add_facts(facts: "RepeatedCompositeFieldContainer[pb.RootFact]", readings: Readings) -> None:
    for reading in readings.values():
        best, fact = reading.best, facts.add()
        fact.fact = reading.fact
        fact.source = best.source
        fact.finding = best.finding
        fact.confidence = best.confidence
        fact.kind = REPRODUCTION if reading.reproduction else best.kind
        fact.mentions = len(reading.items)
        # Setting a field costs as much when it is empty, and these mostly are.
        if best.timestamp:
            fact.timestamp = best.timestamp
        if reading.addressed:
            fact.addressed = reading.addressed
        if best.approved:
            fact.approved = True
        if len(reading.items) > 1:
            fact.evidence_ids.extend(sorted({item.id for item in reading.items} - {""}))
        elif best.id:
            fact.evidence_ids.append(best.id)


def _approved_facts(outcome: Outcome) -> int:
    readings = [reading for each in outcome.tree for reading in each.readings()]
    return len(outcome.facts) - len({each.fact for each in readings if not each.best.approved})


def _alternative_causes(outcome: Outcome) -> list[pb.AlternativeCause]:
    causes = outcome.compound.parts if outcome.compound else (outcome.leader,)
    return [
        pb.AlternativeCause(
            cause=each.statement, confidence=outcome.final(each), reason=why_not(outcome, each)
        )
        for each in outcome.tree
        if not (outcome.named and each in causes)
    ]


def _compound_cause(compound: Compound) -> pb.CompoundCause:
    return pb.CompoundCause(
        parts=[
            pb.CompoundPart(
                cause=part.statement,
                leaves_unexplained=[each.best.finding for each in unexplained(part, partner)],
            )
            for part, partner in (compound.parts, compound.parts[::-1])
        ],
        net=compound.pooled.tally.net,
        confidence=compound.pooled.confidence,
    )


def _noted(facts: Iterable[Noted]) -> list[pb.NotedFact]:
    return [
        pb.NotedFact(fact=each.fact, source=each.best.source, finding=each.best.finding, note=note)
        for each, note in facts
    ]
