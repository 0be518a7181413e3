"""Keeps users' text from acting on a terminal."""

import math
import re

# Control characters but tab and line feed, overrides of writing direction, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _ACTIVE.sub("\ufffd", text.replace("\r\n", "\n").replace("\f", "\n"))


def one_line(text: str) -> str:
    """Also fold white space, so that a name or a quote cannot pass for a line of the report."""
    return printable(" ".join(text.split()))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, most: int) -> str:
    text = one_line(text)
    return text[:most].rsplit(" ", 1)[0] + " …" if len(text) > most else text


def rounded_down(confidence: float) -> str:
    """Rounding up could show a figure from the band above."""
    return f"{math.floor(round(confidence * 100, 6)) / 100:.2f}"
