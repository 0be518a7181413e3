"""Gives footnotes and endnotes the labels that Word prints for them."""

from collections import Counter

from proofchart.extraction.word.numerals import numeral
from proofchart.extraction.word.package import Element, child, integer, value

USUAL_FORMS = {"footnote": "decimal", "endnote": "lowerRoman"}


class NoteLabels:
    def __init__(self, document: Element, settings: Element) -> None:
        self._sections = [
            section
            for section in document.iter("{*}sectPr")
            if next(section.iterancestors("{*}sectPrChange"), None) is None
        ]
        self._settings = settings
        self._section = 0
        self._in_document: Counter[str] = Counter()
        self._in_section: Counter[str] = Counter()

    def end_section(self) -> None:
        self._section += 1
        self._in_section.clear()

    def count(self, kind: str) -> str:
        """Count a "footnote" or an "endnote", and return its label."""
        restarts = self._setting(kind, "numRestart") == "eachSect"
        earlier = (self._in_section if restarts else self._in_document)[kind]
        self._in_document[kind] += 1
        self._in_section[kind] += 1
        count = integer(self._setting(kind, "numStart"), 1) + earlier
        return numeral(count, self._setting(kind, "numFmt") or USUAL_FORMS[kind]) or str(count)

    def _setting(self, kind: str, name: str) -> str:
        holders = [*self._sections[self._section : self._section + 1], self._settings]
        return next(filter(None, (value(child(each, f"{kind}Pr"), name) for each in holders)), "")
