"""Turns a saved file into text."""

from pathlib import Path

from charset_normalizer import from_bytes

from proofchart.extraction.document import unreadable


def text_of(path: Path) -> str:
    match = from_bytes(path.read_bytes()).best()
    if match is None or "\0" in (text := str(match)):
        raise unreadable("it is not text in any known encoding; save it as UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
