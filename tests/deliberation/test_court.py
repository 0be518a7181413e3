import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.v1 import deliberation_pb2 as pb
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS
from tests.deliberation.records import CLAUSE, LATE, PROMISED, REPORTED, argue, item

LITERAL, INTENTIONAL, PROCEDURAL = PATH_TYPES = pb.PathType.values()[1:]
VALIDATED, CONDITIONAL, REJECTED = pb.PathStatus.values()[1:]


def critique(name, severity, target=LITERAL, **fields):
    return pb.Critique(id=name, target=target, severity=severity, content=f"Flaw {name}", **fields)


def defense(name, strength, evidence="A receipt"):
    return pb.Defense(response_to=name, defense="It is met", evidence=evidence, strength=strength)


def judge(base, severities=(), defenses=(), config=None, **path):
    return argue(
        "Was notice given?",
        config=pb.DeliberationConfig(agents=pb.AGENTS_NONE, **config or {}),
        paths=[pb.ArguedPath(type=LITERAL, argument="It was", base_score=base, **path)],
        critiques=[critique(str(at), severity) for at, severity in enumerate(severities)],
        defenses=defenses,
    ).paths[0]


def test_solidity_is_base_plus_bonus_less_penalty():
    path = judge(0.7, [0.4, 0.2], [defense("0", 0.5)], strengths=["Signed", "Witnessed"])

    assert (path.base_score, path.strengths_bonus, path.critiques_penalty) == (0.7, 0.1, 0.1)
    assert (path.solidity_score, path.status) == (0.7, VALIDATED)


def test_solidity_is_clamped():
    assert judge(1, strengths=["Signed"]).solidity_score == 1
    assert judge(0.1, [0.8, 0.8]).solidity_score == 0


def test_the_bonus_counts_distinct_strengths_up_to_four():
    assert judge(0.5, strengths=["Signed", " signed. ", ""]).strengths_bonus == 0.05
    assert judge(0.5, strengths=list("abcdef")).strengths_bonus == 0.2


@pytest.mark.parametrize(
    ("base", "severities", "defenses", "status"),
    [
        (0.6, [], [], VALIDATED),
        (0.599999, [], [], REJECTED),
        (0.7, [0.1, 0.1, 0.2], [], VALIDATED),
        (0.82, [0.44, 0.44], [], CONDITIONAL),
        (1, [0.8], [], CONDITIONAL),
        (1, [0.800001], [], REJECTED),
        (1, [1], [defense("0", 0.2)], CONDITIONAL),
        (1, [0.3], [], CONDITIONAL),
        (1, [0.299999], [], VALIDATED),
        (1, [0.75], [defense("0", 0.6)], CONDITIONAL),
        (1, [0.9375], [defense("0", 0.68)], CONDITIONAL),
    ],
)
def test_a_threshold_is_met_exactly_as_in_decimal(base, severities, defenses, status):
    assert judge(base, severities, defenses).status == status


def test_only_the_best_defense_with_evidence_counts():
    answers = [defense("0", 0.5), defense("0", 0.25), defense("0", 1, evidence=" ")]

    assert judge(1, [0.8], answers).critiques_penalty == 0.1


def test_the_cap_keeps_the_critiques_that_stand_highest_after_their_answers():
    path = judge(1, [0.9, 0.4, 0.6], [defense("0", 0.9)], config={"max_critiques": 1})

    assert path.critiques_penalty == 0.15
    assert path.weaknesses == ["Flaw 2", "Flaw 1", "Flaw 0"]
    assert path.conditions == ["Answer this critique: Flaw 2", "Answer this critique: Flaw 1"]


def test_a_threshold_of_zero_is_a_value():
    assert judge(0.1, config={"min_solidity": 0}).status == VALIDATED
    assert judge(1, [0.1], config={"severity_threshold": 0}).status == REJECTED


def test_a_path_with_its_own_condition_is_conditional():
    path = judge(1, conditions=["The seal is genuine"])

    assert (path.status, path.conditions) == (CONDITIONAL, ["The seal is genuine"])


