from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.text.particulars import Kind, covers, negations, particulars, precedes


def only(text):
    (particular,) = particulars(text)
    return particular


@pytest.mark.parametrize(
    "spellings",
    [
        ("$96,000", "96000 dollars", "USD 96,000.00", "$96k", "ninety-six thousand dollars"),
        ("USD96000", "US$96,000", "96,000 USD"),
        ("thirty (30) days", "30 days", "a 30-day term", "30 calendar days", "Thirty days"),
        ("$1.5 million", "$1,500,000", "$1.5M", "one million five hundred thousand dollars"),
        ("91%", "91 percent", "ninety-one per cent"),
        ("0.5%", ".5 %"),
        ("2000 units", "2,000 units", "two thousand units"),
        ("March 3, 2025", "3 March 2025", "2025-03-03", "the 3rd day of March, 2025", "3/3/25"),
        ("Mar. 14th 2025", "3/14/2025", "14/03/2025", "14-Mar-2025", "14.03.2025"),
        ("2:30 p.m.", "14:30"),
        ("Northmill Steel, Ltd.", "NORTHMILL STEEL LIMITED", "The Northmill Steel Ltd's"),
        ("INV-2041", "inv2041"),
    ],
)
def test_spellings_of_one_value_are_equal(spellings):
    assert len({(only(text).kind, only(text).value) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [
        ("March 3, 2025", "March 2025"),
        ("March 3, 2025", "March 3"),
        ("March 3, 2025", "in March"),
        ("3/4/2025", "in 2025"),
        ("Northmill Steel Ltd", "Northmill"),
        ("Dana K. Whitlock", "Ms. Whitlock"),
        ("40 tons", "40"),
        ("10:15:07", "10:15"),
    ],
)
def test_the_fuller_particular_covers_the_vaguer_and_not_the_reverse(evidence, claim):
    assert covers(only(evidence), only(claim))
    assert not covers(only(claim), only(evidence))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("30 days", "13 days"),
        ("30 days", "30 business days"),
        ("$96,000", "€96,000"),
        ("-5%", "5%"),
        ("3/4/2025", "March 4, 2025"),
        ("March 3, 2025", "March 3, 2024"),
        ("Northmill Ltd", "Northmill Inc"),
        ("Northmill", "North"),
    ],
)
def test_different_values_do_not_cover_each_other(one, other):
    assert not covers(only(one), only(other))
    assert not covers(only(other), only(one))


def test_a_sentence_gives_its_particulars_in_order():
    text = "On May 2, 2025 we paid Northmill Steel $4,100 for one order, and it may be late."
    assert [(each.kind, each.text) for each in particulars(text)] == [
        (Kind.DATE, "May 2, 2025"),
        (Kind.NAME, "Northmill Steel"),
        (Kind.AMOUNT, "$4,100"),
    ]


def test_lookalikes_of_dates_amounts_and_names_are_left_out():
    found = particulars("In the 1990s, Defendant Northmill said that 3 may fail.")
    assert [each.text for each in found] == ["Northmill", "3"]


def test_a_timestamp_is_a_date_and_a_time():
    assert [each.value for each in particulars("2026-03-29T10:15:00Z")] == [
        "2026-03-29",
        "10:15:00",
    ]


def test_words_and_digits_that_disagree_give_both_values():
    assert [each.value for each in particulars("thirty (13) days")] == ["30 day", "13 day"]


def test_a_lone_word_that_opens_a_sentence_is_a_doubtful_name():
    found = particulars("Steel arrived. Payment went to Northmill.")
    assert [(each.text, each.doubtful) for each in found] == [("Steel", True), ("Northmill", False)]


def test_a_date_precedes_another_only_when_that_is_sure():
    assert precedes(only("February 2025"), only("March 3, 2025"))
    assert not precedes(only("March 2025"), only("March 3, 2025"))
    assert not precedes(only("March 3, 2025"), only("March 2025"))
    assert not precedes(only("March 3"), only("April 3, 2025"))
    assert not precedes(only("3/4/2025"), only("March 20, 2025"))


def test_negations_are_found_and_lookalikes_are_not():
    assert negations("It didn’t pay, NEVER wrote, and failed to ship.") == [
        "didn’t",
        "never",
        "failed to",
    ]
    assert negations("Order No. 5 is not only noted but due no later than May.") == []


DATES = st.dates(date(1900, 1, 1), date(2099, 12, 31))


@given(DATES, DATES)
def test_dates_order_as_the_calendar_does(first, second):
    one, other = only(f"{first:%B} {first.day}, {first.year}"), only(second.isoformat())
    assert precedes(one, other) == (first < second) == (one.value < other.value)


@given(
    st.text()
    | st.lists(st.sampled_from([*"0139$%,./-:( )", "May ", "six", "ſix", "aprİl 3"])).map("".join)
)
def test_every_particular_lies_at_its_span_and_covers_itself(text):
    for each in particulars(text):
        assert text[each.start : each.end] == each.text
        assert covers(each, each)
