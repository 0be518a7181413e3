import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.errors import ProofchartError
from proofchart.scoring.batch import score_batch
from proofchart.v1.scoring_pb2 import ScoreEvidenceRequest, ScoreFactors, ScoreItem, StrengthLevel
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS


def scored(*items, **request):
    return score_batch(ScoreEvidenceRequest(items=items, **request))


def cited(source, stance=STANCE_SUPPORTS, **fields):
    return ScoreItem(**{"claim": "c", "verified": True, **fields}, source_doc=source, stance=stance)


def test_the_score_is_the_sum_of_five_factors_and_merit_leaves_out_other_sources():
    item = cited("memo.pdf", corroboration_count=2, contradiction_count=1, specificity=0.4)
    (result,) = scored(item).items
    assert result.factors == ScoreFactors(
        source_type=19.5, verification=25, corroboration=16, contradictions=-5, specificity=8
    )
    assert (result.strength_score, result.merit, result.source_type) == (63.5, 0.7, "memo")


@pytest.mark.parametrize(
    ("source", "verified", "specificity", "score", "level"),
    [
        ("contract.pdf", True, 1, 75, "STRONG"),
        ("contract.pdf", True, 0.995, 74.9, "MODERATE"),
        ("memo.pdf", True, 0.275, 50, "MODERATE"),
        ("memo.pdf", True, 0.27, 49.9, "WEAK"),
        ("draft.pdf", False, 0.55, 25, "WEAK"),
        ("draft.pdf", False, 0, 14, "INSUFFICIENT"),
    ],
)
def test_a_level_starts_at_its_boundary(source, verified, specificity, score, level):
    (result,) = scored(cited(source, verified=verified, specificity=specificity)).items
    assert result.strength_score == score
    assert result.strength_level == StrengthLevel.Value(f"STRENGTH_LEVEL_{level}")


def test_a_stated_type_wins_and_a_policy_sets_its_weight():
    item = cited("draft.pdf", source_type="Board minutes")
    (result,) = scored(item, policy={"weights": {"board-minutes": 0.8}}).items
    assert (result.source_type, result.factors.source_type) == ("board_minutes", 24)


def test_only_other_independent_counted_sources_of_the_claim_are_counted():
    first, *_, denial = scored(
        cited("contract.pdf"),
        cited("contract.pdf"),
        cited("copy.pdf", origin="contract.pdf"),
        cited("reply.eml", origin="thread"),
        cited("mail.eml", origin="thread"),
        cited("unverified.pdf", verified=False),
        cited("rejected.pdf", counted=False),
        cited("elsewhere.pdf", claim="another"),
        cited("stale.pdf", STANCE_CONTRADICTS, verified=False, counted=True),
    ).items
    assert (first.corroborating_sources, first.factors.corroboration) == (["mail.eml"], 8)
    assert (first.contradicting_sources, first.factors.contradictions) == (["stale.pdf"], -5)
    assert denial.contradicting_sources == ["contract.pdf", "mail.eml"]


def test_a_stated_count_wins_even_when_it_is_zero():
    first, second = scored(cited("a.pdf", corroboration_count=0), cited("b.pdf")).items
    assert (first.corroboration_count, second.corroboration_count) == (0, 1)


def test_a_claim_with_many_sources_counts_them_all_and_names_twenty():
    results = scored(*(cited(f"{number:03}.pdf") for number in range(300))).items
    assert {(each.corroboration_count, len(each.corroborating_sources)) for each in results} == {
        (299, 20)
    }


def test_filters_narrow_the_items_but_not_the_summary():
    items = [
        cited("contract.pdf", id="strong", claim="1", specificity=1),
        cited("letter.pdf", id="moderate", claim="2"),
        cited("letter.pdf", id="weak", claim="3", verified=False),
    ]
    reliable = scored(*items, filters={"reliable_only": True})
    weak = scored(*items, filters={"levels": ["STRENGTH_LEVEL_WEAK"]})
    assert [each.id for each in reliable.items] == ["strong", "moderate"]
    assert [each.id for each in weak.items] == ["weak"]
    assert (weak.summary.total, weak.summary.strong, weak.summary.score_sum) == (3, 1, 155)
    assert weak.summary.mean_score == pytest.approx(155 / 3)


def test_an_empty_batch_has_a_mean_of_zero():
    assert scored().summary.mean_score == 0


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("specificity", math.nan),
        ("specificity", math.inf),
        ("specificity", 85),
        ("corroboration_count", -1),
        ("contradiction_count", -1),
        ("source_type", "contrct"),
        ("stance", 7),
        ("claim", ""),
        ("id", "first"),
    ],
)
def test_bad_input_is_refused_by_field(field, value):
    with pytest.raises(ProofchartError) as refusal:
        scored(cited("a.pdf", id="first"), cited("b.pdf", **{field: value}))
    assert refusal.value.field == f"items[1].{field}"


ITEMS = st.builds(
    cited,
    st.sampled_from(["contract.pdf", "draft.pdf", "a.eml", "b.txt", "c.txt", "d.txt"]),
    st.sampled_from([STANCE_SUPPORTS, STANCE_CONTRADICTS]),
    verified=st.booleans(),
    origin=st.sampled_from(["", "", "shared"]),
    specificity=st.floats(0, 1),
)


@given(st.lists(ITEMS, min_size=1, max_size=12))
def test_order_and_repetition_change_no_result(items):
    results = list(scored(*items).items)
    assert list(scored(*reversed(items)).items) == results[::-1]
    assert list(scored(*items, *items).items) == results * 2
    assert all(0 <= each.strength_score <= 100 and 0 <= each.merit <= 1 for each in results)
