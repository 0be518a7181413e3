"""Turns a saved file into text."""

import math
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from proofchart.extraction.document import unreadable

# Given every code page it knows, the library reads a short file's "£500" as "Ł500", and its
# "40°C" as Chinese, even when the file is valid UTF-8.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32"]
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256"]
_MOST_CHAOS = 0.5


def text_of(path: Path) -> str:
    return decoded(path.read_bytes())


def decoded(content: bytes) -> str:
    candidates = _ENCODINGS + _CODE_PAGES
    matches = from_bytes(content, cp_isolation=candidates, threshold=math.inf)
    match = min(matches, key=_doubt, default=None)
    if match is None or _doubt(match)[0] > _MOST_CHAOS or "\0" in (text := str(match)):
        raise unreadable("it is not text in an encoding that is read; save it as UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _doubt(match: CharsetMatch) -> tuple[float, bool]:
    """Trust a byte order mark, and UTF-8 that is not UTF-16 in disguise. Ties go to cp1252."""
    encodings, text = match.could_be_from_charset, str(match)
    is_utf_8 = bool({"ascii", "utf_8"} & set(encodings)) and text.count("\0") <= len(text) / 10
    return -1 if match.bom or is_utf_8 else match.chaos, "cp1252" not in encodings
