import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.text.document import Document
from proofchart.text.excerpts import Excerpt, check_span
from tests.text.documents import document, transcript


def select(marked):
    """Check the span between the two bars."""
    before, words, after = marked.split("|")
    return check_span(document(before + words + after), len(before), len(before + words))


def test_white_space_is_trimmed_from_the_ends():
    assert select("It held.| The seal held.\n\n|Yes.") == Excerpt(9, 23, ())


@pytest.mark.parametrize(
    "marked",
    [
        "|refund $15|,000",
        "|refund $15,|000",
        "un|able to pay|",
        "to -|5 degrees|",
        "to 1.|5 mg|",
        "to 1|.5 mg|",
        "|harm-\n|less",
        "harm-|\nless|",
        "|cafe|\u0301",
        "a| |b",
        "a ||b",
    ],
)
def test_a_span_that_is_empty_or_cuts_a_word_or_number_is_refused(marked):
    with pytest.raises(ProofchartError) as refusal:
        select(marked)
    assert refusal.value.reason is Reason.INVALID_FIELD


@pytest.mark.parametrize(
    "marked",
    [
        "|It cost $15|, he said.",
        "|It cost $15.| 300 were sold.",
        "|In 2020| 100 were sold.",
        "- |5 beams|",
        "Invoice No.|5 is paid|",
        "|Acme|'s beams",
        "|late|--and wet",
        "l'|accord|",
    ],
)
def test_a_span_may_end_beside_punctuation(marked):
    assert select(marked).cautions == ()


@pytest.mark.parametrize(("start", "end"), [(-1, 3), (0, 99), (5, 2), (99, 100)])
def test_a_span_out_of_range_is_refused(start, end):
    with pytest.raises(ProofchartError):
        check_span(document("The seal held."), start, end)


def test_a_negation_just_before_is_a_caution():
    assert select("No |beams had arrived|.").cautions == (
        'the source has "no" just before these words, which negates them',
    )


def test_a_question_is_a_caution_in_a_neighbourhood_too():
    whole = transcript("t", [(1, 1, "A. Yes.")], [(1, 2, "Q. You lied?")], [(1, 3, "A. No.")])
    near = Document("t", whole.passages[1:])
    start = whole.text.index("You")
    assert "counsel's question" in check_span(near, start, start + 8).cautions[0]
    assert check_span(near, start, near.end).cautions == ()
