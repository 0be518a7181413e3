import io
import os
import shutil
import subprocess
import sys
import time

import psutil
import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from proofchart.extraction.document import Findings
from proofchart.extraction.pdf import reader
from proofchart.settings.limits import Limits
from tests.extraction.files import extract, image, lines, pdf
from tests.extraction.test_pdf import LEFT, RIGHT, STAMP

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")
PROSE = "\n".join(LEFT + RIGHT)


def photograph(*drawings, degrees=0):
    shown = pypdfium2.PdfDocument(pdf(list(drawings)))[0].render(200 / 72, grayscale=True).to_pil()
    return shown.rotate(degrees, expand=degrees >= 90, fillcolor=255, resample=2)


def scan(*drawings, degrees=0):
    shown = photograph(*drawings, degrees=degrees)
    width, height = (side * 72 / 200 for side in shown.size)

    def draw(canvas):
        canvas.setPageSize((width, height))
        canvas.drawImage(ImageReader(shown), 0, 0, width, height)

    return draw


@pytest.fixture
def fake_tesseract(tmp_path, monkeypatch):
    def install(script):
        program = tmp_path / "tesseract"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


@needs_tesseract
def test_a_scan_under_stamps_is_read_and_labelled_between_pages_of_text():
    columns = scan(lines("\n".join(LEFT)), lines("\n".join(RIGHT), x=320))
    stamps = [lines(STAMP.format(2), y=772, size=10), lines("QUAY-000042", x=470, y=30)]
    read = extract("a.pdf", pdf([lines("It began.")], [columns, *stamps], [lines("It ended.")]))
    assert read.text.split() == f"It began. {PROSE} It ended.".split()
    mark = read.mark_at("shows when")
    assert (mark.ocr, mark.page, mark.bates) == (True, 2, "QUAY-000042")
    assert (mark.box.left, mark.box.bottom) == pytest.approx((5230, 1200), abs=50)
    assert not read.mark_at("It ended").ocr
    assert (read.summary.ocr_pages, read.summary.unread_pages) == ([2], [])
    assert "Page 2: read by OCR" in read.summary.notices[0]


@needs_tesseract
@pytest.mark.parametrize(("degrees", "corner"), [(90, (1030, 5500)), (180, (5500, 8800))])
def test_a_turned_scan_is_read_upright(degrees, corner):
    read = extract("a.pdf", pdf([scan(lines(PROSE), degrees=degrees)]))
    assert read.text.split() == PROSE.split()
    box = read.mark_at("The depot").box
    assert (box.left, box.top) == pytest.approx(corner, abs=250)


@needs_tesseract
def test_a_skewed_scan_of_a_transcript_has_its_lines_speakers_and_redactions():
    said = ["Q.  Was the dock open that day?", "A.  It was open until noon."] * 12
    said.append("Q.  Who told           to shut the gate?")
    style = {"font": "Courier", "y": 710, "leading": 25}
    page = scan(
        lines("\n".join(f"{n:2}" for n in range(1, 26)), x=60, **style),
        lines("\n".join(said), x=110, **style),
        lambda canvas: canvas.rect(203, 106, 65, 14, fill=1),
        degrees=0.5,
    )
    read = extract("a.pdf", pdf([page]))
    assert read.paragraphs[-1].endswith("Who told [redacted] to shut the gate?")
    marks = [read.mark_at(words) for words in ("until noon", "Who told")]
    assert [(mark.margin_line, mark.question) for mark in marks] == [(2, False), (25, True)]


@needs_tesseract
def test_a_picture_without_words_stays_unread():
    summary = extract("a.pdf", pdf([image(570, 750)])).summary
    assert (summary.unread_pages, summary.ocr_pages) == ([1], [])


@needs_tesseract
def test_a_text_layer_that_names_no_letters_is_read_by_ocr():
    names = " ".join(f"<{code:02x}> <e0{code:02x}>" for code in range(33, 127))
    cmap = f"1 begincodespacerange <00> <ff> endcodespacerange 94 beginbfchar {names} endbfchar"
    plain = pdf([lines(PROSE)], pageCompression=0)
    stream = f"99 0 obj <</Length {len(cmap)}>> stream\n{cmap}\nendstream endobj\nxref".encode()
    garbled = plain.replace(b"/Subtype /Type1", b"/Subtype /Type1 /ToUnicode 99 0 R")
    read = extract("a.pdf", garbled.replace(b"xref", stream, 1))
    assert (read.text.split(), read.summary.ocr_pages) == (PROSE.split(), [1])


@needs_tesseract
def test_a_box_drawn_over_a_searchable_scan_hides_its_words():
    shown = io.BytesIO()
    photograph(lines("The price is $9,000 a day.", font="Courier", size=10)).save(shown, "PNG")
    command = ["tesseract", "stdin", "stdout", "--dpi", "200", "pdf"]
    searchable = subprocess.run(command, input=shown.getvalue(), capture_output=True, check=True)
    document, saved = pypdfium2.PdfDocument(searchable.stdout), io.BytesIO()
    cover = pypdfium2.PdfDocument(pdf([lambda canvas: canvas.rect(149, 695, 38, 16, fill=1)]))
    page = document[0]
    page.insert_obj(cover.page_as_xobject(0, document).as_pageobject())
    page.gen_content()
    document.save(saved)
    read = extract("a.pdf", saved.getvalue())
    assert (read.text, read.summary.ocr_pages) == ("The price is [redacted] a day.\n", [1])


@pytest.mark.parametrize(
    ("script", "cause"),
    [("exit 1", "OCR failed"), ("echo '<html'", "OCR failed"), ("exec sleep 30", "out of time")],
)
def test_a_failing_or_slow_tesseract_costs_only_the_scanned_pages(
    script, cause, fake_tesseract, tmp_path
):
    fake_tesseract(script)
    path, findings = tmp_path / "a.pdf", Findings()
    path.write_bytes(pdf([image(570, 750)], [lines("It ended.")]))
    read = reader.read(path, findings, Limits(max_extraction_seconds=2))
    assert [line.text for line in read] == ["It ended."]
    assert findings.unread_pages == [1]
    assert cause in findings.notices[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_tesseract_ends_when_its_worker_is_killed(fake_tesseract):
    fake_tesseract("exec sleep 30")
    program = (
        "from tests.extraction.files import extract, image, pdf\n"
        "extract('a.pdf', pdf([image(570, 750)]))"
    )

    def running(processes):
        for each in processes:
            try:
                if each.name() == "sleep" and each.status() != psutil.STATUS_ZOMBIE:
                    yield each
            except psutil.NoSuchProcess:
                continue

    def wait_for(condition):
        deadline = time.monotonic() + 15
        while not (met := condition()) and time.monotonic() < deadline:
            time.sleep(0.01)
        return met

    with psutil.Popen([sys.executable, "-c", program]) as worker:
        children = wait_for(lambda: list(running(worker.children())))
        worker.kill()
    assert children
    assert wait_for(lambda: not any(running(children)))
