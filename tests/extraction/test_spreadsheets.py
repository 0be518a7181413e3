import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from proofchart.errors import ProofchartError
from proofchart.extraction.sheets.display import displayed
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.quote_pb2 import QuoteVerdict
from tests.extraction.files import extract
from tests.extraction.office_files import unzipped, workbook, xlsx, zipped


@given(
    st.sampled_from(",;\t|"),
    st.lists(
        st.lists(
            st.sampled_from(["1,5", "$15,000", "a; b", "x|y", 'a "b"', "7"]), min_size=3, max_size=3
        ),
        max_size=6,
    ),
)
def test_values_are_the_same_whatever_separates_them(separator, rows):
    rows, saved = [["Name", "Sum", "State"], *rows], io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(rows)
    assert extract("a.csv", saved.getvalue()).paragraphs == ["\t".join(row) for row in rows]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    read = extract(
        "a.csv",
        'sep=;\nOrders, May\n\nWho;Note\nAcme;"two\nlines"\n;\nBolt;£1,5\n'.encode("utf-16"),
    )
    assert read.paragraphs == ["Orders, May", "Who\tNote", "Acme\ttwo lines", "Bolt\t£1,5"]
    assert [read.mark_at(words).row for words in ("Who", "lines", "Bolt")] == [3, 4, 6]


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ("Sum\n1,5\n2,5\n", "2,5"),
        ("1,5;2,5\n3,5;4,5\n", "3,5\t4,5"),
        ("Who,Sum\nAcme,$15,000\nBolt,$16,000\n", "Bolt\t$16,000"),
        ("Who,Sum,Count\nAcme,15,000\n", "Acme\t15\t000"),
        ("Orders, May\nWho,Sum,Count\nAcme,15,2\n", "Acme\t15\t2"),
        ("1,2,3\n4,5,6\n", "4\t5\t6"),
    ],
)
def test_a_comma_does_not_change_a_value(content, last):
    assert extract("a.csv", content).paragraphs[-1] == last


def test_a_quotation_mark_that_swallows_the_file_is_refused():
    with pytest.raises(ProofchartError, match="row 2 opens a quotation mark"):
        extract("a.csv", 'Who,Sum\n"Acme,4\nBolt,5\n')


def test_a_row_is_quoted_with_spaces_and_two_cells_never_make_one_number():
    record = Record([Document("a.csv", extract("a.csv", "Who,A,B\nAcme,15,000\n").passages)])
    assert (
        record.check("Acme 15 000", pin="row 2").verdict == QuoteVerdict.QUOTE_VERDICT_TYPOGRAPHIC
    )
    for changed in ("Acme 15,000", "Acme 15000"):
        assert record.check(changed).verdict in (
            QuoteVerdict.QUOTE_VERDICT_NEAR_MISS,
            QuoteVerdict.QUOTE_VERDICT_NOT_FOUND,
        )


@pytest.mark.parametrize(
    ("number", "code", "seen"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1e6, "General", "1000000"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (-15000, '"$"#,##0.00', "-$15,000.00"),
        (-15000, "#,##0_);[Red](#,##0)", "(15,000)"),
        (-5, "0;[Red]0", "-5"),
        (0, '#,##0;-#,##0;"-"??', "-"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (2_500_000, '0.0,,"m"', "2.5m"),
        (501, "00000", "00501"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (2125550100, "[<=9999999]###-####;(###) ###-####", "(212) 555-0100"),
        (45719, "dddd, mmmm d, yyyy", "Monday, March 3, 2025"),
        (45719.5625, "dd/mm/yy h:mm AM/PM", "03/03/25 1:30 PM"),
        (1.5, "[h]:mm:ss", "36:00:00"),
    ],
)
def test_a_number_reads_as_its_format_displays_it(number, code, seen):
    assert displayed(number, code, WINDOWS_EPOCH) == seen


@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.text('0#?.,%/;E+-[]<=5"\\_*@ ymdhs', max_size=12),
)
def test_any_format_gives_text(number, code):
    assert isinstance(displayed(number, code, WINDOWS_EPOCH), str)


def test_a_workbook_is_located_by_sheet_and_row():
    power = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "3"))
    book = workbook(["Acme", None, True], [], [date(2025, 3, 3), power, "void"])
    book.active["C3"].font, book.epoch = Font(strike=True), MAC_EPOCH
    book.create_sheet("Costs")["XFD1048576"] = "far"
    read = extract("a.xlsx", xlsx(book))
    assert read.paragraphs == ["Acme\t\tTRUE", "2025-03-03\t10³\t~~void~~", "far"]
    marks = read.mark_at("2025"), read.mark_at("far")
    assert [(mark.sheet, mark.row) for mark in marks] == [("Budget", 3), ("Costs", 1_048_576)]


def test_a_formula_reads_as_its_saved_result_or_is_reported():
    parts = unzipped(xlsx(workbook(["=1+1", "=2+2"])))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<f>1+1</f><v></v>", b"<f>1+1</f><v>2</v>")
    read = extract("a.xlsx", zipped(parts))
    assert read.paragraphs == ["2"]
    assert "no saved result" in read.summary.notices[0]


def test_hidden_rows_and_sheets_are_read_with_a_notice():
    book = workbook(["seen"], ["folded"])
    book.active.row_dimensions[2].hidden = True
    book.create_sheet("Old").sheet_state = "hidden"
    read = extract("a.xlsx", xlsx(book))
    assert read.paragraphs == ["seen", "folded"]
    assert read.summary.notices == [
        "Hidden rows or columns are read like the others (Budget).",
        "Hidden sheets are read like the others (Old).",
    ]
