import pytest

from proofchart.errors import ProofchartError
from tests.extraction.files import extract

FONTS = r"{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Arial;}{\f2\fcharset2 Symbol;}}"


def rtf(body):
    return extract("letter.rtf", r"{\rtf1\ansi\ansicpg1252\deff0" + FONTS + body + "}")


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        (r"Due in {\deleted ten\par}{\revised sixty} days", ["Due in sixty days"]),
        (r"is {\v not }due\par is \strike not\strike0  due", ["is due", "is ~~not~~ due"]),
        (r"{\header Draft\par}{\*\unknown x}{\*\annotation No}Body", ["Body"]),
        (r"10{\super 3} at 5 {\f2 m}g", ["10³ at 5 μg"]),
        (r"\'a35 {\f1\'e4\'e0} \u8364\'80 \u-10179?\u-8704?", ["£5 да € 😀"]),
        (r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt the site}}', ["the site"]),
        (r"\intbl a|b\cell 4\cell\row\pard After", ["a|b\t4", "After"]),
        (r"{\listtext 4.2\tab}Pay\par{\listtext\f2\'b7\tab}Ship", ["4.2 Pay", "Ship"]),
        (r'5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}g', ["5 μg"]),
        (r"is {\field{\*\fldinst{\*\formfield{\ffres1{\*\ffl due}{\*\ffl paid}}}}}", ["is paid"]),
        (r"Signed{\field{\*\fldinst FORMCHECKBOX}{\fldrslt}}", ["Signed"]),
        (r"a{\pict\bin2 }}}b", ["ab"]),
    ],
)
def test_text_reads_as_it_is_seen(body, seen):
    assert rtf(body).paragraphs == seen


def test_a_footnote_is_kept_apart_and_located():
    read = rtf(r"{\info{\title Terms}}Paid{\super\chftn{\*\footnote\chftn In cash.}} in full")
    assert read.paragraphs == ["Paid in full", "In cash."]
    assert (read.mark_at("cash").footnote, read.summary.title) == ("1", "Terms")


def test_a_file_that_is_only_a_picture_is_unread():
    assert rtf(r"{\*\shppict{\pict\pngblip 8950}}").summary.unread_pages == [1]


@pytest.mark.parametrize(
    ("content", "cause"), [("Hello", "not an RTF"), (r"{\rtf1 Pay", "cut short")]
)
def test_a_broken_file_is_refused_by_cause(content, cause):
    with pytest.raises(ProofchartError, match=cause):
        extract("letter.rtf", content)
