"""Shows a spreadsheet's count of days as the date or time that its format asks for."""

import re
from datetime import datetime, timedelta

from openpyxl.utils.datetime import from_excel

_UNIT = re.compile(r"y+|m+|d+|h+|s+|e+|\[(?:h+|m+|s+)\]")
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_SECONDS_IN_A_DAY = 86_400


def is_date(tokens: list[str]) -> bool:
    return any(_UNIT.fullmatch(token.lower()) and token.lower() != "e" for token in tokens)


def date_parts(days: float, tokens: list[str], epoch: datetime) -> dict[int, str]:
    """Return the text for each token that stands for a part of the date, by its position."""
    codes = [token.lower() for token in tokens]
    decimals = [at for at, code in enumerate(codes) if code == "0"][:3]
    seconds, fraction = divmod(
        round(days * _SECONDS_IN_A_DAY * 10 ** len(decimals)), 10 ** len(decimals)
    )
    whole_days, in_day = divmod(seconds, _SECONDS_IN_A_DAY)
    day = from_excel(whole_days, epoch)
    moment = (day if isinstance(day, datetime) else epoch) + timedelta(seconds=in_day)
    parts = dict(zip(decimals, str(fraction).zfill(len(decimals)), strict=False))
    halves = [at for at, code in enumerate(codes) if code in ("am/pm", "a/p")]
    for at in halves:
        parts[at] = tokens[at].split("/")[moment.hour >= 12]
    units = [at for at, code in enumerate(codes) if _UNIT.fullmatch(code)]
    letters = ["", *(codes[at].strip("[]")[0] for at in units), ""]
    for before, at, after in zip(letters, units, letters[2:], strict=False):
        code = codes[at]
        if code[0] == "[":
            parts[at] = str(seconds // _SECONDS_IN[code[1]]).zfill(len(code) - 2)
        elif code in ("m", "mm") and (before == "h" or after == "s"):
            parts[at] = str(moment.minute).zfill(len(code))
        else:
            parts[at] = _part(moment, code, twelve_hours=bool(halves))
    return parts


def _part(moment: datetime, code: str, twelve_hours: bool) -> str:
    match code[0], len(code):
        case "y", 1 | 2:
            return f"{moment:%y}"
        case "y" | "e", _:
            return str(moment.year)
        case "m", 5:
            return f"{moment:%b}"[0]
        case "m", size if size > 2:
            return f"{moment:%b}" if size == 3 else f"{moment:%B}"
        case "d", size if size > 2:
            return f"{moment:%a}" if size == 3 else f"{moment:%A}"
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    return str(numbers[code[0]]).zfill(min(len(code), 2))
