from decimal import ROUND_FLOOR, Decimal

from hypothesis import given
from hypothesis import strategies as st

from proofchart.v1 import adjudication_pb2 as pb
from tests.adjudication.requests import branch, pro, verdict

FINDINGS = [
    "Usage reached 91%",
    "Disk usage reached 91%",
    "usage of the disk hit 91%.",
    "CPU usage reached 91%",
    "The index is gone",
    "Disk usage never reached 91%",
    "3 errors on 10 hosts",
    "10 errors on 3 hosts",
    "10 hosts had 3 errors",
    "Latency rose",
]
TYPES = st.sampled_from([pb.FINDING_TYPE_SUPPORTING] * 3 + [pb.FINDING_TYPE_DISCONFIRMING])
CONFIDENCES = st.sampled_from([0.9, 1, 0.8, 0.1, 0.05, 0.5, 0])
SPANS = st.just({}) | st.integers(0, 30).map(lambda start: {"start": start, "end": start + 4})
READ_AS = {
    "type": TYPES,
    "kind": st.sampled_from(["", "", "reproduction"]),
    "addressed": st.sampled_from(["Explained", ""]),
}
EVIDENCE = st.builds(
    lambda span, **fields: pro(**span, **fields),
    SPANS,
    finding=st.sampled_from(FINDINGS),
    confidence=CONFIDENCES,
    source=st.sampled_from("abc"),
    fact=st.sampled_from(["", "", "", "x"]),
    approved=st.booleans(),
    **READ_AS,
)
NAMED_FACTS = st.builds(
    lambda fact, **fields: pro(fact, source=fact, fact=fact, **fields),
    st.sampled_from("pqrstu"),
    confidence=CONFIDENCES,
    **READ_AS,
)


def branches_of(evidence):
    one = st.builds(
        lambda hypothesis, items, who: branch(hypothesis, *items, investigator=who),
        st.sampled_from("ABC"),
        st.lists(evidence, max_size=7),
        st.sampled_from(["ann", "bo", ""]),
    )
    return st.lists(one, min_size=1, max_size=5)


def with_evidence(original, evidence):
    return branch(original.hypothesis, *evidence, investigator=original.investigator)


def scores(result):
    ranking = [(each.statement, each.net, each.confidence) for each in result.hypotheses]
    return result.root_cause, result.confidence, ranking


@given(branches_of(EVIDENCE), st.randoms())
def test_shuffling_changes_nothing_at_all(branches, random):
    shuffled = [
        with_evidence(each, random.sample(list(each.evidence), len(each.evidence)))
        for each in random.sample(branches, len(branches))
    ]
    assert verdict(*shuffled) == verdict(*branches)


@given(branches_of(EVIDENCE), st.integers(1, 7))
def test_repeating_facts_changes_no_score(branches, many):
    repeated = [with_evidence(each, [*each.evidence, *each.evidence[:many]]) for each in branches]
    assert scores(verdict(*repeated)) == scores(verdict(*branches))


@given(branches_of(EVIDENCE), st.integers(1, 5))
def test_cloning_an_investigator_changes_no_score(branches, many):
    first = branches[0]
    clones = [
        branch(first.hypothesis, *first.evidence, investigator=f"clone {number}", confidence=1)
        for number in range(many)
    ]
    assert scores(verdict(*branches, *clones)) == scores(verdict(*branches))


@given(branches_of(NAMED_FACTS), st.lists(st.just("A gap"), max_size=1))
def test_no_confidence_exceeds_the_requirements_of_its_band(branches, gaps):
    result = verdict(*branches, gaps=gaps)
    stands = [(each.confidence, each.supporting, each.disconfirming) for each in result.hypotheses]
    stands.append((result.confidence, result.supporting_evidence, result.disconfirming_evidence))
    for confidence, supporting, against in stands:
        reproduced = any(fact.kind == "reproduction" and fact.confidence for fact in supporting)
        failed = any(fact.kind == "reproduction" and fact.confidence for fact in against)
        unaddressed = sum(not fact.addressed for fact in against)
        if confidence >= 0.9:
            assert reproduced and not unaddressed and not gaps
        if confidence >= 0.8:
            assert against
        if confidence >= 0.7:
            assert reproduced or len(supporting) >= 2
            assert not against or unaddressed < len(against) / 2
        if confidence >= 0.3:
            assert reproduced or not failed


@given(branches_of(NAMED_FACTS), st.lists(NAMED_FACTS, max_size=4))
def test_the_summary_gives_the_floor_of_a_confidence_that_is_in_range(branches, offered):
    result = verdict(*branches, alternatives=[branch("Z", *offered)])
    assert all(0 <= each.confidence <= 1 for each in result.hypotheses)
    if result.HasField("adversarial_pass"):
        floor = Decimal(repr(result.confidence)).quantize(Decimal("0.01"), ROUND_FLOOR)
        assert f" at {floor}, with " in result.summary


def sole_leader(result):
    def standing(each):
        lowered = 0.1 * (pb.HYPOTHESIS_FLAG_LOWERED in each.flags)
        return round(each.confidence + lowered, 6), each.net

    assessed = [each for each in result.hypotheses if each.supporting or each.disconfirming]
    first = [each.statement for each in assessed if standing(each) == standing(assessed[0])]
    return first[0] if len(first) == 1 else None


@given(branches_of(NAMED_FACTS))
def test_the_decisive_facts_are_those_whose_removal_changes_the_leader(branches):
    def without(fact):
        return verdict(
            *(
                with_evidence(each, [item for item in each.evidence if item.fact != fact])
                for each in branches
            )
        )

    result = verdict(*branches)
    leader = sole_leader(result)
    expected = {fact for fact in "pqrstu" if leader and sole_leader(without(fact)) != leader}
    assert {each.fact for each in result.decisive_facts} == expected
