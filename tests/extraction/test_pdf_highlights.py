import io

import pypdfium2
import pytest
from PIL import ImageOps

from proofchart.text.document import Document
from tests.extraction.files import extract, lines, pdf


def highlights(content, words):
    document = Document("a.pdf", extract("a.pdf", content).passages)
    start = document.text.index(words)
    return document.cite(start, start + len(words)).highlights


def edges(box):
    return box.left, box.top, box.right, box.bottom


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn_at", [0, 90, 180, 270])
def test_a_box_lies_on_its_ink_however_the_page_is_turned_and_cropped(rotation, drawn_at):
    def turn(canvas):
        canvas.translate(250, 420)
        canvas.rotate(drawn_at)

    document = pypdfium2.PdfDocument(pdf([turn, lines("The pump had been sold", x=0, y=0)]))
    page, saved = document[0], io.BytesIO()
    page.set_rotation(rotation)
    page.set_cropbox(40, 100, 560, 700)
    document.save(saved)
    shown = pypdfium2.PdfDocument(saved.getvalue())[0].render(grayscale=True).to_pil()
    ink = zip(ImageOps.invert(shown).getbbox(), shown.size * 2, strict=True)
    (highlight,) = highlights(saved.getvalue(), "The pump had been sold")
    assert edges(highlight.box) == pytest.approx([10_000 * at / of for at, of in ink], abs=60)


def test_a_span_has_a_box_for_each_line_narrowed_at_its_ends():
    style = {"font": "Courier", "size": 10, "x": 60}
    pages = [lines("aaaa bbbb cccc\ndddd eeee ffff", **style)], [lines("gggg hhhh iiii", **style)]
    found = highlights(pdf(*pages), "cccc\ndddd eeee ffff\ngggg")
    assert [each.page for each in found] == [1, 1, 2]
    points = [edge * 612 / 10_000 for each in found for edge in (each.box.left, each.box.right)]
    assert points == pytest.approx([120, 144, 60, 144, 60, 84], abs=6.5)


def test_a_line_that_is_divided_between_passages_has_one_box():
    rows = [f"ran well. Then pump {n:02} was tested and it" for n in range(50)]
    content = pdf([lines("\n".join(rows), font="Courier", size=10, x=60)])
    second = extract("a.pdf", content).passages[1].text.split("\n")[0]
    (part,), (whole,) = highlights(content, second), highlights(content, f"ran well. {second}")
    assert whole.box.left * 612 / 10_000 == pytest.approx(60, abs=1)
    assert part.box.left * 612 / 10_000 == pytest.approx(120, abs=1)
    assert part.box.right == whole.box.right
