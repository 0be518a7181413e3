"""Writes the place of a span as a pin and as a citation."""

import re
from functools import lru_cache

from proofchart.v1.text_pb2 import Mark

_EXTENSION = re.compile(
    r"\.(?:pdf|doc[xm]?|dotx|eml|msg|html?|md|markdown|rtf|te?xt|[ct]sv|xls[xm])\Z", re.I
)
_ABBREVIATED = {
    word: short
    for long, short in {
        "affidavit": "Aff.",
        "complaint": "Compl.",
        "declaration": "Decl.",
        "deposition": "Dep.",
        "transcript": "Tr.",
    }.items()
    for word in (long, short.lower().rstrip("."))
}


@lru_cache(maxsize=1024)
def short_name(source: str) -> str:
    """Turn a file's name into a citation's: "depos/foreman_deposition.pdf" is "Foreman Dep."."""
    if source.lower().endswith(".log"):
        return source.rpartition("/")[2]
    stem, is_file = _EXTENSION.subn("", source)
    if is_file:
        stem = re.sub(r"(?<=[a-z])-(?=[a-z])|_", " ", re.split(r"[/\\]", stem)[-1])
    *words, last = stem.split() or [source]
    name = " ".join([*words, _ABBREVIATED.get(last.lower(), last)])
    return name[:1].upper() + name[1:]


def cited_page(mark: Mark) -> str:
    """Return the page as it is cited: the printed number where there is one."""
    return mark.printed_page.lstrip("0") or (str(mark.page) if mark.page else "")


def pin_and_citation(source: str, first: Mark, last: Mark) -> tuple[str, str]:
    """Cite the span from the mark of its first character to that of its last."""
    name = short_name(source)
    page, last_page = cited_page(first), cited_page(last)
    note = f" n.{first.footnote}" if first.footnote else ""
    if first.row:
        pin = _rows(first, last)
        citation = f"{name}, {pin}"
    elif first.margin_line and page:
        pin = f"{page}:{first.margin_line}"
        if last.margin_line and last_page != page:
            pin += f"–{last_page}:{last.margin_line}"
        elif last.margin_line > first.margin_line:
            pin += f"–{last.margin_line}"
        citation = f"{name} {pin}"
    elif first.bates:
        pin = citation = _range("", "", first.bates, _bates_ending(first.bates, last.bates))
    elif first.clause and not note:
        pin = _range("¶ ", "¶¶ ", first.clause, last.clause)
        citation = f"{name} {pin}"
    elif page and not (first.line and last.page == 1 and not first.printed_page):
        # Most text files are all one page, and are cited by line alone.
        detail = note or (f", {_line_or_paragraph(first, last)}" if first.line else "")
        pin = _range("p. ", "pp. ", page, last_page) + detail
        citation = f"{name} at {_range('', '', page, last_page)}{detail}"
    else:
        pin = note.strip() or _line_or_paragraph(first, last)
        citation = f"{name}, {pin}" if pin else name
    return pin.replace("–", "-"), citation


def _rows(first: Mark, last: Mark) -> str:
    if first.sheet != last.sheet:
        return f"{_rows(first, first)}; {_rows(last, last)}"
    rows = _range("row ", "rows ", first.row, last.row)
    return f"{first.sheet}, {rows}" if first.sheet else rows


def _line_or_paragraph(first: Mark, last: Mark) -> str:
    if line := first.margin_line or first.line:
        return _range("line ", "lines ", line, last.margin_line or last.line)
    return _range("para. ", "paras. ", first.paragraph, last.paragraph) if first.paragraph else ""


def _range(one: str, several: str, first: str | int, last: str | int) -> str:
    return f"{several}{first}–{last}" if last and last != first else f"{one}{first}"


def _bates_ending(first: str, last: str) -> str:
    """Shorten the last number of a range to the digits that differ, and at least two."""
    if first == last or len(first) != len(last):
        return last
    shared = next(at for at, character in enumerate(first) if character != last[at])
    ending = last[min(shared, len(last) - 2) :]
    return ending if ending.isdigit() else last
