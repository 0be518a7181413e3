"""Writes a count in one of Word's formats for numbers."""

_ROMAN = dict(
    zip(
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDINGS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "eight": "eighth",
    "nine": "ninth",
    "y": "ieth",
    "": "th",
}
_ALPHABETS = {"lowerLetter": "abcdefghijklmnopqrstuvwxyz", "chicago": "*†‡§"}
_ALPHABETS["upperLetter"] = _ALPHABETS["lowerLetter"].upper()
_MOST_SPELLED = 3999


def numeral(count: int, form: str) -> str:
    """A format that is not known here gives digits."""
    if form in ("none", "bullet"):
        return ""
    if form == "decimalZero":
        return f"{count:02}"
    if form.startswith("00"):
        return str(count).zfill(len(form.partition(",")[0]))
    if not 0 < count <= _MOST_SPELLED:
        return str(count)
    if alphabet := _ALPHABETS.get(form):
        rounds, at = divmod(count - 1, len(alphabet))
        return alphabet[at] * (rounds + 1)
    match form:
        case "lowerRoman":
            return _roman(count)
        case "upperRoman":
            return _roman(count).upper()
        case "ordinal":
            endings = {} if 10 < count % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
            return f"{count}{endings.get(count % 10, 'th')}"
        case "cardinalText":
            return _words(count).capitalize()
        case "ordinalText":
            words = _words(count).capitalize()
            ending = next(each for each in _ORDINAL_ENDINGS if words.lower().endswith(each))
            return (words.lower().removesuffix(ending) + _ORDINAL_ENDINGS[ending]).capitalize()
    return str(count)


def _roman(count: int) -> str:
    written = ""
    for letters, worth in _ROMAN.items():
        times, count = divmod(count, worth)
        written += letters * times
    return written


def _words(count: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if count >= size:
            rest = f" {_words(count % size)}" if count % size else ""
            return f"{_words(count // size)} {name}{rest}"
    if count < 20:
        return _UNITS.split()[count]
    return _TENS.split()[count // 10 - 2] + (f"-{_words(count % 10)}" if count % 10 else "")
