import random

import pytest

from proofchart.errors import ProofchartError, Reason
from tests.extraction.files import extract, image, lines, pdf

STAMP = "Case 1:25-cv-00123-AB Document 12 Filed 03/04/25 Page {} of 3"
LEFT = [
    "The depot stores timber and paint in",
    "three halls, each of which has its own",
    "sprinkler system and its own pump, and",
    "the insurer asked twice for the file that",
]
RIGHT = [
    "shows when each of them was tested.",
    "The managers did not send it until the",
    "week after the fire had been put out,",
    "and by then the pumps had been sold.",
]


def test_a_sentence_runs_past_heads_stamps_and_footnotes():
    def page(number, *body):
        return [
            lines(STAMP.format(number), y=772, size=10),
            lines("Depot Review", y=750, size=9),
            *body,
            lines(f"- {number + 10} -", x=300, y=50),
            lines("CONFIDENTIAL", y=30, size=9),
            lines(f"QUAY-00004{number}", x=470, y=30, size=9),
        ]

    read = extract(
        "review.PDF",
        pdf(
            page(
                1,
                lines("The managers knew^1^ by then that the sprinkler", y=160),
                lines("^1^ They were told in a letter that", y=110, size=9),
            ),
            page(
                2,
                lines("system had been shut off since the end of May."),
                lines("the insurer sent in June.", y=110, size=9),
            ),
            page(3, lines("No repair was ordered.")),
        ),
    )
    assert read.paragraphs == [
        "The managers knew by then that the sprinkler\n"
        "system had been shut off since the end of May.",
        "They were told in a letter that\nthe insurer sent in June.",
        "No repair was ordered.",
    ]
    assert [(mark.page, mark.printed_page, mark.bates) for mark in read.passages[0].marks] == [
        (1, "11", "QUAY-000041"),
        (2, "12", "QUAY-000042"),
    ]
    assert [(mark.page, mark.footnote) for mark in read.passages[1].marks] == [(1, "1"), (2, "1")]


@pytest.mark.parametrize("top", [760, 720])
@pytest.mark.parametrize(
    "pages",
    [
        ["Status report\n\nPump A ran.", "Status report\n\nPump B ran."],
        [f"The seal held.\n\nPump {name} ran." for name in "ABCDE"],
        [f"Invoice {n}\n\nINV-00010{n}\n\nPaid {n * 7} dollars." for n in range(1, 6)],
        [f"This is page {n} of the review." for n in range(1, 6)],
        [f"Page {n} says the pump ran\n\nand that is all" for n in range(1, 6)],
        ["Part Count\n" + "\n".join(f"Seal {n}" for n in range(5))] * 4,
        ["\n".join(f"{n} connection opened at 10:{n:02}:00" for n in range(1, 26))],
    ],
)
def test_lines_that_only_look_like_furniture_are_kept(pages, top):
    read = extract("a.pdf", pdf(*([lines(text, y=top)] for text in pages)))
    assert read.text.split() == " ".join(pages).split()


def test_a_bates_number_at_the_head_is_a_locator():
    pages = [[lines(f"QUAY-00004{n}", x=470, y=765), lines(LEFT[n])] for n in range(3)]
    read = extract("a.pdf", pdf(*pages))
    assert read.paragraphs == ["\n".join(LEFT[:3])]
    assert read.mark_at(LEFT[1]).bates == "QUAY-000041"


def test_a_tall_foot_is_left_out_even_close_under_the_body():
    foot = lines("Depot Review\nQuay Ltd\nReference 1160\nVersion 1", y=74, size=8)
    halves = (LEFT[:2], LEFT[2:], RIGHT)
    pages = [[lines("\n".join(half), y=72 + 14.4 * len(half)), foot] for half in halves]
    assert extract("a.pdf", pdf(*pages)).text.split() == " ".join(LEFT + RIGHT).split()


def test_a_letterhead_follows_the_paragraph_that_runs_past_it():
    address = "Quay Ltd | 4 Dock Road | Harbor Town"
    first = [lines("\n".join(LEFT), y=150), lines(address, y=60, size=9)]
    read = extract("a.pdf", pdf(first, [lines("\n".join(RIGHT))]))
    assert read.paragraphs == ["\n".join(LEFT + RIGHT), address]


def test_a_table_under_columns_is_read_after_them():
    rows = [["Part", "Hall", "Hours", "Cost"], ["Seal", "North", "2", "$90"]]
    cells = [
        lines(cell, x=72 + 130 * across, y=620 - 16 * down)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
    ]
    columns = [lines("\n".join(LEFT)), lines("\n".join(RIGHT), x=320)]
    read = extract("a.pdf", pdf(columns + cells))
    assert read.paragraphs == ["\n".join(LEFT + RIGHT), *map("\t".join, rows)]


def test_an_exponent_is_not_a_footnote_mark():
    body = "It reached 10^2^ bar over 5^2^ tests of 40 m^2^ in 2019.^2^ The seal held."
    read = extract("a.pdf", pdf([lines(body), lines("^2^ See the log.", y=100, size=9)]))
    assert read.paragraphs == [
        "It reached 10² bar over 5² tests of 40 m² in 2019. The seal held.",
        "See the log.",
    ]