def test_the_best_path_is_the_most_solid_survivor_and_the_exchange_is_in_order():
    response = argue(
        "Was notice given?",
        config=pb.DeliberationConfig(agents=pb.AGENTS_NONE),
        paths=[
            pb.ArguedPath(type=PROCEDURAL, base_score=1),
            pb.ArguedPath(type=LITERAL, base_score=0.6),
        ],
        critiques=[critique("slight", 0.1, PROCEDURAL), critique("grave", 0.9, PROCEDURAL)],
        defenses=[defense("slight", 1)],
    )

    assert response.best_path == LITERAL
    assert [(turn.path, turn.kind, turn.critique_id) for turn in response.exchange] == [
        (PROCEDURAL, pb.TURN_KIND_ARGUMENT, ""),
        (PROCEDURAL, pb.TURN_KIND_CRITIQUE, "grave"),
        (PROCEDURAL, pb.TURN_KIND_CRITIQUE, "slight"),
        (PROCEDURAL, pb.TURN_KIND_DEFENSE, "slight"),
        (PROCEDURAL, pb.TURN_KIND_RULING, ""),
        (LITERAL, pb.TURN_KIND_ARGUMENT, ""),
        (LITERAL, pb.TURN_KIND_RULING, ""),
    ]
    assert response.exchange[4].text == (
        "Rejected: a critique stands at 0.9, above the threshold of 0.8."
    )


fractions = st.floats(0, 1)
mostly_false = st.sampled_from([False, False, True])
PHRASES = [
    *(CLAUSE, LATE, PROMISED, REPORTED, "We knew", "did not deliver", "delivered", "before"),
    *("After", "then", "by", "on April 9, 2025", "3/4/2025", "$48,000", "Eastgate", ",", "I guess"),
]
sentences = st.lists(st.sampled_from(PHRASES) | st.text(max_size=6), max_size=6).map(
    lambda words: " ".join([*words, "."])
)


@st.composite
def hearings(draw):
    evidence = [
        item(
            draw(sentences),
            draw(st.sampled_from(["contract", "email", "complaint", "deposition", "custom", ""])),
            id=f"e{at}",
            origin=draw(st.sampled_from(["", "a", "b"])),
            stance=STANCE_CONTRADICTS if draw(mostly_false) else STANCE_SUPPORTS,
            verified=not draw(mostly_false),
            stale=draw(mostly_false),
            merit=draw(st.sampled_from([0.5, 0.9]) | fractions),
        )
        for at in range(draw(st.integers(0, 6)))
    ]
    critiques = [
        critique(f"c{at}", draw(fractions), draw(st.sampled_from(PATH_TYPES)))
        for at in range(draw(st.integers(1, 8)))
    ]
    answered = draw(st.lists(st.sampled_from(critiques), max_size=5))
    return {
        "question": draw(sentences),
        "evidence": evidence,
        "critiques": critiques,
        "defenses": [defense(each.id, draw(fractions)) for each in answered],
        "config": pb.DeliberationConfig(max_critiques=draw(st.integers(1, 6))),
    }


def heard(case, **changes):
    fields = case | changes
    return argue(fields.pop("question"), *fields.pop("evidence"), **fields)


@given(hearings(), fractions, st.sampled_from(PATH_TYPES))
def test_another_critique_never_helps_a_path(case, severity, target):
    more = [*case["critiques"], critique("new", severity, target)]

    for before, after in zip(heard(case).paths, heard(case, critiques=more).paths, strict=True):
        assert after.solidity_score <= before.solidity_score
        assert after.status >= before.status


@given(hearings(), fractions, st.data())
def test_another_defense_never_harms_a_path(case, strength, data):
    first = heard(case)
    answered = data.draw(st.sampled_from([t.critique_id for t in first.exchange if t.critique_id]))
    more = [*case["defenses"], defense(answered, strength)]

    for before, after in zip(first.paths, heard(case, defenses=more).paths, strict=True):
        assert after.solidity_score >= before.solidity_score
        assert after.status <= before.status


@given(hearings(), st.data())
def test_the_order_of_input_changes_nothing(case, data):
    shuffled = {
        field: data.draw(st.permutations(case[field]))
        for field in ("evidence", "critiques", "defenses")
    }

    assert heard(case, **shuffled) == heard(case)
