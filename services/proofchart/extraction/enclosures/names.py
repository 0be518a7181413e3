"""Turns the names that archives and mail give their files into valid, distinct source names."""

import re
import unicodedata

from proofchart.extraction.document import unreadable

LONGEST_NAME = 500
_ROOM_FOR_CONTENTS = 100
_SHORTEST_ROOM = 24
# Control characters, those that reorder text on a screen, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_DRIVE = re.compile(r"\A[A-Za-z]:(?=[\\/])")
_EXTENSION = re.compile(r"(?:\.log\.[\d-]{1,10}|\.\w{1,10})?\Z", re.IGNORECASE)
_SYSTEM_FILE = re.compile(
    r"(?:^|/)(?:__MACOSX/|\._[^/]*$|~\$[^/]*$|\.~lock\.[^/]*$"
    r"|(?:\.DS_Store|Thumbs\.db|ehthumbs\.db|desktop\.ini|\.localized)$)",
    re.IGNORECASE,
)


def relative_name(untrusted: str) -> str:
    printable = _UNPRINTABLE.sub("_", unicodedata.normalize("NFC", _DRIVE.sub("", untrusted)))
    parts = (part.strip() for part in re.split(r"[\\/]", printable))
    name = "/".join(part for part in parts if part not in ("", ".", ".."))
    return _fitted(name or "unnamed", "", LONGEST_NAME)


def is_system_file(name: str) -> bool:
    return bool(_SYSTEM_FILE.search(name))


class Names:
    """The names given in one upload. No two differ only in letter case or spacing."""

    def __init__(self) -> None:
        self._copies: dict[str, int] = {}

    def give(self, container: str, name: str, *, encloses: bool) -> str:
        """Put a relative name under its container: "a.zip/memo.txt", "a.zip/memo (2).txt"."""
        room = LONGEST_NAME - len(container) - 1
        if room < min(len(name) + len(" (10000)"), _SHORTEST_ROOM):
            raise unreadable("its name leaves no room for those of its files; shorten it")
        if encloses:
            room = max(room - _ROOM_FOR_CONTENTS, min(room, _SHORTEST_ROOM))
        given = f"{container}/{_fitted(name, '', room)}"
        wanted = _key(given)
        while _key(given) in self._copies:
            self._copies[wanted] += 1
            given = f"{container}/{_fitted(name, f' ({self._copies[wanted]})', room)}"
        self._copies[_key(given)] = 1
        return given


def _fitted(name: str, copy: str, room: int) -> str:
    """Shorten a name in its middle, and keep its extension, which says how it is read."""
    stem = _EXTENSION.sub("", name, count=1)
    ending = copy + name[len(stem) :]
    kept = max(0, room - len(ending) - 1)
    if len(stem) + len(ending) > room:
        stem = f"{stem[: kept // 2]}…{stem[len(stem) - (kept + 1) // 2 :]}"
    return stem + ending


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
