"""Builds files for the extraction tests, and reads them."""

import io
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits
from proofchart.v1.extraction_pb2 import DocumentSummary
from proofchart.v1.text_pb2 import Mark, Passage

Drawing = Callable[[Canvas], None]


@dataclass
class Extracted:
    passages: list[Passage]
    summary: DocumentSummary

    @property
    def text(self):
        return "".join(passage.text for passage in self.passages)

    @property
    def paragraphs(self):
        return self.text.rstrip("\n").split("\n\n")

    def mark_at(self, words) -> Mark:
        offset = self.text.index(words)
        marks = [mark for passage in self.passages for mark in passage.marks]
        return [mark for mark in marks if mark.offset <= offset][-1]


def extract(name, content) -> Extracted:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        responses = list(read_file(name, path, Limits()))
    passages = [passage for response in responses for passage in response.passages]
    return Extracted(passages, responses[-1].summary)


def pdf(*pages: list[Drawing], **options) -> bytes:
    saved = io.BytesIO()
    canvas = Canvas(saved, **{"pagesize": (612, 792), "invariant": True, **options})
    for drawings in pages:
        for draw in drawings:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def lines(text, *, x=72, y=700, size=12, leading=None, font="Helvetica") -> Drawing:
    """Draw lines downward from a baseline. Text between carets is raised: 10^3^."""

    def draw(canvas):
        for at, line in enumerate(text.split("\n")):
            pen = canvas.beginText(x, y - at * (leading or size * 1.2))
            for index, piece in enumerate(line.split("^")):
                pen.setFont(font, size * 0.65 if index % 2 else size)
                pen.setRise(size * 0.35 if index % 2 else 0)
                pen.textOut(piece)
            canvas.drawText(pen)

    return draw


def image(width, height) -> Drawing:
    def draw(canvas):
        canvas.addLiteral(
            f"q {width} 0 0 {height} 20 20 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
        )

    return draw
