"""Seeded PDFs that look like what is filed and produced in a case."""

import itertools
import textwrap

from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = letter
CAPTION = "Quayside Builders v. Northmill Steel"
# A production is mostly short files, and most of its pages are in the long ones.
LENGTHS = (1, 2, 3, 1, 5, 8, 2, 14, 4, 25, 3, 60, 12, 110)


def write_production(folder, prose, files):
    """Write briefs, pleadings and transcripts of mixed length, and return their paths."""
    paths, bates = [], 1
    kinds = itertools.cycle([brief, pleading, brief, transcript, brief])
    for number, pages, kind in zip(range(files), itertools.cycle(LENGTHS), kinds):
        paths.append(folder / f"{kind.__name__}_{number}.pdf")
        write_filing(paths[-1], prose, pages, kind, bates)
        bates += pages
    return paths


def write_filing(path, prose, pages, kind, first_bates=1):
    canvas = Canvas(str(path), pagesize=letter, invariant=True)
    draw_body = kind(canvas, prose)
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica", 9)
        stamp = f"Case 2:25-cv-01234  Document 41  Filed 06/02/25  Page {page} of {pages}"
        canvas.drawCentredString(WIDTH / 2, HEIGHT - 24, stamp)
        canvas.drawString(72, HEIGHT - 48, CAPTION)
        canvas.drawCentredString(WIDTH / 2, 40, str(page))
        canvas.drawRightString(WIDTH - 36, 24, f"QUAY-{first_bates + page - 1:06}")
        next(draw_body)
        canvas.showPage()
    canvas.save()


def brief(canvas, prose):
    """Single-spaced, at about 4,000 characters a page."""
    lines = _paragraph_lines(prose, 98)
    while True:
        canvas.setFont("Times-Roman", 11)
        for row in range(48):
            opens, line = next(lines)
            canvas.drawString(96 if opens else 72, HEIGHT - 80 - 13.4 * row, line)
        yield


def pleading(canvas, prose):
    lines = _paragraph_lines(prose, 84)
    while True:
        canvas.setFont("Times-Roman", 12)
        for height in _number_lines(canvas, 28):
            opens, line = next(lines)
            canvas.drawString(126 if opens else 90, height, line)
        yield


def transcript(canvas, prose):
    turns = (f"{speaker}.  {prose.sentence()}" for speaker in itertools.cycle("QA"))
    lines = (line for turn in turns for line in textwrap.wrap(turn, 58, initial_indent="    "))
    while True:
        canvas.setFont("Courier", 12)
        for height in _number_lines(canvas, 25):
            canvas.drawString(90, height, next(lines))
        yield


def _number_lines(canvas, count):
    """Draw the margin's numbers apart from the words, and return the height of each."""
    heights = [HEIGHT - 80 - 640 / count * row for row in range(count)]
    for number, height in enumerate(heights, 1):
        canvas.drawRightString(70, height, str(number))
    return heights


def _paragraph_lines(prose, width):
    """Yield each line for ever, with whether it opens a paragraph."""
    while True:
        paragraph = " ".join(prose.sentence() for _ in range(prose.chance.randint(2, 7)))
        lines = textwrap.wrap(paragraph, width, initial_indent=" " * 6)
        yield from ((row == 0, line.strip()) for row, line in enumerate(lines))
