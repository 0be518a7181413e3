import math

import pytest

from proofchart.errors import ProofchartError
from proofchart.v1 import adjudication_pb2 as pb
from tests.adjudication.requests import branch, con, pro, verdict

STRONG = [pro("Alpha", 1), pro("Beta", 1), pro("Gamma", 1)]
REPRODUCED = pro("It fails on staging", 1, kind="Reproduction")
ANSWERED = con("A small blip", 0.05, addressed="Too small")
ANSWERED_TOO = con("A late alert", 0.05, addressed="Alerts lag")
UNANSWERED = con("An odd trace", 0.05)
NOT_REPRODUCED = con("It works on staging", 0.05, kind="reproduction")


def test_confidence_is_the_logistic_of_the_net():
    result = verdict(branch("H", pro("Alpha", 0.9), pro("Beta", 0.5), con("Gamma", 0.4)))
    assert result.hypotheses[0].net == 1
    assert result.confidence == pytest.approx(1 / (1 + math.exp(-0.5)), abs=1e-6)
    assert (result.root_cause, result.band) == ("H", pb.CONFIDENCE_BAND_MODERATE)


@pytest.mark.parametrize(
    ("evidence", "gaps", "cap"),
    [
        ([ANSWERED], [], 0.89),
        ([REPRODUCED, ANSWERED], ["No load test"], 0.89),
        ([REPRODUCED, ANSWERED, ANSWERED_TOO, UNANSWERED], [], 0.89),
        ([REPRODUCED], [], 0.79),
        ([REPRODUCED, ANSWERED, UNANSWERED], [], 0.69),
        ([NOT_REPRODUCED], [], 0.29),
    ],
)
def test_each_cap_holds_however_much_support_there_is(evidence, gaps, cap):
    result = verdict(branch("H", *STRONG, *evidence), gaps=gaps)
    assert result.confidence == result.hypotheses[0].caps[0].limit == cap
    assert f"capped at {cap}" in result.summary


def test_a_reproduced_and_answered_cause_is_near_certain_and_stops_the_inquiry():
    result = verdict(branch("H", *STRONG, REPRODUCED, ANSWERED), branch("R", con("Delta", 0.5)))
    assert (result.band, result.gaps) == (pb.CONFIDENCE_BAND_NEAR_CERTAIN, [])
    assert result.patterns == [pb.VERDICT_PATTERN_SINGLE_CLEAR_CAUSE]
    assert result.stop_reason == pb.STOP_REASON_SINGLE_CAUSE


def test_short_of_a_single_cause_it_stops_on_a_list_or_on_the_budget():
    unchallenged = branch("H", *STRONG)
    assert verdict(unchallenged).stop_reason == pb.STOP_REASON_RANKED_LIST
    assert verdict(unchallenged, budget_spent=True).stop_reason == pb.STOP_REASON_BUDGET_SPENT
    assert verdict(unchallenged).hypotheses[0].flags == [pb.HYPOTHESIS_FLAG_SUSPECT]


def test_a_killed_minority_with_better_evidence_beats_a_confident_majority():
    majority = [
        branch("Disk", pro("Full", 0.6), investigator=name, confidence=0.9) for name in "abc"
    ]
    minority = branch(
        "Index", *STRONG, investigator="d", status="BRANCH_STATUS_KILLED", reason="Slow"
    )
    result = verdict(*majority, minority)
    assert (result.root_cause, result.patterns) == ("Index", [pb.VERDICT_PATTERN_MINORITY_CORRECT])
    assert result.hypotheses[0].notes == ["The branch of d was killed: Slow"]


def test_a_less_confident_backer_is_also_a_minority():
    result = verdict(branch("A", *STRONG, confidence=0.3), branch("B", confidence=0.9))
    assert pb.VERDICT_PATTERN_MINORITY_CORRECT in result.patterns


def test_a_consensus_that_fails_to_reproduce_asks_for_new_evidence():
    result = verdict(
        branch("Proxy limit", *STRONG, investigator="a"),
        branch(" proxy  limit.", NOT_REPRODUCED, investigator="b"),
        branch("Firewall"),
    )
    assert (result.root_cause, result.escalations) == ("", [pb.ESCALATION_NEW_EVIDENCE])
    assert pb.VERDICT_PATTERN_WRONG_CONSENSUS in result.patterns
    assert result.next_test.startswith("Examine “Firewall”")


def test_a_hypothesis_without_evidence_ranks_below_a_refuted_one():
    refuted = branch("Z", *(con(f"Run {number} passed", 1) for number in range(400)))
    result = verdict(branch("A"), refuted)
    assert [each.statement for each in result.hypotheses] == ["Z", "A"]
    assert result.hypotheses[1].flags == [pb.HYPOTHESIS_FLAG_UNASSESSED]


