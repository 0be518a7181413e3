"""Reads a workbook's cells as they are displayed, one row at a time.

The rows come straight from the XML, since openpyxl's streaming reader does not tell of hidden rows
or of formulas without a result, and reads a cell's 10³ as 103.
"""

import math
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.sheets.display import displayed
from proofchart.extraction.sheets.rows import row_line
from proofchart.extraction.word.package import (
    Element,
    Package,
    child,
    integer,
    is_on,
    name_of,
    opened,
    value,
)
from proofchart.extraction.word.runs import Look, Run, text_of_runs
from proofchart.settings.limits import Limits

# Excel shows 14 and 22 in the reader's own order of day and month, so no order is the file's.
_FORMATS = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((14, *range(27, 32), *range(34, 37), *range(50, 59)), "yyyy-mm-dd"),
    22: "yyyy-mm-dd h:mm",
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}
_TRUE = ("1", "true")
_ESCAPED = re.compile(r"_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")
_WIDEST_GAP = 50
_MOST_NAMED = 5
_NOTICES = {
    "hidden sheet": "Hidden sheets are read like the others",
    "hidden cells": "Hidden rows or columns are read like the others",
    "no result": "Formulas with no saved result are left blank; open and save the workbook",
    "comments": "Comments on cells are left out",
    "drawing": "Pictures, charts and text boxes are not read",
}


class _Style(NamedTuple):
    code: str = "General"
    struck: bool = False


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    with opened(path, limits, ".xlsx") as package:
        main = package.related("", "officeDocument")
        root = package.tree(main)
        if name_of(root) != "workbook":
            raise unreadable("it holds no Excel workbook; give it the extension of what it is")
        findings.title = package.title()
        workbook, relations, has_text = (
            _Workbook(package, main, root),
            package.relations(main),
            False,
        )
        for sheet in root.iterfind("{*}sheets/{*}sheet"):
            name = sheet.get("name", "")
            link = next((str(to) for key, to in sheet.items() if str(key).endswith("}id")), "")
            if link not in relations:
                raise unreadable("it is damaged: one of its sheets is missing")
            if sheet.get("state", "visible") != "visible":
                workbook.note("hidden sheet", name)
            for line in workbook.lines(name, relations[link].part):
                has_text = True
                yield line
    for kind, sheets in workbook.noted.items():
        more = f" and {len(sheets) - _MOST_NAMED} more" if len(sheets) > _MOST_NAMED else ""
        findings.notices.append(f"{_NOTICES[kind]} ({', '.join([*sheets][:_MOST_NAMED])}{more}).")
    if not has_text and {"drawing", "no result"} & workbook.noted.keys():
        findings.unread_pages.append(1)


class _Workbook:
    def __init__(self, package: Package, main: str, root: Element) -> None:
        self.noted: dict[str, dict[str, None]] = {}
        self._package = package
        strings = package.stream(package.related(main, "sharedStrings"), "si")
        self._strings = [_rich_text(each) for each in strings]
        self._styles = _styles(package.tree(package.related(main, "styles")))
        from_1904 = any(each.get("date1904") in _TRUE for each in root.iter("{*}workbookPr"))
        self._epoch: datetime = MAC_EPOCH if from_1904 else WINDOWS_EPOCH

    def note(self, kind: str, sheet: str) -> None:
        self.noted.setdefault(kind, {})[sheet] = None

    def lines(self, sheet: str, part: str) -> Iterator[Line]:
        for relation in self._package.relations(part).values():
            if relation.kind in ("comments", "drawing"):
                self.note(relation.kind, sheet)
        number = 0
        for element in self._package.stream(part, "row", "col"):
            is_hidden = element.get("hidden") in _TRUE
            if name_of(element) == "row":
                number = max(integer(element.get("r"), number + 1), 1)
                cells = self._cells(element, sheet, number)
                is_hidden &= bool(cells)
                yield from row_line(cells, number, sheet)
            if is_hidden:
                self.note("hidden cells", sheet)

    def _cells(self, row: Element, sheet: str, number: int) -> list[str]:
        cells: list[str] = []
        column = last_filled = 0
        for cell in row:
            column += 1
            if not len(cell):
                continue
            try:
                text = self._text(cell, sheet)
                if letters := cell.get("r", "").rstrip("0123456789"):
                    column = column_index_from_string(letters)
            except (ValueError, LookupError):
                raise unreadable(
                    f"it is damaged: row {number} has a cell that is invalid"
                ) from None
            if text:
                cells += [""] * min(column - last_filled - 1, _WIDEST_GAP) + [text]
                last_filled = column
        return cells

    def _text(self, cell: Element, sheet: str) -> str:
        parts = {name_of(part): part for part in cell}
        kind, saved = cell.get("t"), (parts["v"].text or "") if "v" in parts else ""
        style = self._styles.get(cell.get("s", "0"), _Style())
        if "is" in parts:
            text = _rich_text(parts["is"])
        elif not saved:
            if "f" in parts and not (kind == "str" and "v" in parts):
                self.note("no result", sheet)
            return ""
        elif kind == "s":
            text = self._strings[int(saved)]
        elif kind == "b":
            text = "TRUE" if saved in _TRUE else "FALSE"
        elif kind in ("str", "e"):
            text = _unescaped(saved)
        else:
            number = self._days(saved) if kind == "d" else float(saved)
            text = displayed(number, style.code, self._epoch) if math.isfinite(number) else "#NUM!"
        is_all_struck = style.struck and "~~" not in text
        return text_of_runs([Run(text, Look(struck=True))]) if is_all_struck else text

    def _days(self, moment: str) -> float:
        return float(to_excel(from_ISO8601(moment), self._epoch))  # type: ignore[no-untyped-call]


def _styles(root: Element) -> dict[str, _Style]:
    codes = _FORMATS | {
        integer(each.get("numFmtId"), -1): each.get("formatCode") or "General"
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    fonts = enumerate(root.iterfind("{*}fonts/{*}font"))
    struck = {str(at) for at, font in fonts if is_on(child(font, "strike"))}
    return {
        str(at): _Style(
            codes.get(integer(each.get("numFmtId"), 0), "General"), each.get("fontId") in struck
        )
        for at, each in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    }


def _rich_text(string: Element) -> str:
    runs = []
    for part in string:
        if name_of(part) == "t":
            runs.append(Run(part.text or ""))
        elif name_of(part) == "r":
            font = child(part, "rPr")
            look = Look(
                struck=is_on(child(font, "strike")),
                shift=value(font, "vertAlign"),
                font=value(font, "rFont"),
            )
            runs.append(Run(part.findtext("{*}t", ""), look))
    return _unescaped(text_of_runs(runs))


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16) or 32), text)
