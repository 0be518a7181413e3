"""Where sentences end, as far as cutting passages and joining pages need to know."""

import re

_CLOSERS = "\"'”’)]"
_STOP = re.compile(r"""[.?!]["'”’)\]]{0,3}\s+(?=["'“‘(\[]?[^\sa-z0-9])|[。？！]\s*""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|Hon|Nos?|Inc|Corp|Co|Ltd|St|Art|Sec|Ex|Fed|Cir|Supp|App"
    r"|Stat|Reg|Vol|Dkt|Doc|Fig|[Pp]p|para|Jan|Feb|Aug|Sept|Oct|Nov|Dec"
    r"|vs|cf|MRS?|MS|DR)|(?:^|\n)\s*[\d.]+)\.\Z"
)


def ends_sentence(text: str) -> bool:
    bare = text.rstrip().rstrip(_CLOSERS)
    return bare.endswith((".", "?", "!", "。", "？", "！")) and not _abbreviated(bare, len(bare))


def runs_on(before: str, after: str) -> bool:
    """Say whether the words alone show that a sentence continues across a break."""
    if ends_sentence(before) or before.endswith(":"):
        return False
    if after.lstrip()[:1].islower() or before.endswith((",", "-")):
        return True
    last_word = before.rsplit(None, 1)[-1]
    return last_word.isalpha() and last_word.islower()


def last_sentence_start(text: str, start: int, end: int) -> int | None:
    """Return the offset of the last sentence that begins within the range."""
    for stop in reversed(list(_STOP.finditer(text, start, end))):
        if not _abbreviated(text, stop.start() + 1):
            return stop.end()
    return None


def _abbreviated(text: str, end: int) -> bool:
    return _ABBREVIATION.search(text, max(0, end - 8), end) is not None
