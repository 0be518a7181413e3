"""Turns the bytes of a file that a person wrote, or of standard input, into text."""

import math
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from proofchart.cli.failures import file_problem
from proofchart.errors import invalid

STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def content_of(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    except OSError as error:
        raise file_problem(name_of(path), error) from None


def decode(content: bytes, field: str = "") -> str:
    # The library's own ranking can take valid UTF-8 for Windows-1252, which is only a last resort.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise invalid(field, "is not text; save it as UTF-8")
    return str(match)
