import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.extraction.files import extract, lines, pdf

FIRST_PAGE = [
    "BY MS. ORTEGA:",
    *["{Q}Was the dock open?", "{A}It was."] * 9,
    "{Q}Did you skip the count?",
    "     MR. HALE:  Objection to form.",
    "{A}No.",
    "{Q}What arrived?",
    "{A}By 10:30 we had received only",
    "14 pallets and the rest",
]
SECOND_PAGE = [
    "never came.",
    "A truck was sent back.",
    "     (Exhibit 4 was marked.)",
    *["{Q}Was the gate shut?", "{A}It was not."] * 11,
]
LABELS = [{"Q": "     Q.   ", "A": "     A.   "}, {"Q": "     Q    ", "A": "     A    "}]


def spoken(page, labels):
    return [line.format(**labels) for line in page]


def typed(page, labels, timed):
    return [
        f"{n:2}   {line:<50}" + (f"10:{n:02}:07" if timed else "")
        for n, line in enumerate(spoken(page, labels), 1)
    ]


def assert_is_the_deposition(read):
    words = " ".join(read.text.split())
    assert "By 10:30 we had received only 14 pallets and the rest never came. A truck" in words
    assert ":07" not in words and "Reporting" not in words
    places = [read.mark_at(each) for each in ("By 10:30", "never came", "skip the count")]
    assert [(mark.printed_page, mark.margin_line) for mark in places] == [
        ("7", 24),
        ("8", 1),
        ("7", 20),
    ]
    said = [read.mark_at(each) for each in ("skip the", "Objection", "A truck", "Exhibit 4")]
    assert [(mark.speaker, mark.question) for mark in said] == [
        ("MS. ORTEGA", True),
        ("MR. HALE", False),
        ("THE WITNESS", False),
        ("", False),
    ]
    assert len(read.paragraphs) == 47
    assert read.paragraphs[19].startswith("Q")


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("between_lines", ["\n", "\n\n"])
@pytest.mark.parametrize("between_pages", ["\n\f", "\n"])
@pytest.mark.parametrize(
    "frame",
    [
        "{number:04}\n{body}",
        "{number:>60}\n\n{body}\n\n            Quay Reporting",
        "{body}\n\n{number:>35}",
        "                    Page {number}\n{body}",
        "{body}\n          Quay Reporting\n                    Page {number}",
    ],
)
def test_a_typed_transcript_is_cited_by_page_and_line(
    labels, timed, between_lines, between_pages, frame
):
    pages = [
        frame.format(number=number, body=between_lines.join(typed(page, labels, timed)))
        for number, page in ((7, FIRST_PAGE), (8, SECOND_PAGE))
    ]
    assert_is_the_deposition(extract("deposition.txt", between_pages.join(pages)))


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("number_at", [750, 60])
@pytest.mark.parametrize("drawn", ["as one line", "apart", "by row"])
def test_a_pdf_transcript_is_cited_by_page_and_line(labels, timed, number_at, drawn):
    def page(number, said):
        style = {"font": "Courier", "size": 11, "leading": 25}
        cells = [
            [(50, str(n)), (85, line), (480, f"10:{n:02}:07" if timed else "")]
            for n, line in enumerate(spoken(said, labels), 1)
        ]
        body = [
            lines(text, x=x, y=710 - 25 * at, **style)
            for at, row in enumerate(cells)
            for x, text in row
        ]
        if drawn == "apart":
            body = body[0::3] + body[1::3] + body[2::3]
        elif drawn == "as one line":
            body = [lines("\n".join(typed(said, labels, timed)), x=50, y=710, **style)]
        return [lines(str(number), x=530, y=number_at), *body, lines("Quay Reporting", x=250, y=35)]

    assert_is_the_deposition(extract("d.pdf", pdf(page(7, FIRST_PAGE), page(8, SECOND_PAGE))))


@pytest.mark.parametrize("across_first", [False, True])
def test_a_condensed_transcript_is_read_page_by_page(across_first):
    corners = [(40, 740), (40, 380), (320, 740), (320, 380)]
    if across_first:
        corners[1:3] = corners[2:0:-1]
    blank = [""] * 25
    drawings = [lines("Quay Reporting", x=250, y=25)]
    for number, said, (x, y) in zip(
        (6, 7, 8, 9), (blank, FIRST_PAGE, SECOND_PAGE, blank), corners, strict=True
    ):
        body = "\n".join(typed(said, LABELS[0], timed=False))
        drawings.append(lines(f"Page {number}", x=x + 200, y=y + 14, size=8))
        drawings.append(lines(body, x=x, y=y, size=8, leading=13, font="Courier"))
    assert_is_the_deposition(extract("d.pdf", pdf(drawings)))


