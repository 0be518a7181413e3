"""Words that turn a statement into its opposite without any "not"."""

from proofchart.deliberation.language import cue
from proofchart.text.remembering import remembered

_PAIRS = (
    (r"late|delay\w*|overdue", r"early|on~(?:time|schedule)|in~(?:good~)?time|timely"),
    (r"before|prior~to", r"after"),
    (r"accepted|approved|granted", r"rejected|(?:refused|declined)(?!~to)"),
    (r"rose|increased|higher|more~than", r"fell|decreased|lower|less~than"),
    (r"passed|succeeded", r"failed(?!~to)"),
    (r"in~full|fully|all", r"in~part|part(?:ial)?ly|some~of|half~of"),
    (r"defective|faulty|damaged|broken", r"intact|undamaged|in~working~order"),
    (r"open(?:ed)?", r"closed|shut"),
    (r"written|in~writing", r"oral(?:ly)?|verbal(?:ly)?"),
    (r"retained|kept", r"returned|destroyed"),
    (r"paid", r"unpaid"),
    (r"signed", r"unsigned"),
    (r"locked", r"unlocked"),
    (r"authori[sz]ed", r"unauthori[sz]ed"),
    (r"enabled", r"disabled"),
    (r"present", r"absent"),
    (r"valid", r"invalid|void"),
    (r"safe", r"unsafe|dangerous"),
)
# The two sides of a pair are neighboring groups, so that one search finds them all.
_SIDES = cue("|".join(f"({side})" for pair in _PAIRS for side in pair))


def opposed_words(claim: str, quote: str) -> tuple[str, str] | None:
    """Return a word of the claim and its opposite in the quote, if each keeps to its own side."""
    claimed = _sides(claim)
    quoted = _sides(quote) if claimed else {}
    for side, word in claimed.items():
        other = side + 1 if side % 2 else side - 1
        if other in quoted and other not in claimed and side not in quoted:
            return word, quoted[other]
    return None


@remembered
def _sides(text: str) -> dict[int, str]:
    return {word.lastindex or 0: word[0] for word in _SIDES.finditer(text)}
