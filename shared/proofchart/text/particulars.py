"""Finds the amounts, dates, times and names in English text, and compares them by value."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from proofchart.text.remembering import remembered


class Kind(StrEnum):
    AMOUNT = auto()
    DATE = auto()
    TIME = auto()
    NAME = auto()


class Day(NamedTuple):
    """A calendar date, with 0 for each part that the text leaves out."""

    year: int
    month: int
    day: int


@dataclass(frozen=True, slots=True)
class Particular:
    """One checkable detail. Two spellings of it have one `value`; full dates sort by theirs."""

    kind: Kind
    text: str
    value: str
    start: int
    end: int
    # The days that a date may mean: two for 3/4/2025.
    readings: tuple[Day, ...] = ()
    # A lone word that opens a sentence, and so may have a capital without being a name.
    doubtful: bool = False


def _words(text: str) -> list[str]:
    return text.split()


def _spellings(table: str) -> dict[str, str]:
    """Map each spelling to the first of its group: groups end in ";", spellings in ","."""
    groups = [[each.strip() for each in group.split(",")] for group in table.split(";")]
    return {spelling: group[0] for group in groups for spelling in group}


def _either(spellings: Iterable[str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(re.escape(each).replace(r"\ ", r"\s") for each in longest_first)


_MONTHS = _words("jan feb mar apr may jun jul aug sep oct nov dec")
_ONES = _words("""zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""")
_TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
SMALL_NUMBERS = dict(zip(_ONES + _TENS, [*range(20), *range(20, 100, 10)], strict=True))
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_MONEY_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "bn": 10**9}
_CURRENCIES = _spellings("usd, $, us$, dollar; eur, €, euro; gbp, £; jpy, ¥, yen; cad, c$; aud, a$")
_UNITS = _CURRENCIES | _spellings("""%, percent, per cent; percentage point; cent; ms, millisecond;
    second, sec, s; minute, min; hour, hr, h; day, calendar day; business day, working day; week;
    month, calendar month; year, yr; kg, kilogram; g, gram; mg; lb, pound; ton; tonne, metric ton;
    km, kilometer, kilometre; meter, metre; cm; mm; mile; foot, feet, ft; inch, inches;
    kb; mb; gb; tb""")
_COMPANY_FORMS = _spellings(
    "ltd, limited; inc, incorporated; corp, corporation; co; llc; llp; plc; gmbh"
)
_NOT_NAMES = frozenset(
    _words("""a about according after against all also although an and another any are as at
    because before between both but by can could dear despite did do does during each either every
    except for from further had has have he hello her here hi his how however i if in is it its may
    more most must my neither never no nobody none nor not nothing notwithstanding now of on once
    one only or other our over per please re shall she should since so some subject such than thanks
    that the their then there therefore these they this those though thus to today tomorrow under
    unless until upon was we were what when where whereas whether which while who why will with
    within without would yes yesterday yet you your q mr mrs ms dr prof
    later earlier instead meanwhile plaintiff plaintiffs defendant defendants section exhibit
    monday tuesday wednesday thursday friday saturday sunday""")
)

_MONTH = r"""(?a:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:M)ay|june?|july?|aug(?:ust)?
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"""
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?:1[6-9]|2[01])\d\d\b"
_GAP = r"\s{1,4}"
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,24}+)(?:\.\d{1,12}+)?+"
_SMALL_WORD = rf"(?:{_either(SMALL_NUMBERS)})\b"
_SCALE_WORD = rf"(?a:{_either(_SCALES)})\b"
_UNDER_100 = rf"""(?:(?:{"|".join(_TENS)})[-\s](?:{"|".join(_ONES[1:10])})\b|{_SMALL_WORD})"""
_SPELLED = rf"{_UNDER_100}(?:{_GAP}{_SCALE_WORD}(?:{_GAP}(?:and{_GAP})?{_UNDER_100})?){{0,8}}"
_FIRST_LETTERS = {word[:3] for word in (*_MONTHS, *SMALL_NUMBERS, *_CURRENCIES)}
# Rules out most positions in a few steps, before the many forms of a figure are tried.
_MAY_START = rf"""(?=\d|(?<!\w)(?:[-−.]|{_either(_FIRST_LETTERS)}|[^\W\d_]{{1,12}}+-?\d))"""
_FIGURE = re.compile(
    rf"""{_MAY_START}(?:(?<!\w)(?:
      (?P<iso>\d{{4}}[-/](?:1[0-2]|0?[1-9])[-/](?:3[01]|[12]\d|0?[1-9]))(?!\d)T?
    | (?P<numeric>\d\d?(?:/\d\d?/(?:{_YEAR}|\d\d\b)|[-.]\d\d?[-.]{_YEAR}))
    | (?P<written>{_DAY}(?:{_GAP}(?:day{_GAP})?(?:of{_GAP})?|-){_MONTH}(?:\.?,?[-\s]{{1,4}}{_YEAR})?
        | {_MONTH}\.?{_GAP}{_DAY}(?![,.:]\d{{1,3}}\b)(?:,?\s{{0,4}}{_YEAR})?
        | {_MONTH}\.?,?{_GAP}(?:of{_GAP})?{_YEAR}
        | (?-i:January|February|March|(?<=[a-z]\s)(?:April|May|June|July|August)(?!\s[A-Z])
            |September|October|November|December)\b)
    | (?P<code>(?!usd|eur|gbp|jpy)[^\W\d_]{{1,12}}-?\d[^\W_]{{0,40}}(?:[-./][^\W_]{{1,20}}){{0,6}}
        | \d{{1,9}}(?:\.\d{{1,9}}){{2,6}})
    )
    | (?<![\d:])(?P<time>(?:2[0-3]|[01]?\d)(?::[0-5]\d){{1,2}}(?:\s?[ap]\.?m\b)?
        | \b(?:1[0-2]|[1-9])\s?[ap]\.?m\b)
    | (?<!\w)(?P<minus>(?<![^\s(])[-−](?=[$€£¥\d]))?
      (?:(?P<currency>{_either(_CURRENCIES)})\s?)?
      (?: (?P<digits>{_DIGITS}|(?<!\.)\.\d{{1,12}}+)
          (?:(?P<scale>(?:{_GAP}{_SCALE_WORD}){{1,2}})
            | (?(currency)(?P<short>(?:{_either(_MONEY_SCALES)})\b)|(?P<thousands>k\b)))?
        | (?P<spelled>{_SPELLED})(?:\s?\((?P<repeated>{_DIGITS})\))?
      )
      (?:\)?[-\s]{{0,2}}(?!\w{{0,2}}\$)(?P<unit>{_either(_UNITS)})(?:s?\b|(?<=%)|(?<=[€£¥])(?!\d)))?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DECADE = re.compile(r"(?:1[6-9]|20)\d0s")
_COUNTED_THINGS = re.compile(r"\s(?!(?:is|was|has|as|its|this|his)\b)[a-z]{2,30}s\b")
_WORD = re.compile(r"[^\W\d_]++(?:[-'’&][^\W\d_]++)*+")
_CAPITALIZED = re.compile(rf"(?![a-z\W])(?<![^\W\d_])(?<![^\W\d_][-'’&]){_WORD.pattern}")
_WITHIN_A_NAME = re.compile(r"[^\S\n]{0,2}\n?[^\S\n]{0,2}|\s&\s")
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?:\n•*“\"])[\s\"“”'‘(\[-]*\Z")
_AFTER_A_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|v)\.\s\Z")
_ORDINARY_ENDING = re.compile(r"\w{3}(?:ing|ments?|tions?|ly|ed|ness|ity)\Z")
_NEGATION = re.compile(
    r"""\b(?=[a-z])(?:not(?!\sonly\b)|no(?!\.?\s?\d|\s(?:later|earlier|more|less|fewer)\sthan)|never|cannot
    |none|nobody|nothing|nowhere|neither|nor|without|unable|[a-z]{2,6}n['’]t
    |(?:fail(?:s|ed|ure)?|refus(?:es?|ed|al)|declin(?:es?|ed))\sto|den(?:y|ies|ied))\b""",
    re.VERBOSE | re.IGNORECASE,
)


