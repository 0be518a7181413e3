import pytest

from proofchart.v1 import deliberation_pb2 as pb
from tests.deliberation.records import CLAUSE, LATE, PROMISED, REPORTED, against, argue, item


def test_each_path_is_drawn_from_the_quotes_that_suit_it():
    literal, intentional, procedural = argue(
        LATE,
        item("The beams came on March 24, 2025", "deposition"),
        item("We knew that the mill was down", id="memo", merit=0.7),
        item("Delivery was expected on March 3, 2025"),
    ).paths

    assert (literal.item_ids, literal.base_score) == (["deposition", "report", "memo"], 0.85)
    assert (intentional.item_ids, intentional.base_score) == (["memo"], 0.7)
    assert procedural.argument == (
        "The dated steps are March 3, 2025 (report.txt) and March 24, 2025 (deposition.txt)."
    )


@pytest.mark.parametrize(
    "also", ["Let me know if it ships", "I did not know the date", "It is due on March 3"]
)
def test_a_path_with_nothing_behind_it_says_so(also):
    _, *others = argue(PROMISED, item(CLAUSE, "contract"), item(also)).paths

    for path in others:
        assert path.empty
        assert path.argument.startswith("Nothing is behind this path")
        assert (path.status, path.solidity_score) == (pb.PATH_STATUS_REJECTED, 0)


@pytest.mark.parametrize(
    "evidence",
    [[], [item(REPORTED, stale=True)], [item(REPORTED, verified=False)], [against("On time")]],
)
def test_no_setting_validates_a_claim_without_verified_current_support(evidence):
    lenient = pb.DeliberationConfig(agents=pb.AGENTS_NONE, min_solidity=0, severity_threshold=1)

    response = argue(LATE, *evidence, config=lenient)

    assert [path.status for path in response.paths] == [pb.PATH_STATUS_REJECTED] * 3
    assert response.best_path == pb.PATH_TYPE_UNSPECIFIED


def test_only_an_independent_source_is_a_strength():
    [literal, *_] = argue(
        LATE,
        item(REPORTED, "deposition"),
        item("Late again", id="same", source="deposition.txt"),
        item("They were late", "complaint"),
        item("They came late", "email"),
    ).paths

    assert literal.strengths == ["An independent source agrees: “They came late” (email.txt)."]
    assert literal.strengths_bonus == 0.05


def test_a_callers_path_takes_its_base_from_the_items_that_it_cites():
    path = pb.ArguedPath(type=pb.PATH_TYPE_INTENTIONAL, argument="a", item_ids=["report"])

    [judged] = argue(LATE, item(REPORTED), item("Late", "deposition"), paths=[path]).paths

    assert (judged.base_score, judged.item_ids) == (0.8, ["report"])