def test_without_any_evidence_nothing_leads():
    result = verdict(branch("A"), branch("B"))
    assert (result.root_cause, result.confidence) == ("", 0)
    assert not result.HasField("adversarial_pass")


@pytest.mark.parametrize(("rival", "root_cause"), [(0.85, "A"), (0.95, "")])
def test_a_root_cause_must_lead_by_five_points(rival, root_cause):
    result = verdict(branch("A", pro("Alpha", 1)), branch("B", pro("Beta", rival)))
    assert result.root_cause == root_cause


def test_a_credible_alternative_lowers_the_leader_and_never_takes_its_place():
    shared = pro("Timeouts", 0.95)
    result = verdict(
        branch("Leader", shared, pro("Alpha", 0.9)), branch("Rival", shared, pro("Beta", 0.4))
    )
    leader, rival = result.hypotheses
    assert (leader.confidence, leader.flags[-1]) == (0.69, pb.HYPOTHESIS_FLAG_LOWERED)
    assert rival.confidence > leader.confidence + 0.05
    assert (result.root_cause, result.adversarial_pass.credible_alternatives) == ("", ["Rival"])


def test_tied_leaders_are_lowered_alike_and_their_shared_fact_separates_none():
    result = verdict(
        branch("A", pro("Timeouts", 1), pro("Alpha", 0.9)),
        branch("B", pro("Timeouts", 0.9), pro("Beta", 1)),
    )
    assert [each.confidence for each in result.hypotheses] == [0.69, 0.69]
    assert [each.finding for each in result.non_separating_facts] == ["Timeouts"]
    assert "predict different results" in result.next_test


def test_only_a_credible_offered_alternative_enters_the_tree():
    result = verdict(
        branch("Leader", pro("Timeouts", 0.95), pro("Alpha", 0.9)),
        alternatives=[
            branch("Credible", pro("Timeouts", 0.8)),
            branch("Faint", pro("Timeouts", 0.3)),
            branch("Beside the point", pro("Alpha", 0.9)),
        ],
    )
    assert [each.statement for each in result.hypotheses] == ["Leader", "Credible"]
    assert (result.root_cause, result.confidence) == ("Leader", 0.69)
    assert "“Faint”" in result.adversarial_pass.other_explanations


def test_an_offered_alternative_is_never_the_root_cause():
    result = verdict(branch("Leader", STRONG[0]), alternatives=[branch("Offered", *STRONG)])
    assert (result.root_cause, result.hypotheses[0].statement) == ("", "Leader")


PART_A = branch("A", pro("Alpha", 0.85), pro("Symptom", 0.1), ANSWERED)
PART_B = branch("B", pro("Beta", 0.85), pro("Symptom", 0.05), ANSWERED)


def test_two_partial_causes_make_a_compound_one_with_shared_facts_counted_once():
    result = verdict(PART_A, PART_B)
    assert (result.root_cause, result.compound_cause.net) == ("A + B", 1.75)
    assert [part.leaves_unexplained for part in result.compound_cause.parts] == [
        ["Beta"],
        ["Alpha"],
    ]
    assert result.confidence > 0.8
    assert result.escalations == [pb.ESCALATION_COMPOUND_CAUSE]


@pytest.mark.parametrize(
    "more",
    [
        branch("B", con("Alpha", 0.01, addressed="Unrelated")),
        branch("B", UNANSWERED),
        branch("C", pro("Gamma", 1), pro("Delta", 1), REPRODUCED, ANSWERED),
    ],
)
def test_no_compound_is_found_in_conflict_under_a_cap_or_behind_a_better_cause(more):
    assert not verdict(PART_A, PART_B, more).HasField("compound_cause")


def test_two_likely_causes_in_conflict_go_to_a_person():
    result = verdict(
        branch("A", *STRONG), branch("B", REPRODUCED, pro("Delta", 1), con("Beta", 0.2))
    )
    assert result.escalations == [pb.ESCALATION_HUMAN_JUDGMENT]


@pytest.mark.parametrize(
    ("against", "ground"),
    [
        (con("Slow", 0.1, fact="f", kind="reproduction"), "reproduction"),
        (con("Slow by 40 ms on March 3", 0.1, fact="f", reliability=0.1), "more specific"),
        (con("Slow", 0.1, fact="f", reliability=0.9), "more reliable"),
    ],
)
def test_a_divergence_is_settled_by_reproduction_then_detail_then_reliability(against, ground):
    result = verdict(branch("A", pro("Slow", 0.9, fact="f", reliability=0.5)), branch("B", against))
    (point,) = result.divergence_points
    assert (point.supports, point.disconfirms) == (["A"], ["B"])
    assert point.stronger == pb.FINDING_TYPE_DISCONFIRMING
    assert ground in point.reason


