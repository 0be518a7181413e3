"""Runs the tesseract program on a picture of a page, and parses its answer."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from typing import NamedTuple
from xml.etree import ElementTree

from proofchart.extraction.pdf.frame import Rect
from proofchart.extraction.pdf.picture import Picture

_ROTATE = re.compile(rb"Rotate: (\d+)")
_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


class Word(NamedTuple):
    """Positions are in points."""

    text: str
    rect: Rect
    confidence: float
    # The rest is of the word's line. The baseline is taken under the word's left end.
    baseline: float
    slope: float
    size: float


class Tesseract:
    """A run that fails, or has not ended by the deadline, finds nothing."""

    def __init__(self, program: str, deadline: float) -> None:
        self._program, self._deadline = program, deadline

    def lines(self, picture: Picture, *, is_one_block: bool = False) -> list[list[Word]]:
        # Without the blacklist, the word I is often read as a bar.
        options = ["-c", "tessedit_create_hocr=1", "-c", "tessedit_char_blacklist=|"]
        try:
            answer = self._run(picture, "--psm", "6" if is_one_block else "3", *options)
            page = ElementTree.fromstring(answer)
        except ElementTree.ParseError:
            return []
        lines = (each for each in page.iter() if "x_size" in each.get("title", ""))
        return [words for line in lines if (words := _words(line, picture.scale))]

    def turns_to_upright(self, picture: Picture) -> int:
        answer = _ROTATE.search(self._run(picture, "--psm", "0"))
        return int(answer[1]) // 90 if answer else 0

    def _run(self, picture: Picture, *options: str) -> bytes:
        seconds = self._deadline - time.monotonic()
        if seconds <= 0:
            return b""
        try:
            return subprocess.run(
                [self._program, "stdin", "stdout", "--dpi", f"{picture.scale * 72:.0f}", *options],
                input=picture.as_pgm(),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
                preexec_fn=_end_with_parent if _prctl else None,
                timeout=seconds,
                check=True,
            ).stdout
        except (subprocess.SubprocessError, OSError):
            return b""


def _end_with_parent() -> None:
    """A worker may be killed at any moment, with no chance to end what it has started."""
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    """Parse an hOCR title, such as "bbox 10 20 90 40; x_wconf 96"."""
    parts = (part.split() for part in element.get("title", "").split(";"))
    return {name: [float(value) for value in values] for name, *values in parts}


def _words(line: ElementTree.Element, scale: float) -> list[Word]:
    of_line = _properties(line)
    start, _, _, foot = of_line["bbox"]
    slope, rise = of_line.get("baseline", (0, 0))
    size = max(1.0, of_line["x_size"][0] / scale)
    words = []
    for word in line:
        if text := "".join(word.itertext()).strip():
            of_word = _properties(word)
            left, top, right, bottom = of_word["bbox"]
            rect = left / scale, top / scale, right / scale, bottom / scale
            baseline = (foot + rise + slope * (left - start)) / scale
            words.append(Word(text, rect, of_word["x_wconf"][0], baseline, slope, size))
    return words
