"""The forms that page numbers, Bates numbers and stamps take."""

import re

_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"""(?P<dressing>(?:Page|PAGE|page|Pg\.?|p\.)\ ?|[-–—]\ ?)?
        0*(?P<number>\d{{1,5}}|{_ROMAN}|[A-Z]-\d{{1,3}})
        (?P<tail>\ ?[-–—]|\ ?(?:of|OF|/)\ ?\d{{1,5}}|\ ?\|\ ?P\ ?a\ ?g\ ?e)?""",
    re.VERBOSE,
)
_BATES = re.compile(r"(?:[A-Z][A-Za-z0-9&.]{0,15}[-_]){0,3}[A-Z]{2,16}[-_ ]?(?:0\d{3,9}|\d{6,10})$")
_LEGEND = re.compile(
    r"(?:(?:highly|confidential|privileged|attorneys?['’]?s?|eyes|only|subject|to|protective|order"
    r"|outside|counsel['’]?s?|treatment|requested|foia|and)\b[\W]*)+",
    re.IGNORECASE,
)
_STAMP = re.compile(
    r"(?:USCA\d{0,2} |Appellate )?(?:Case|Appeal)\b.{3,70}\b(?:Doc(?:ument)?|DktEntry|ECF No|ID)\b"
    r"(?=.*\d\d?/\d\d?/\d\d).*\bPage(?:ID)?\b.{0,60}\d\)?"
    r"|FILED: [A-Z ]+ CLERK \d\d/.*|NYSCEF DOC\. NO\. \d+.*|RECEIVED NYSCEF: [\d/]+"
    r"|(?i:DocuSign Envelope ID): [-0-9A-Fa-f]+"
)
_LONGEST_STAMP = 200


def page_number(text: str) -> str:
    """Return the number of a line such as "7", "0007", "- 7 -" or "Page 7 of 38"."""
    match = _PAGE_NUMBER.fullmatch(" ".join(text.split()))
    return match["number"] if match else ""


def is_plainly_page_number(text: str) -> bool:
    """Say whether the line's own form shows it, as a bare number, -7 or 7/8 does not."""
    match = _PAGE_NUMBER.fullmatch(" ".join(text.split()))
    if not match:
        return False
    dressing, tail = match["dressing"] or "", match["tail"] or ""
    return bool(dressing[:1].isalpha() or (dressing and tail) or "|" in tail)


def bates_number(text: str) -> str:
    """Return the Bates number of a line that holds nothing else but a confidentiality legend."""
    match = _BATES.search(text) if len(text) <= _LONGEST_STAMP else None
    if not match:
        return ""
    rest = text[: match.start()].strip()
    return match[0] if not rest or is_legend(rest) else ""


def is_legend(text: str) -> bool:
    return bool(_LEGEND.fullmatch(text.strip()))


def is_court_stamp(text: str) -> bool:
    return len(text) <= _LONGEST_STAMP and bool(_STAMP.fullmatch(" ".join(text.split())))