def test_the_verdict_says_how_many_facts_a_person_approved():
    result = verdict(branch("H", pro("Alpha", 0.9, approved=True), pro("Beta", 0.9)))
    assert (result.approved_fact_count, result.fact_count) == (1, 2)


def test_a_claim_against_its_denial_reads_as_a_dispute_and_not_as_an_incident():
    record = [("Due March 3", 0.9, True), ("Came March 20", 0.8, True), ("Date moved", 0.6, False)]
    sides = [
        branch(statement, *((pro if side == holds else con)(q, m, id=q) for q, m, side in record))
        for statement, holds in (("Delivery was late", True), ("Delivery was not late", False))
    ]
    result = verdict(*sides, subject=pb.ADJUDICATION_SUBJECT_CLAIM)
    assert (result.root_cause, result.divergence_points) == ("Delivery was late", [])
    assert "“Date moved”" in result.next_test
    assert "reproduc" not in " ".join([result.summary, result.next_test, *result.gaps])


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (branch(" "), "hypothesis"),
        (branch("B", confidence=85), "confidence"),
        (branch("B", status=9), "status"),
        (branch("B", id="first"), "id"),
        (branch("B", pro("Beta", 85)), "evidence[0].confidence"),
        (branch("B", pro("Beta", math.nan)), "evidence[0].confidence"),
        (branch("B", pro("Beta", None)), "evidence[0].confidence"),
        (branch("B", pro("", 0.5)), "evidence[0].finding"),
        (branch("B", pro("Beta", 0.5, type=0)), "evidence[0].type"),
        (branch("B", pro("Beta", 0.5, kind="reproducton")), "evidence[0].kind"),
        (branch("B", pro("Beta", 0.5, reliability=math.inf)), "evidence[0].reliability"),
        (branch("B", pro("Beta", 0.5, start=4)), "evidence[0].end"),
        (branch("B", pro("Beta", 0.5, end=4)), "evidence[0].start"),
        (branch("B", pro("Beta", 0.5, id="e")), "evidence[0].id"),
        (branch("B", pro("Beta", 0.5, id="x"), pro("Beta", 0.5, id="x")), "evidence[1].id"),
    ],
)
def test_bad_input_is_refused_by_field(bad, field):
    with pytest.raises(ProofchartError) as refusal:
        verdict(branch("A", pro("Alpha", 0.5, id="e"), id="first"), bad)
    assert refusal.value.field == f"branches[1].{field}"


def test_an_investigator_who_gave_a_hypothesis_up_is_no_part_of_a_consensus():
    believer = branch("H", pro("The limit was lowered", 0.9), investigator="ann")
    failed = con("Uploads work under that limit", 0.8, kind="reproduction")
    skeptic = branch("H", failed, investigator="bo", status=pb.BRANCH_STATUS_KILLED)
    another = branch("H", pro("Only large files fail", 0.5), investigator="cy")
    assert pb.VERDICT_PATTERN_WRONG_CONSENSUS not in verdict(believer, skeptic).patterns
    assert pb.VERDICT_PATTERN_WRONG_CONSENSUS in verdict(believer, skeptic, another).patterns


def test_a_lowered_leader_stops_at_zero():
    alarm = pro("The alarm rang", 0.9)
    refuted = branch("H", alarm, con("The part was off", 1), con("It was replaced", 1, "notes"))
    result = verdict(refuted, alternatives=[branch("Another", alarm)])
    assert (result.confidence, result.band) == (0, pb.CONFIDENCE_BAND_INSUFFICIENT)


def test_a_refuted_leader_is_no_correct_minority():
    hunches = [branch("Untried", investigator=name) for name in ("bo", "cy")]
    result = verdict(branch("H", con("The part was off", 0.8), investigator="ann"), *hunches)
    assert pb.VERDICT_PATTERN_MINORITY_CORRECT not in result.patterns


def test_a_reading_that_adds_to_a_general_one_is_the_more_specific():
    general = branch("A", pro("Errors rose", 0.9, fact="f"))
    specific = branch("B", con("Errors rose only behind the old balancer", 0.3, fact="f"))
    (point,) = verdict(general, specific).divergence_points
    assert point.stronger == pb.FINDING_TYPE_DISCONFIRMING
    assert "more specific" in point.reason
