"""Shows a cell's number as its format displays it, with English names and separators."""

import operator
import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from proofchart.extraction.sheets.dates import date_parts, is_date

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) ?(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
# What a placeholder shows where the number has no digit for it.
_PADDING = {"0": "0", "#": "", "?": ""}
_LONGEST_FORMAT = 255
_WIDE = Context(prec=2000, rounding=ROUND_HALF_UP)


def displayed(number: float, code: str, epoch: datetime) -> str:
    # A spreadsheet shows 15 digits at most, which is why its 0.1 + 0.2 is 0.3.
    exact = Decimal(f"{number:.15g}")
    if code == "General" or len(code) > _LONGEST_FORMAT:
        return _general(exact)
    tokens, sign = _section(exact, _sections(code))
    if is_date(tokens):
        try:
            parts = date_parts(abs(number), tokens, epoch)
        except (OverflowError, ValueError):
            return _general(exact)
        if sign and not any(token.lower().startswith(("[h", "[m", "[s")) for token in tokens):
            return _general(exact)
    else:
        parts = _number_parts(abs(exact), tokens)
        is_zero = not any(digit in part for part in parts.values() for digit in "123456789")
        sign = "" if is_zero else sign
    return sign + "".join(parts.get(at, _literal(token)) for at, token in enumerate(tokens)).strip()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [each for each in sections[:3] if "@" not in each] or [["General"]]


def _section(number: Decimal, sections: list[list[str]]) -> tuple[list[str], str]:
    """Return the section for the number, and the sign to put before it."""
    sign = "-" if number < 0 else ""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](number, Decimal(condition[2])):
                return section, "" if {"-", "\\-", "(", "\\("} & set(section[:3]) else sign
        return ["General"], sign
    if number < 0 and len(sections) > 1:
        # Where only its colour shows that a number is negative, text needs the sign.
        is_marked = list(map(_literal, _shown(sections[1]))) != list(
            map(_literal, _shown(sections[0]))
        )
        return sections[1], "" if is_marked else sign
    return sections[2 if not number and len(sections) > 2 else 0], sign


def _shown(tokens: list[str]) -> list[str]:
    return [token for token in tokens if _literal(token).strip()]


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _general(number: Decimal) -> str:
    return f"{number + 0:f}" if -10 < number.adjusted() < 21 else f"{number:E}"


def _number_parts(number: Decimal, tokens: list[str]) -> dict[int, str]:
    codes = [token.lower() for token in tokens]
    number = number.scaleb(2 * codes.count("%"))
    if "general" in codes:
        return {codes.index("general"): _general(number)}
    places = [at for at, code in enumerate(codes) if code in _PADDING]
    if not places:
        return {}
    if "/" in codes and codes.index("/") - 1 in places:
        return _fraction(number, codes, places)
    power_at = next((at for at, code in enumerate(codes) if code in ("e+", "e-")), len(codes))
    point = codes.index(".") if "." in codes[:power_at] else power_at
    whole = [at for at in places if at < point]
    decimals = [at for at in places if point < at < power_at]
    commas = [at for at, code in enumerate(codes) if code == "," and at > places[0]]
    grouping = [at for at in commas if whole and at < whole[-1]]
    number = number.scaleb(-3 * (len(commas) - len(grouping)))
    parts = dict.fromkeys(commas, "")
    step = Decimal(1).scaleb(-len(decimals))
    if power_at < len(codes):
        stride = max(len(whole), 1)
        power = number.adjusted() // stride * stride if number else 0
        if number.scaleb(-power).quantize(step, context=_WIDE) >= 10**stride:
            power += stride
        number = number.scaleb(-power)
        parts[power_at] = tokens[power_at][0] + (
            "-" if power < 0 else codes[power_at][1].strip("-")
        )
        parts |= _filled(str(abs(power)), codes, [at for at in places if at > power_at])
    before, _, after = f"{number.quantize(step, context=_WIDE):f}".partition(".")
    before, after = before.lstrip("0"), after.rstrip("0")
    if grouping:
        before = before.zfill(sum(codes[at] == "0" for at in whole))
        before = ",".join(re.findall(".{1,3}", before[::-1]))[::-1]
    parts |= _filled(before, codes, whole) if whole else {point: before + "."}
    return parts | {at: after[n : n + 1] or _PADDING[codes[at]] for n, at in enumerate(decimals)}


def _filled(digits: str, codes: list[str], places: list[int]) -> dict[int, str]:
    """Deal digits to their places from the right. The first place takes all that are left."""
    parts = {}
    for at in reversed(places):
        taken, digits = (digits, "") if at == places[0] else (digits[-1:], digits[:-1])
        parts[at] = taken or _PADDING[codes[at]]
    return parts


def _fraction(number: Decimal, codes: list[str], places: list[int]) -> dict[int, str]:
    slash = first = last = codes.index("/")
    while first - 1 in places:
        first -= 1
    while last + 1 < len(codes) and codes[last + 1] in tuple("0123456789#?"):
        last += 1
    below, whole = "".join(codes[slash + 1 : last + 1]), [at for at in places if at < first]
    if below.isdigit() and int(below):
        top, bottom = round(number * int(below)), int(below)
    else:
        top, bottom = (
            Fraction(number).limit_denominator(max(10 ** len(below) - 1, 1)).as_integer_ratio()
        )
    units, top = divmod(top, bottom) if whole else (0, top)
    parts = dict.fromkeys(range(first, last + 1), "")
    parts[slash] = f"{top}/{bottom}" if top or not whole else ""
    return parts | _filled(str(units) if units or not top else "", codes, whole)
