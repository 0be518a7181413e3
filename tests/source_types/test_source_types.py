import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.errors import ProofchartError
from proofchart.source_types import WEIGHTS, SourceTypes, canonical_type, check_weights


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("draft_contract.pdf", "", "draft"),
        ("SupplyAgreement2025.docx", "", "agreement"),
        ("Court ORDER (signed).PDF", "", "order"),
        ("motion-for-summary-judgment.pdf", "", "motion"),
        ("Invoices Q3.pdf", "", "invoice"),
        ("purchase order 17.pdf", "", "purchase_order"),
        ("[Proposed] Order.pdf", "", "draft"),
        ("subcontractor_update.EML", "", "email"),
        ("contract.eml", "", "email"),
        ("router.log", "", "log"),
        ("border_crossings.txt", "", "unknown"),
        ("contracts/notes.txt", "", "unknown"),
        ("C:\\contracts\\notes.txt", "", "unknown"),
        ("scan0042.pdf", "DECLARATION OF A WITNESS", "declaration"),
        ("letter.pdf", "Draft terms", "letter"),
    ],
)
def test_a_type_comes_from_whole_words_of_the_name_then_the_title(name, title, expected):
    assert SourceTypes().infer(name, title) == expected


def test_a_policy_adds_types_and_decides_which_is_lowest():
    assert SourceTypes({"Board Minutes": 0.8}).infer("board-minutes.pdf") == "board_minutes"
    assert SourceTypes({"contract": 0.1}).infer("draft_contract.pdf") == "contract"
    assert canonical_type("BOARD-MINUTES", {"Board Minutes": 0.8}) == "board_minutes"


@pytest.mark.parametrize(
    "stated", ["Peer-reviewed paper", " PEER_REVIEWED_PAPER", "peerReviewedPaper"]
)
def test_a_stated_type_is_read_in_any_case_and_with_any_separator(stated):
    assert canonical_type(stated) == "peer_reviewed_paper"


def test_an_unknown_stated_type_is_refused_with_the_known_ones():
    with pytest.raises(ProofchartError, match=r'source_type: "contrct" .* contract, .* minutes'):
        canonical_type("contrct", {"minutes": 0.6})


@pytest.mark.parametrize(
    "weights", [{"email": 40}, {"email": math.nan}, {"--": 0.5}, {"email": 0.5, "E-mail": 0.6}]
)
def test_a_bad_policy_is_refused_by_field(weights):
    with pytest.raises(ProofchartError, match=r"^weights"):
        check_weights(weights)


@given(st.lists(st.sampled_from(["contract", "draft", "memo", "letter", "report"]), min_size=1))
def test_the_lowest_weight_wins_in_any_order(words):
    assert WEIGHTS[SourceTypes().infer("_".join(words) + ".pdf")] == min(
        WEIGHTS[word] for word in words
    )
