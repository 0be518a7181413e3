"""Reads the pages that are images by OCR, several at a time, for as long as the limit allows."""

import os
import shutil
import signal
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pypdfium2

from proofchart.extraction.layout.page import Strip
from proofchart.extraction.pdf import calls
from proofchart.extraction.pdf.picture import Picture, picture_of
from proofchart.extraction.pdf.recognition import recognize
from proofchart.extraction.pdf.sheet import Sheet
from proofchart.extraction.pdf.tesseract import Tesseract
from proofchart.settings.limits import Limits

_SCALE = 300 / 72
_MOST_PIXELS = 16_000_000
# A picture is copied as it is turned and sent, and PDFium needs room to decode the page's image.
_BYTES_FOR_A_PIXEL = 10
_SHARE_OF_THE_TIME = 0.8
_MOST_SHEETS_WAITING = 100

_Reading = Future[tuple[int, list[Strip]]]


class Ocr:
    def __init__(self, limits: Limits) -> None:
        self.program = shutil.which("tesseract")
        # A worker's alarm has been running since it began on whatever encloses this file.
        until_alarm = signal.getitimer(signal.ITIMER_REAL)[0] or limits.max_extraction_seconds
        seconds = min(limits.max_extraction_seconds, until_alarm)
        self._deadline = time.monotonic() + _SHARE_OF_THE_TIME * seconds
        pixels = limits.max_extraction_memory_bytes // _BYTES_FOR_A_PIXEL
        self._most_pixels = min(_MOST_PIXELS, pixels)
        self._at_once = max(1, min(os.cpu_count() or 1, pixels // _MOST_PIXELS))

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    def read(self, pages: Iterable[tuple[pypdfium2.PdfPage, Sheet]]) -> Iterator[Sheet]:
        """Give the sheets in order. Only this thread calls PDFium, which is not thread-safe."""
        waiting: deque[tuple[Sheet, _Reading | None]] = deque()
        with ThreadPoolExecutor(self._at_once) as threads:
            for page, sheet in pages:
                reading = None
                if self.program and sheet.needs_ocr() and not self.is_out_of_time:
                    tesseract = Tesseract(self.program, self._deadline)
                    reading = threads.submit(recognize, self._picture(page, sheet), tesseract)
                waiting.append((sheet, reading))
                while waiting and (
                    waiting[0][1] is None
                    or len(waiting) > _MOST_SHEETS_WAITING
                    or sum(each is not None for _, each in waiting) > self._at_once
                ):
                    yield _finished(*waiting.popleft())
            while waiting:
                yield _finished(*waiting.popleft())

    def _picture(self, page: pypdfium2.PdfPage, sheet: Sheet) -> Picture:
        """Text that was read already, such as a stamp, is left out of the picture."""
        if not sheet.is_garbled:
            for text in sheet.artwork.texts:
                calls.set_active(text, False)
        frame = sheet.frame
        whole = (0, 0, *frame.size(frame.rotation))
        return picture_of(page, frame, frame.rotation, whole, _SCALE, self._most_pixels)


def _finished(sheet: Sheet, reading: _Reading | None) -> Sheet:
    turns, strips = reading.result() if reading else (0, [])
    if strips:
        sheet.upright = (sheet.frame.rotation + turns) % 4
        sheet.strips[sheet.upright] = strips + sheet.strips.get(sheet.upright, [])
        sheet.is_ocr, sheet.is_garbled = True, False
    return sheet
