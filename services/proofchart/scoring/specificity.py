"""How specific a quote is, judged by the kinds of checkable detail that it holds."""

import math
import re

from proofchart.text.particulars import Kind, particulars
from proofchart.text.remembering import remembered

WITHOUT_A_QUOTE = 0.5
FOCUSED_WORDS = 80

_OBLIGATION = re.compile(
    r"\b(?:shall|must|may\snot|agree[sd]?\s(?:not\s)?to|undertakes?|warrants?|covenants?"
    r"|(?:required|obliged|obligated|entitled)\sto)\b",
    re.IGNORECASE,
)
_DEFINED_TERM = re.compile(r"[\"”]\s(?:means|shall\smean)\b|\((?:the\s)?[\"“][A-Z]|\b[Tt]he\s[A-Z]")


@remembered
def specificity_of(quote: str) -> float:
    """Count each kind of detail once, and dilute a long quote, so that padding gains nothing."""
    words = len(quote.split())
    if not words:
        return WITHOUT_A_QUOTE
    first_mentions = {each.value: each for each in reversed(particulars(quote))}
    kinds = {each.kind for each in first_mentions.values() if not each.doubtful}
    detail = (
        0.2
        + 0.25 * (Kind.DATE in kinds or Kind.TIME in kinds)
        + 0.25 * (Kind.AMOUNT in kinds)
        + 0.15 * (Kind.NAME in kinds)
        + 0.15 * bool(_OBLIGATION.search(quote))
        + 0.1 * bool(_DEFINED_TERM.search(quote))
    )
    return round(min(1, detail) * min(1, math.sqrt(FOCUSED_WORDS / words)), 3)
