import pytest

from proofchart.v1 import deliberation_pb2 as pb
from tests.deliberation.records import LATE, REPORTED, against, argue, item, raised, turns

REPORT = item(REPORTED)


@pytest.mark.parametrize(
    "beside",
    [
        item("They were late", id="2", verified=False),
        item("They were late", id="2", stale=True),
        item("They were late", "complaint"),
        item("Were they late?", "deposition", question=True),
        item(REPORTED, id="2", origin="report.txt", merit=0.7),
        against("They came on time", verified=False),
        against("They came on time, did they not?", "deposition", question=True),
    ],
)
def test_the_defender_answers_from_sound_proof_and_the_flawed_quote_adds_nothing(beside):
    response = argue(LATE, REPORT, beside)

    [defense] = turns(response, pb.TURN_KIND_DEFENSE)
    assert (defense.item_ids, defense.strength) == (["report"], REPORT.merit)
    assert REPORTED in defense.text
    assert response.paths[0].status == pb.PATH_STATUS_VALIDATED
    assert response.paths[0].solidity_score < REPORT.merit


def test_better_proof_does_not_explain_away_contrary_evidence():
    response = argue(LATE, item(REPORTED, merit=1), against("They came on time", merit=0.45))

    assert turns(response, pb.TURN_KIND_DEFENSE) == []
    assert len(turns(response, pb.TURN_KIND_CONCESSION)) == 1
    assert response.paths[0].status == pb.PATH_STATUS_CONDITIONAL


def test_one_flawed_quote_does_not_defend_another():
    response = argue(LATE, item(REPORTED, "complaint"), item("They were late", "motion"))

    assert turns(response, pb.TURN_KIND_DEFENSE) == []
    assert response.paths[0].status == pb.PATH_STATUS_REJECTED


def test_the_defender_concedes_a_callers_critique_that_the_record_cannot_meet():
    forged = pb.Critique(
        id="c", target=pb.PATH_TYPE_LITERAL, severity=0.9, content="Forged", item_ids=["report"]
    )

    response = argue(LATE, REPORT, item("Late", "deposition"), critiques=[forged])

    assert [turn.critique_id for turn in turns(response, pb.TURN_KIND_CONCESSION)] == ["c"]
    assert response.paths[0].status == pb.PATH_STATUS_REJECTED


def test_a_caller_can_answer_a_built_in_critique_by_its_id():
    evidence = [REPORT, against("They came on time")]
    [critique] = raised(argue(LATE, *evidence), pb.FLAW_CONTRARY_EVIDENCE)
    answer = pb.Defense(
        response_to=critique.critique_id, defense="That was another order", item_ids=["report"]
    )

    response = argue(LATE, *evidence, defenses=[answer])

    assert response.paths[0].status == pb.PATH_STATUS_VALIDATED
    assert turns(response, pb.TURN_KIND_CONCESSION) == []


@pytest.mark.parametrize(
    ("cited", "strength"),
    [
        (["report"], 0.8),
        (["report", "deposition", "unverified"], 0.85),
        (["unverified"], 0),
        (["stale"], 0),
        (["question"], 0),
        (["contrary"], 0),
        (["attacked"], 0),
    ],
)
def test_a_defense_that_cites_the_record_has_the_merit_of_its_best_sound_item(cited, strength):
    evidence = [
        REPORT,
        item("Late", "deposition"),
        item("Late", id="unverified", verified=False, merit=1),
        item("Late", id="stale", stale=True),
        item("Late?", id="question", question=True),
        item("Late", id="attacked"),
        against("On time"),
    ]
    critique = pb.Critique(
        id="c", target=pb.PATH_TYPE_LITERAL, severity=0.9, content="Forged", item_ids=["attacked"]
    )

    response = argue(
        LATE,
        *evidence,
        config=pb.DeliberationConfig(agents=pb.AGENTS_NONE),
        critiques=[critique],
        defenses=[pb.Defense(response_to="c", defense="See these", item_ids=cited, strength=1)],
    )

    assert turns(response, pb.TURN_KIND_DEFENSE)[0].strength == strength
