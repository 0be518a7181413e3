import io

import pypdfium2
import pytest
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName

from tests.extraction.files import extract, image, lines, pdf

BLACK, WHITE, YELLOW, NAVY = (0, 0, 0), (1, 1, 1), (1, 1, 0), (0, 0, 0.15)
# In 10-point Courier a character is 6 points wide, so the sum runs from 150 to 186.
STYLE = {"font": "Courier", "size": 10}
BEFORE, SUM, AFTER = (
    lines(words, x=x, **STYLE)
    for words, x in (("The price is", 72), ("$9,000", 150), ("a day.", 192))
)
SENTENCE = lines("The price is $9,000 a day.", **STYLE)


def painted(color, drawing, alpha=1):
    def draw(canvas):
        canvas.saveState()
        canvas.setFillColorRGB(*color, alpha=alpha)
        drawing(canvas)
        canvas.restoreState()

    return draw


def box(color, x=149, width=38, alpha=1):
    return painted(color, lambda canvas: canvas.rect(x, 696, width, 14, stroke=0, fill=1), alpha)


def in_a_form(drawing):
    def draw(canvas):
        canvas.beginForm("form")
        canvas.translate(50, 50)
        drawing(canvas)
        canvas.endForm()
        canvas.saveState()
        canvas.translate(-50, -50)
        canvas.doForm("form")
        canvas.restoreState()

    return draw


def square_annotation(canvas):
    entries = {"Subtype": PDFName("Square"), "Rect": PDFArray([148, 695, 188, 711])}
    canvas._addAnnotation(PDFDictionary({**entries, "IC": PDFArray([0, 0, 0]), "F": 4}))


def unpainted(drawing):
    def draw(canvas):
        canvas.addLiteral("q 3 Tr")
        drawing(canvas)
        canvas.addLiteral("Q")

    return draw


def words(*drawings):
    return " ".join(extract("a.pdf", pdf(list(drawings))).text.split())


@pytest.mark.parametrize(
    "drawings",
    [
        [SENTENCE, box(BLACK)],
        [box(BLACK), SENTENCE],
        [SENTENCE, in_a_form(box(BLACK))],
        [SENTENCE, square_annotation],
        [BEFORE, AFTER, box(BLACK)],
    ],
    ids=["over", "under", "in a form", "annotation", "text removed"],
)
def test_a_black_box_reads_as_redacted(drawings):
    assert words(*drawings) == "The price is [redacted] a day."


@pytest.mark.parametrize(
    "hidden",
    [
        [painted(WHITE, SUM)],
        [painted(BLACK, SUM, alpha=0)],
        [unpainted(SUM)],
        [SUM, box(WHITE)],
        [box(YELLOW), box(WHITE), painted(WHITE, SUM)],
        [lines("$9,000", y=600, size=0.4)],
        [lines("$9,000", y=900)],
    ],
    ids=["white", "clear", "unpainted", "whited out", "white on white", "tiny", "off the page"],
)
def test_text_that_does_not_show_is_left_out_with_a_notice(hidden):
    read = extract("a.pdf", pdf([BEFORE, *hidden, AFTER]))
    assert read.text.split() == ["The", "price", "is", "a", "day."]
    assert read.summary.notices == ["Text that a reader cannot see was left out of page 1."]


@pytest.mark.parametrize(
    "drawings",
    [
        [box(BLACK, x=60, width=400), painted(WHITE, SENTENCE)],
        [box(NAVY, x=60, width=400), painted(WHITE, SENTENCE)],
        [box(YELLOW), SENTENCE],
        [SENTENCE, box(YELLOW, alpha=0.4)],
    ],
)
def test_text_that_shows_on_or_under_a_color_is_kept(drawings):
    read = extract("a.pdf", pdf(drawings))
    assert (read.text, read.summary.notices) == ("The price is $9,000 a day.\n", [])


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_redaction_is_found_on_a_rotated_and_cropped_page(rotation):
    document, saved = pypdfium2.PdfDocument(pdf([SENTENCE, box(BLACK)])), io.BytesIO()
    document[0].set_rotation(rotation)
    document[0].set_cropbox(40, 300, 500, 780)
    document.save(saved)
    assert extract("a.pdf", saved.getvalue()).text == "The price is [redacted] a day.\n"


@pytest.mark.parametrize(
    "drawings", [[image(590, 770), unpainted(SENTENCE)], [SENTENCE, image(590, 770)]]
)
def test_a_scans_own_text_layer_is_labelled_as_ocr(drawings):
    read = extract("a.pdf", pdf(drawings))
    assert read.mark_at("$9,000").ocr
    assert (read.summary.ocr_pages, read.summary.unread_pages) == ([1], [])
