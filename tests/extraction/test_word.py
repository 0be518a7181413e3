import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.document import Findings
from proofchart.extraction.word.numerals import numeral
from proofchart.extraction.word.reader import read
from proofchart.settings.limits import Limits
from tests.extraction.files import extract
from tests.extraction.office_files import (
    STRICT,
    TRANSITIONAL,
    docx,
    instance,
    item,
    numbering,
    paragraph,
    run,
    zipped,
)

RAISED = '<w:vertAlign w:val="superscript"/>'
CONTRACT = numbering(
    ("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")
)
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


def word(*body, **parts):
    return extract("terms.docx", docx("".join(body), **parts))


def field(kind, form=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{form}</w:fldChar></w:r>'


def row(*cells, properties=""):
    inside = "".join(f"<w:tc>{c if c.startswith('<') else paragraph(c)}</w:tc>" for c in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{inside}</w:tr>"


def note(kind, name):
    return f'<w:r><w:{kind}Reference w:id="{name}"/></w:r>'


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
def test_tracked_changes_read_as_accepted(namespace):
    read = word(
        paragraph("Due in ", f"<w:del>{run('ten')}</w:del>", f"<w:ins>{run('sixty')}</w:ins>"),
        paragraph(
            "Pay ", f"<w:moveFrom>{run('now')}</w:moveFrom>", properties="<w:rPr><w:del/></w:rPr>"
        ),
        paragraph("in full ", f"<w:moveTo>{run('now')}</w:moveTo>"),
        f"<w:tbl>{row('Fee', '9', properties='<w:del/>')}</w:tbl>",
        namespace=namespace,
    )
    assert read.paragraphs == ["Due in sixty", "Pay in full now"]
    assert read.summary.notices == ["Tracked changes are read as accepted."]
    assert (read.summary.title, read.summary.page_count) == ("Supply terms", 0)


def test_automatic_numbers_are_in_the_text_and_locate_it():
    read = word(
        item("Supply"),
        item("Goods", 1),
        item("bolts", 2),
        item("gone", 2, mark="<w:del/>").replace(run("gone"), ""),
        item("nuts", 2),
        item("brass", 3),
        item("Price", 1),
        item("net", 2),
        item("Term"),
        numbering=CONTRACT,
    )
    assert read.paragraphs == [
        "1. Supply",
        "1.1 Goods",
        "(a) bolts",
        "(b) nuts",
        "(i) brass",
        "1.2 Price",
        "(a) net",
        "2. Term",
    ]
    assert [read.mark_at(w).clause for w in ("brass", "net", "Term")] == [
        "1.1(b)(i)",
        "1.2(a)",
        "2",
    ]


def test_a_list_counts_on_from_its_twin_unless_it_restarts():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    lists = CONTRACT + instance(2) + instance(3, restart)
    read = word(*(item("A", of=name) for name in (1, 2, 3, 3, 0)), numbering=lists)
    assert read.paragraphs == ["1. A", "2. A", "7. A", "8. A", "A"]


def test_a_style_numbers_its_paragraphs():
    lists = numbering(
        ("upperRoman", "Article %1"),
        (
            "decimalZero",
            "Section %1.%2",
            '<w:pStyle w:val="H2"/><w:isLgl/><w:lvlRestart w:val="0"/>',
        ),
    )
    styles = (
        '<w:style w:styleId="H1"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="H2"><w:basedOn w:val="H1"/></w:style>'
    )
    body = [paragraph("x", properties=f'<w:pStyle w:val="H{level}"/>') for level in (1, 2, 1, 2)]
    read = word(*body, numbering=lists, styles=styles)
    assert read.paragraphs == ["Article I x", "Section 1.01 x", "Article II x", "Section 2.02 x"]
    assert read.mark_at("Section 2").clause == "2.02"


def test_an_automatic_item_belongs_to_the_typed_clause_above_it():
    read = word(
        paragraph("4.2 Seller shall:"), item("ship"), numbering=numbering(("lowerLetter", "(%1)"))
    )
    assert read.mark_at("ship").clause == "4.2(a)"


@pytest.mark.parametrize(
    ("count", "form", "written"),
    [
        (28, "lowerLetter", "bb"),
        (49, "upperRoman", "XLIX"),
        (12, "ordinal", "12th"),
        (25, "ordinalText", "Twenty-fifth"),
        (101, "cardinalText", "One hundred one"),
    ],
)
def test_a_count_is_written_in_its_format(count, form, written):
    assert numeral(count, form) == written


def test_notes_are_labelled_in_the_order_of_their_marks():
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(f"Note {n}")}</w:footnote>' for n in "789")
    read = word(
        paragraph("Paid 10", note("footnote", 9), f"<w:del>{note('footnote', 8)}</w:del>"),
        paragraph("Late", note("footnote", 7), note("endnote", 1)),
        footnotes=notes,
        endnotes=f'<w:endnote w:id="1">{paragraph("Last")}</w:endnote>',
    )
    assert read.paragraphs == ["Paid 10", "Late", "Note 9", "Note 7", "Last"]
    assert [read.mark_at(w).footnote for w in ("Note 9", "Note 7", "Last")] == ["1", "2", "i"]


def test_a_row_is_one_line_with_nested_cells_once():
    nested = f"<w:tbl>{row('a', 'b')}</w:tbl>"
    read = word(f"<w:tbl>{row('Fee', '', '400')}{row(nested, 'c')}</w:tbl>")
    assert read.paragraphs == ["Fee\t\t400", "a\tb\tc"]


def test_a_text_box_is_read_once_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    both = f"<x:Choice>{box}</x:Choice><x:Fallback>{box}</x:Fallback>"
    read = word(
        paragraph("One ", f"<w:r><x:AlternateContent>{both}</x:AlternateContent></w:r>", "two")
    )
    assert read.paragraphs == ["One two", "Boxed"]


def test_fields_and_controls_show_their_results_and_not_their_codes():
    inner = field("begin") + field("separate") + run("code") + field("end")
    link = f"<w:hyperlink>{run('Acme ')}</w:hyperlink>"
    tick = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    read = word(
        paragraph(
            field("begin"),
            "<w:r><w:instrText>IF</w:instrText></w:r>",
            inner,
            field("separate"),
            "See ",
            field("end"),
            f"<w:sdt><w:sdtContent>{link}</w:sdtContent></w:sdt>",
            field("begin", tick),
            "<w:r><w:instrText> FORMCHECKBOX </w:instrText></w:r>",
            field("end"),
        )
    )
    assert read.paragraphs == ["See Acme ☒"]


@pytest.mark.parametrize(
    ("runs", "seen"),
    [
        (["is ", run("not ", "<w:vanish/>"), "due"], "is due"),
        (["is ", run("not ", '<w:rStyle w:val="Secret"/>'), "due"], "is due"),
        (
            ["is ", run("not ", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'), "due"],
            "is not due",
        ),
        (["is ", run("no", "<w:strike/>"), run("t ", "<w:dstrike/>"), "due"], "is ~~not~~ due"),
        (
            ["10", run("-", RAISED), run("3", RAISED), " on the 1", run("st", RAISED)],
            "10⁻³ on the 1st",
        ),
        (["10", run("3", '<w:position w:val="6"/>')], "10³"),
        (
            ["re", "<w:r><w:noBreakHyphen/></w:r>", "si", "<w:r><w:softHyphen/></w:r>", "gn"],
            "re-sign",
        ),
        (["5 ", run("m", '<w:rFonts w:ascii="Symbol"/>'), "g"], "5 μg"),
        (['<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "5"], "≥5"),
        ([run("Order", "<w:caps/>")], "ORDER"),
        (
            [
                "<m:oMath><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>"
            ],
            "1/2",
        ),
    ],
)
def test_runs_read_as_they_are_seen(runs, seen):
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert word(paragraph(*runs), styles=styles).paragraphs == [seen]


def test_comments_and_running_heads_are_not_the_documents_words():
    read = word(
        paragraph("Agreed.", '<w:r><w:commentReference w:id="0"/></w:r>'),
        comments=f'<w:comment w:id="0">{paragraph("Never")}</w:comment>',
        header=paragraph("Draft"),
    )
    assert (read.paragraphs, read.summary.notices) == (["Agreed."], ["Comments are left out."])


@pytest.mark.parametrize(
    ("words", "side", "unread"),
    [("", 900_000, [1]), ("Exhibit A", 7_000_000, [1]), ("Logo", 900_000, [])],
)
def test_a_scan_does_not_pass_for_a_document_that_was_read(words, side, unread):
    picture = f'<w:r><w:drawing><x:extent cx="{side}" cy="{side}"/><x:blip/></w:drawing></w:r>'
    summary = word(paragraph(words, picture)).summary
    assert summary.unread_pages == unread
    assert "picture" in summary.notices[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (COMPOUND_FILE, "older .doc file"),
        (docx(paragraph("&a;"), prologue='<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
        (
            docx(paragraph("&a;"), prologue=" " * 5000 + '<!DOCTYPE d [<!ENTITY a "b">]>'),
            "entities",
        ),
        (docx(paragraph("x"))[:-30], "cut short"),
        (zipped({"a.txt": "x"}), "no Word document"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_by_cause(content, cause):
    with pytest.raises(ProofchartError, match=cause):
        extract("terms.docx", content)


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "bomb").write_bytes(docx(" " * 200_000))
    with pytest.raises(ProofchartError, match="MAX_UNPACKED_BYTES") as refusal:
        list(read(path, Findings(), Limits(max_unpacked_bytes=100_000)))
    assert refusal.value.reason is Reason.LIMIT_EXCEEDED
