import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.text.citations import pin_and_citation
from proofchart.text.pins import parse_pin
from proofchart.v1.text_pb2 import Mark

SHEETS = st.sampled_from(
    ["", "Budget", "At Risk", "Q1, 2025; net", "Row totals", "2024–25", "Sheet 1", "p. 3"]
)


def test_a_row_is_cited_with_its_sheet():
    row, later = Mark(sheet="Budget", row=12), Mark(sheet="Budget", row=14)
    assert pin_and_citation("plan.xlsm", row, row) == ("Budget, row 12", "Plan, Budget, row 12")
    assert pin_and_citation("plan.xlsx", row, later)[0] == "Budget, rows 12-14"
    assert pin_and_citation("orders.tsv", Mark(row=3), Mark(row=3)) == ("row 3", "Orders, row 3")


@given(SHEETS, SHEETS, st.integers(1, 2000), st.integers(0, 200))
def test_a_pin_for_rows_reads_back(sheet, last_sheet, row, more):
    first, last = (
        Mark(sheet=sheet, row=row),
        Mark(sheet=sheet and (last_sheet or sheet), row=row + more),
    )
    holds = parse_pin(pin_and_citation("plan.xlsx", first, last)[0])
    assert holds(first) and holds(last)
    assert not holds(Mark(sheet=sheet, row=row + more + 1))


@pytest.mark.parametrize(
    ("pin", "holds"),
    [
        ("Row 12", True),
        ("rows 2, 10-12", True),
        ("sheet 'budget' row 12", True),
        ("Costs, row 12", False),
        ("row 1", False),
        ("line 12", False),
    ],
)
def test_a_pin_holds_only_its_own_rows(pin, holds):
    assert parse_pin(pin)(Mark(sheet="Budget", row=12)) is holds