@remembered
def particulars(text: str) -> tuple[Particular, ...]:
    """Return the text's particulars in order. A code such as INV-2041 is a name."""
    figures = list(_FIGURE.finditer(text))
    found = [particular for figure in figures for particular in _read(figure)]
    starts = [0, *(figure.end() for figure in figures)]
    ends = [*(figure.start() for figure in figures), len(text)]
    for start, end in zip(starts, ends, strict=True):
        found.extend(_name(text, words) for words in _capitalized_runs(text, start, end))
    return tuple(sorted((each for each in found if each.value), key=lambda each: each.start))


def covers(evidence: Particular, claim: Particular) -> bool:
    """Say whether the evidence states all that the claim's particular does, and perhaps more."""
    if evidence.kind != claim.kind:
        return False
    if evidence.value == claim.value:
        return True
    match claim.kind:
        case Kind.DATE:
            return all(
                wanted in (0, stated)
                for days in _pairs(evidence, claim)
                for stated, wanted in zip(*days, strict=True)
            )
        case Kind.TIME:
            return evidence.value.startswith(claim.value)
        case Kind.AMOUNT:
            return evidence.value.partition(" ")[0] == claim.value
        case Kind.NAME:
            stated, wanted = set(evidence.value.split()), set(claim.value.split())
            if stated.isdisjoint(_COMPANY_FORMS):
                wanted -= _COMPANY_FORMS.keys()
            return wanted <= stated


def precedes(earlier: Particular, later: Particular) -> bool:
    """Say whether one date is surely before another. Without both years, neither is."""
    pairs = _pairs(earlier, later)
    return bool(pairs) and all(
        first.year and second.year and (first.year, first.month or 12, first.day or 31) < second
        for first, second in pairs
    )


def negations(text: str) -> list[str]:
    """Return the words that negate something, in order and in lower case."""
    return [word.lower() for word in _NEGATION.findall(text)]