def test_a_line_end_hyphen_is_kept_for_the_matcher():
    read = extract("a.pdf", pdf([lines("It was “harm-\nless” to third-\nparty wells.")]))
    assert read.text == "It was “harm-\nless” to third-\nparty wells.\n"


@pytest.mark.parametrize("order", ["left first", "right first", "across"])
def test_columns_are_read_in_turn_however_they_are_drawn(order):
    left, right = (
        [lines(line, x=x, y=660 - 14 * at) for at, line in enumerate(column)]
        for x, column in ((72, LEFT), (320, RIGHT))
    )
    across = [cell for row in zip(left, right, strict=True) for cell in row]
    drawn = {"left first": left + right, "right first": right + left, "across": across}[order]
    title = "A review of the fire at the depot, and of what came before it"
    read = extract("a.pdf", pdf([*drawn, lines(title, size=16)]))
    assert read.paragraphs == [title, "\n".join(LEFT + RIGHT)]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_is_read_by_rows_however_it_is_drawn(by_column):
    rows = [(str(n), f"Pump {n * 3}", f"${n * 11}") for n in range(1, 26)]
    cells = [
        (x, 700 - 22 * at, row[x // 150]) for at, row in enumerate(rows) for x in (72, 200, 400)
    ]
    drawn = [lines(text, x=x, y=y) for x, y, text in (sorted(cells) if by_column else cells)]
    assert extract("a.pdf", pdf(drawn)).paragraphs == ["\t".join(row) for row in rows]


def test_a_cell_that_wraps_keeps_its_words_together():
    def row(y, part, finding, cost):
        return [lines(part, y=y), lines(finding, x=200, y=y), lines(cost, x=450, y=y)]

    drawn = row(700, "Seal", "It had not been\nreplaced since May", "$90")
    drawn += row(665, "Pump", "It was sold", "$70")
    assert [each.split() for each in extract("a.pdf", pdf(drawn)).paragraphs] == [
        ["Seal", "It", "had", "not", "been", "replaced", "since", "May", "$90"],
        ["Pump", "It", "was", "sold", "$70"],
    ]


def test_a_turned_page_is_read_upright_without_its_watermark():
    def turned(degrees, x, y, drawing):
        def draw(canvas):
            canvas.saveState()
            canvas.translate(x, y)
            canvas.rotate(degrees)
            drawing(canvas)
            canvas.restoreState()

        return draw

    body = turned(90, 100, 72, lines("\n".join(LEFT + RIGHT), x=0, y=0))
    watermark = turned(45, 200, 200, lines("DRAFT", x=0, y=0, size=80))
    assert extract("a.pdf", pdf([watermark, body])).paragraphs == ["\n".join(LEFT + RIGHT)]


def test_what_was_typed_into_a_form_is_read():
    def field(canvas):
        canvas.acroForm.textfield(name="buyer", value="Quay Ltd", x=150, y=690, height=22)

    assert "Quay Ltd" in extract("a.pdf", pdf([lines("The buyer is"), field])).text


def test_an_image_is_unread_even_under_a_stamp_and_no_sentence_crosses_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    read = extract(
        "a.pdf",
        pdf(
            [lines("The valve was"), image(60, 30)],
            [image(570, 750), lines(STAMP.format(2), y=772), lines("Exhibit 4", y=400)],
            [image(70, 25), lines(STAMP.format(3), y=772)],
            [],
            [lines("inspected in March.")],
        ),
    )
    assert read.summary.unread_pages == [2, 3]
    assert "Pages 2–3" in read.summary.notices[0]
    assert "install tesseract" in read.summary.notices[0]
    assert read.paragraphs == ["The valve was", "Exhibit 4", "inspected in March."]


def test_an_encrypted_file_is_refused_as_such():
    with pytest.raises(ProofchartError, match="encrypted"):
        extract("a.pdf", pdf([lines("Secret")], encrypt="password"))


def test_a_damaged_file_is_read_or_cleanly_refused(monkeypatch):
    monkeypatch.setenv("PATH", "")
    redaction = "q 1 g 90 694 30 14 re f 0 g 150 694 40 14 re f Q"
    page = [lines("\n".join(LEFT)), lines("It held.^1^", y=500), lines("^1^ Note", y=90, size=9)]
    page.append(lambda canvas: canvas.addLiteral(redaction))
    whole = pdf(page, [image(500, 700)], pageCompression=0)
    chance, outcomes = random.Random(1), set()
    for _ in range(300):
        damaged = bytearray(whole)
        for _ in range(chance.choice([1, 5, 40])):
            damaged[chance.randrange(len(damaged))] = chance.choice(b"0199-. ()/\0\xff")
        try:
            outcomes.add(extract("a.pdf", bytes(damaged)).summary.format)
        except ProofchartError as refusal:
            outcomes.add(refusal.reason)
    assert outcomes == {"pdf", Reason.UNREADABLE_FILE}
