from hypothesis import given
from hypothesis import strategies as st

from proofchart.scoring.specificity import specificity_of

EVER_MORE_SPECIFIC = [
    "Things were going badly.",
    "Things were going badly on March 3, 2025.",
    "We paid $96,000 on March 3, 2025.",
    "We paid Northmill $96,000 on March 3, 2025.",
    "The Buyer shall pay Northmill $96,000 by March 3, 2025.",
]


def test_each_kind_of_detail_raises_specificity():
    values = [specificity_of(quote) for quote in EVER_MORE_SPECIFIC]
    assert values == sorted(set(values))
    assert values[-1] == 1


def test_no_quote_is_neutral():
    assert specificity_of("") == specificity_of(" \n") == 0.5


def test_a_page_that_holds_a_detail_is_less_specific_than_the_sentence():
    sentence = EVER_MORE_SPECIFIC[-1]
    assert specificity_of(sentence + " And so it went on." * 60) < specificity_of(sentence)


@given(st.sampled_from(EVER_MORE_SPECIFIC), st.integers(1, 30), st.integers(0, 30))
def test_padding_and_repeating_never_raise_it(quote, repeats, fillers):
    padded = " ".join([quote] * repeats + ["Matters stood as they stood."] * fillers)
    assert specificity_of(padded) <= specificity_of(quote)