def _pairs(first: Particular, second: Particular) -> list[tuple[Day, Day]]:
    return [(one, other) for one in first.readings for other in second.readings]


def _read(figure: re.Match[str]) -> list[Particular]:
    if figure["code"]:
        value = figure["code"].casefold().replace("-", "")
        return [Particular(Kind.NAME, figure[0], value, *figure.span())]
    if figure["time"]:
        return [Particular(Kind.TIME, figure[0], _clock(figure[0]), *figure.span())]
    if form := next((form for form in ("iso", "numeric", "written") if figure[form]), None):
        return [_date(figure[form], figure.start(), _days(form, figure[form]))]
    if figure[0].lower() == "one" or _DECADE.fullmatch(figure[0]):
        return []
    if re.fullmatch(_YEAR, figure[0]) and not _COUNTED_THINGS.match(figure.string, figure.end()):
        return [_date(figure[0], figure.start(), [Day(int(figure[0]), 0, 0)])]
    return [Particular(Kind.AMOUNT, figure[0], value, *figure.span()) for value in _amounts(figure)]


def _days(form: str, text: str) -> list[Day]:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if form == "iso":
        return [Day(*numbers)]
    if form == "numeric":
        first, second, year = numbers
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        either_way = sorted({Day(year, first, second), Day(year, second, first)})
        return [day for day in either_way if _exists(day)] or either_way
    month = next(number for number, name in enumerate(_MONTHS, 1) if name in text.casefold())
    year = next((number for number in numbers if number > 31), 0)
    return [Day(year, month, next((number for number in numbers if number <= 31), 0))]


def _exists(day: Day) -> bool:
    return 1 <= day.month <= 12 and 1 <= day.day <= calendar.monthrange(day.year, day.month)[1]


def _date(text: str, start: int, days: list[Day]) -> Particular:
    value = " or ".join(f"{day.year:04}-{day.month:02}-{day.day:02}" for day in days)
    return Particular(Kind.DATE, text, value, start, start + len(text), tuple(days))


def _clock(text: str) -> str:
    hour, *rest = (int(number) for number in re.findall(r"\d+", text))
    if text[-1] in "mM":
        hour = hour % 12 + (12 if "p" in text.lower() else 0)
    return ":".join(f"{part:02}" for part in (hour, *(rest or [0])))


def _amounts(figure: re.Match[str]) -> list[str]:
    """Return the amount's value, or both when its words and its digits disagree."""
    if figure["digits"]:
        number = Decimal(figure["digits"].replace(",", ""))
        for word in (figure["scale"] or "").casefold().split():
            number *= _SCALES[word]
        short = figure["short"] or figure["thousands"] or ""
        numbers = [number * _MONEY_SCALES.get(short.casefold(), 1)]
    else:
        numbers = [Decimal(_spelled(figure["spelled"]))]
        if figure["repeated"]:
            numbers.append(Decimal(figure["repeated"].replace(",", "")))
    unit = _UNITS.get(" ".join((figure["currency"] or figure["unit"] or "").casefold().split()), "")
    sign = "-" if figure["minus"] else ""
    return [f"{sign}{number.normalize():f} {unit}".strip() for number in dict.fromkeys(numbers)]


def _spelled(text: str) -> int:
    total = group = 0
    for word in re.findall(r"\w+", text.casefold()):
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += SMALL_NUMBERS.get(word, 0)
    return total + group


def _capitalized_runs(text: str, start: int, end: int) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _CAPITALIZED.finditer(text, start, end):
        if not word[0][0].isupper() or re.split("['’]", word[0])[0].lower() in _NOT_NAMES:
            continue
        if run and not _continues(run[-1], word):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _continues(previous: re.Match[str], word: re.Match[str]) -> bool:
    between = word.string[previous.end() : word.start()]
    if between == ", ":
        return word[0].lower() in _COMPANY_FORMS
    if between in (".", ". "):
        return len(previous[0]) == 1
    return not previous[0].endswith(("'s", "’s")) and bool(_WITHIN_A_NAME.fullmatch(between))


def _name(text: str, words: list[re.Match[str]]) -> Particular:
    """Return the name, with an empty value if its words name nothing."""
    start, end = words[0].start(), words[-1].end()
    end -= 2 if text.endswith(("'s", "’s"), start, end) else 0
    folded = unicodedata.normalize("NFC", text[start:end]).casefold().replace("’", "'")
    parts = [_COMPANY_FORMS.get(part, part) for part in _WORD.findall(folded)]
    before = text[max(0, start - 8) : start]
    doubtful = (
        len(words) == 1
        and bool(_OPENS_A_SENTENCE.search(before))
        and not _AFTER_A_TITLE.search(before)
    )
    ordinary = doubtful and _ORDINARY_ENDING.search(folded)
    nameless = ordinary or len(folded) < 2 or all(part in _COMPANY_FORMS for part in parts)
    value = "" if nameless else " ".join(parts)
    return Particular(Kind.NAME, text[start:end], value, start, end, doubtful=doubtful)