@pytest.mark.parametrize("page_break", ["\f", ""])
def test_a_short_excerpt_is_cited_too(page_break):
    read = extract(
        "d.txt",
        "0007\n23   Q.  What arrived?\n24   A.  We received only\n25   14 pallets and the rest\n"
        f"{page_break}0008\n 1   never came.\n 2   Q.  Thank you.\n",
    )
    assert read.paragraphs == [
        "Q.  What arrived?",
        "A.  We received only\n14 pallets and the rest\nnever came.",
        "Q.  Thank you.",
    ]
    assert [(mark.printed_page, mark.margin_line) for mark in read.passages[1].marks] == [
        ("7", 24),
        ("7", 25),
        ("8", 1),
    ]


def test_words_are_not_joined_across_pages_that_an_excerpt_leaves_out():
    read = extract(
        "d.txt",
        "0007\n24   Q.  Who signed?\n25   A.  I did\n"
        "\f0031\n 1   not know.\n 2   Q.  Why?\n 3   A.  I was away.\n",
    )
    assert read.paragraphs[1:3] == ["A.  I did", "not know."]
    assert read.mark_at("not know").speaker == ""


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("prefix", ["{page}:{n}", "{page:04}:{n:02}", "{first}{n}"])
@pytest.mark.parametrize("name", ["d.txt", "d.pdf"])
def test_a_transcript_may_begin_each_line_with_its_page_and_line(labels, timed, prefix, name):
    rows = [
        prefix.format(page=page, n=n, first=f"{page}:" * (n == 1)).rjust(7) + line[2:]
        for page, said in ((7, FIRST_PAGE), (8, SECOND_PAGE))
        for n, line in enumerate(typed(said, labels, timed), 1)
    ]
    sheets = ([lines("\n".join(part), font="Courier", size=10)] for part in (rows[:35], rows[35:]))
    assert_is_the_deposition(extract(name, pdf(*sheets) if name == "d.pdf" else "\n".join(rows)))


def test_the_times_of_a_log_are_not_pages_and_lines():
    log = "\n".join(f"10:{minute} the pump ran" for minute in range(10, 30))
    assert extract("a.log", log).text.split() == log.split()


def test_a_sworn_witness_is_named_and_counsels_question_is_not_testimony():
    said = [
        "          DANA WELLS,",
        "having been first duly sworn, testified:",
        "     Q.  Were you there?",
        "     A.  Yes.",
        "     MR. HALE:  And you saw that the valve",
        "was open?",
        "     THE WITNESS:  I did not.",
    ]
    read = extract("d.txt", "\n".join(f"{n:2}  {line}" for n, line in enumerate(said, 1)))
    assert [read.mark_at(words).speaker for words in ("Yes", "I did not")] == ["DANA WELLS"] * 2
    assert read.mark_at("you saw").question


def test_an_initial_at_the_start_of_a_line_does_not_turn_a_question_into_testimony():
    read = extract(
        "d.txt", " 1      Q.  You told John\n 2  A. Smith that it leaked?\n 3      A.  No."
    )
    assert [read.mark_at(words).question for words in ("it leaked", "No.")] == [True, False]


def test_an_exchange_without_line_numbers_has_speakers_until_it_ends():
    read = extract("memo.txt", "He said:\n\nQ. Was it open?\nA. It was.\n\nThat settles it.")
    marks = [read.mark_at(words) for words in ("Was it", "It was", "That settles")]
    assert [(bool(mark.speaker), mark.question) for mark in marks] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def test_pleading_paper_keeps_its_numbers_out_of_the_text():
    numbers = lines("\n".join(map(str, range(1, 29))), x=60, y=714, leading=24)
    body = "A. Background\nThe defendant is enjoined from the use or\n12 distribution of the code."
    read = extract("order.pdf", pdf([numbers, lines(body, x=104, y=666, leading=24)]))
    assert read.text.split() == body.split()
    mark = read.mark_at("12 distribution")
    assert (mark.margin_line, mark.speaker) == (5, "")


FRAGMENTS = [
    "1",
    " 2",
    "3",
    "24",
    "25",
    "0007",
    "Page 2",
    "Q.",
    "A",
    "MR. HALE:",
    "10:01:02",
    "(It",
]


@given(st.lists(st.sampled_from([*FRAGMENTS, "seal", "\n", "\n", "\n", "\f"]), max_size=80))
def test_no_arrangement_of_numbers_and_labels_loses_a_word(pieces):
    assert extract("d.txt", " ".join(pieces)).text.count("seal") == pieces.count("seal")
