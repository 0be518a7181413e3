import pytest

from proofchart.errors import ProofchartError
from proofchart.text.document import Document
from proofchart.text.pins import parse_pin
from proofchart.text.quotes import Record
from proofchart.v1.text_pb2 import Mark, Passage
from tests.text.documents import document

PLACES = [
    (
        "depos/foreman_deposition.pdf",
        {"page": 4, "printed_page": "0023", "margin_line": 14},
        {"page": 5, "printed_page": "0024", "margin_line": 6},
        "23:14-24:6",
        "Foreman Dep. 23:14–24:6",
    ),
    ("Tr.txt", {"page": 7, "margin_line": 2}, {"page": 7, "margin_line": 4}, "7:2-4", "Tr. 7:2–4"),
    ("a.pdf", {"page": 2, "bates": "QUAY-000042"}, None, "QUAY-000042", "QUAY-000042"),
    ("a.pdf", {"bates": "Q-0099"}, {"bates": "Q-0100"}, "Q-0099-100", "Q-0099–100"),
    ("supply_contract.docx", {"clause": "4.2", "page": 3}, None, "¶ 4.2", "Supply contract ¶ 4.2"),
    ("c.docx", {"clause": "9"}, {"clause": "10"}, "¶¶ 9-10", "C ¶¶ 9–10"),
    ("report.pdf", {"page": 3}, None, "p. 3", "Report at 3"),
    ("report.pdf", {"page": 3, "printed_page": "iv"}, None, "p. iv", "Report at iv"),
    ("report.pdf", {"page": 3}, {"page": 4}, "pp. 3-4", "Report at 3–4"),
    ("report.pdf", {"page": 3, "footnote": "2"}, None, "p. 3 n.2", "Report at 3 n.2"),
    ("memo.docx", {"footnote": "a"}, None, "n.a", "Memo, n.a"),
    ("pump.txt", {"page": 1, "line": 12}, None, "line 12", "Pump, line 12"),
    ("logs/pump.log", {"page": 2, "line": 90}, None, "p. 2, line 90", "pump.log at 2, line 90"),
    ("pump.log", {"line": 12}, {"line": 13}, "lines 12-13", "pump.log, lines 12–13"),
    ("memo.html", {"paragraph": 5}, None, "para. 5", "Memo, para. 5"),
]


@pytest.mark.parametrize(("name", "first", "last", "pin", "citation"), PLACES)
def test_a_span_is_cited_by_its_best_locator_which_reads_back(name, first, last, pin, citation):
    marks = [Mark(offset=0, **first), Mark(offset=4, **(last or first)), Mark(offset=8, page=99)]
    match = Document(name, [Passage(number=1, text="one two six", marks=marks)]).cite(0, 7)
    assert (match.pin, match.citation) == (pin, citation)
    assert [parse_pin(pin)(mark) for mark in marks] == [True, True, False]


@pytest.mark.parametrize(
    ("pin", "place", "expected"),
    [
        ("at 7", {"page": 1, "printed_page": "7"}, True),
        ("1", {"page": 1, "printed_page": "7"}, False),
        ("123-25", {"page": 124}, True),
        ("7:20–8:2", {"page": 7, "margin_line": 25}, True),
        ("7:20-8:2", {"page": 7}, False),
        ("7:2, 7:9", {"page": 7, "margin_line": 9}, True),
        ("7:2, 9", {"page": 7, "margin_line": 9}, True),
        ("7:2, 9", {"page": 9, "margin_line": 1}, False),
        ("p. 3, line 12", {"page": 3, "line": 12}, True),
        ("p. 3, line 12", {"page": 3, "line": 40}, False),
        ("§ 4", {"clause": "4.2"}, True),
        ("4.2", {"clause": "4.20"}, False),
        ("¶ 4", {"clause": "9", "paragraph": 4}, False),
        ("¶¶ 2, 9", {"clause": "9"}, True),
        ("quay 42", {"bates": "QUAY-000042"}, True),
        ("QUAY-000041", {"bates": "QUAY-000042"}, False),
        ("DOCK-000042", {"bates": "QUAY-000042"}, False),
    ],
)
def test_a_pin_is_read_as_people_write_it(pin, place, expected):
    assert parse_pin(pin)(Mark(**place)) is expected


def test_a_pin_that_names_no_place_is_refused():
    with pytest.raises(ProofchartError, match="pin: must be a place"):
        parse_pin("somewhere")


def test_a_run_of_passages_keeps_the_sources_offsets():
    whole = document("One.\n\nThe 𝒜 seal held.\n\nThree.\n\nFour.")
    part = Document(whole.name, whole.passages[1:3])
    assert (part.start, part.end) == (6, 32)
    assert part.cite(12, 21) == whole.cite(12, 21)
    assert Record([part]).check("seal held").matches[0].start == 12
    with pytest.raises(ProofchartError):
        part.slice(0, 4)


def test_passages_with_a_gap_are_refused():
    with pytest.raises(ValueError, match="without a gap"):
        Document("a", document("One.\n\nTwo.\n\nThree.").passages[::2])


def test_a_span_of_a_workbook_has_its_sheet_and_row_and_no_highlights():
    passage = Passage(number=1, text="Seal\t$90\n", marks=[Mark(sheet="Costs", row=4)])
    match = Document("costs.xlsx", [passage]).cite(0, 4)
    assert (match.sheet, match.row, match.highlights) == ("Costs", 4, [])
