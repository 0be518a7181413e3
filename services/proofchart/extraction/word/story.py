"""Walks the body of a Word document, or a note or text box, into blocks of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofchart.extraction.document import unreadable
from proofchart.extraction.signs import Role, Signs
from proofchart.extraction.word.blocks import SCAN_SQUARE_INCHES, Block, Unseen, row_of
from proofchart.extraction.word.equations import equation
from proofchart.extraction.word.fields import Field
from proofchart.extraction.word.notes import NoteLabels
from proofchart.extraction.word.numbering import Number, Numbering
from proofchart.extraction.word.package import (
    Element,
    attribute,
    child,
    integer,
    is_on,
    name_of,
    value,
)
from proofchart.extraction.word.runs import Look, Run, text_of_runs
from proofchart.extraction.word.styles import Styles

_REMOVED = ("del", "moveFrom")
_UNREAD = frozenset({*_REMOVED, "pPr", "rPr", "sdtPr", "sdtEndPr", "rt", "tcPr", "trPr", "tblPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GLYPH = re.compile(r"(?![dD][89a-fA-F]|00[01])[0-9a-fA-F]{4}")
_PICTURES = ("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds", "{*}OLEObject")
_UNITS_IN_AN_INCH = 914_400
_SCANNED_PAGE_AREA = SCAN_SQUARE_INCHES * _UNITS_IN_AN_INCH**2
_LONGEST_MARK = 10
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


@dataclass
class Document:
    """What the stories of one document share."""

    styles: Styles
    numbering: Numbering
    note_labels: NoteLabels
    unseen: Unseen = field(default_factory=Unseen)
    # The label of each note that the visible text refers to, by its kind and id.
    notes: dict[tuple[str, str], str] = field(default_factory=dict)
    signs: Signs = field(default_factory=Signs)
    # The address of each hyperlink, by the root of its part and its id.
    links: dict[tuple[str, str], str] = field(default_factory=dict)


class Story:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._runs: list[Run] = []
        self._text_boxes: list[Element] = []
        # The open fields. One whose code has ended, and whose result is being read, is None.
        self._fields: list[Field | None] = []
        self._open_codes = 0

    def blocks(self, holder: Element) -> Iterator[Block]:
        for element in _within(holder, "p", "tr", "altChunk"):
            match name_of(element):
                case "p":
                    yield from self._paragraph(element)
                case "tr":
                    yield from self._finish(Number())
                    yield from self._row(element)
                case _:
                    self._document.unseen.whole_pages = True
        yield from self._finish(Number())
        if self._open_codes:
            raise unreadable("it is damaged: a field's code never ends, and hides what follows")

    def _row(self, row: Element) -> list[Block]:
        if child(row, "trPr", "del") is not None:
            return []
        cells = filter(_is_shown, _within(row, "tc"))
        return row_of([list(Story(self._document).blocks(cell)) for cell in cells])

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        properties = child(paragraph, "pPr")
        style, mark = value(properties, "pStyle"), child(properties, "rPr")
        self._read_runs(paragraph, style)
        ends_section = child(properties, "sectPr") is not None
        if ends_section:
            self._document.note_labels.end_section()
        # With its mark deleted, a paragraph runs on into the next, and has no number of its own.
        if self._open_codes or any(child(mark, name) is not None for name in _REMOVED):
            return
        styles, numbering = self._document.styles, self._document.numbering
        is_unseen = not self._runs and (ends_section or styles.look(style, mark).hidden)
        number = Number() if is_unseen else numbering.count(properties)
        if self._document.signs.wanted and any(run.text.strip() for run in self._runs):
            self._sign(*styles.role(properties))
            if number.label:
                self._sign(Role.ITEM)
        yield from self._finish(number)

    def _sign(self, role: Role, detail: str = "") -> None:
        if self._document.signs.wanted:
            self._write(self._document.signs.of(role, detail), Look())

    def _finish(self, number: Number) -> Iterator[Block]:
        text = f"{number.label} {text_of_runs(self._runs).strip()}".strip()
        boxes, self._runs, self._text_boxes = self._text_boxes, [], []
        if text:
            yield Block(text, number.clause)
        for box in boxes:
            yield from Story(self._document).blocks(box)

    def _read_runs(self, holder: Element, style: str) -> None:
        for run in _within(holder, "r", "oMath", "hyperlink"):
            if name_of(run) == "oMath":
                self._write(equation(run).strip(), Look())
            elif name_of(run) == "hyperlink":
                story = name_of(run.getroottree().getroot())
                self._sign(Role.LINK, self._document.links.get((story, _relation_id(run)), ""))
                self._read_runs(run, style)
                self._sign(Role.LINK_END)
            else:
                self._read_run(run, style)

    def _read_run(self, run: Element, style: str) -> None:
        look = self._document.styles.look(style, child(run, "rPr"))
        for element in run:
            name = name_of(element)
            if name == "t":
                self._write((element.text or "").replace("\n", " "), look)
            elif name in _CHARACTERS:
                self._write(_CHARACTERS[name], look)
            elif name == "sym":
                self._write(_symbol(element), look._replace(font=attribute(element, "font")))
            elif name == "fldChar":
                self._follow_field(element, look)
            elif name == "instrText" and self._fields and (innermost := self._fields[-1]):
                innermost.code += element.text or ""
            elif name == "ruby":
                self._read_runs(element, style)
            elif look.hidden or self._open_codes:
                continue
            elif name in ("footnoteReference", "endnoteReference"):
                if self._refer_to_note(element, run):
                    return
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                self._read_drawing(element, look)

    def _write(self, text: str, look: Look) -> None:
        if self._open_codes:
            return
        if look.hidden:
            self._document.unseen.hidden_text |= bool(text.strip())
        else:
            self._runs.append(Run(text, look))

    def _follow_field(self, sign: Element, look: Look) -> None:
        kind = attribute(sign, "fldCharType")
        if kind == "begin":
            self._fields.append(_field(child(sign, "ffData")))
            self._open_codes += 1
        elif self._fields:
            if ended := self._fields.pop():
                self._open_codes -= 1
                self._write(ended.answer(), look)
                if link := _HYPERLINK.match(ended.code):
                    self._sign(Role.LINK, link[1])
            else:
                self._sign(Role.LINK_END)
            if kind == "separate":
                self._fields.append(None)

    def _refer_to_note(self, reference: Element, run: Element) -> bool:
        """Label the note, and say whether the rest of the run is a mark of the author's own."""
        kind = name_of(reference).removesuffix("Reference")
        is_own = attribute(reference, "customMarkFollows") in ("1", "true", "on")
        if is_own:
            symbol = child(run, "sym")
            mark = Run(_symbol(symbol), Look(font=attribute(symbol, "font")))
            label = (run.findtext("{*}t") or text_of_runs([mark])).strip()[:_LONGEST_MARK] or "*"
        else:
            label = self._document.note_labels.count(kind)
        label = self._document.notes.setdefault((kind, attribute(reference, "id")), label)
        self._sign(Role.NOTE_MARK, label)
        return is_own

    def _read_drawing(self, drawing: Element, look: Look) -> None:
        boxes = list(_within(drawing, "txbxContent"))
        self._text_boxes += boxes
        if next(drawing.iter(*_PICTURES), None) is not None:
            unseen = self._document.unseen
            unseen.pictures = True
            unseen.whole_pages |= any(map(_is_page_sized, drawing.iter("{*}extent")))
        elif not boxes:
            # Word saves an emoji as a choice between a drawing and its character.
            self._write(drawing.findtext("{*}Fallback/{*}t", ""), look)


def _within(holder: Element, *names: str) -> Iterator[Element]:
    """Yield the outermost elements of these names, through any wrapper that shows them."""
    children = list(holder)
    for element in children[:1] if name_of(holder) == "AlternateContent" else children:
        name = name_of(element)
        if name in names:
            yield element
        elif name not in _UNREAD:
            yield from _within(element, *names)


def _relation_id(link: Element) -> str:
    """Its namespace differs between strict and transitional documents."""
    return next((str(given) for name, given in link.items() if str(name).endswith("}id")), "")


def _is_shown(cell: Element) -> bool:
    """Say whether a cell is neither deleted nor merged into the one on its left."""
    properties = child(cell, "tcPr")
    merge = child(properties, "hMerge")
    is_merged = merge is not None and attribute(merge) != "restart"
    return not is_merged and child(properties, "cellDel") is None


def _symbol(symbol: Element | None) -> str:
    code = attribute(symbol, "char").zfill(4)
    return chr(int(code, 16)) if _GLYPH.fullmatch(code) else ""


def _field(form: Element | None) -> Field:
    if (box := child(form, "checkBox")) is not None:
        checked = child(box, "checked")
        return Field(chosen=is_on(child(box, "default") if checked is None else checked))
    if (menu := child(form, "ddList")) is not None:
        choices = [attribute(each) for each in menu.iterchildren("{*}listEntry")]
        chosen = integer(value(menu, "result") or value(menu, "default"), 0)
        return Field(choices=choices, chosen=chosen)
    return Field()


def _is_page_sized(extent: Element) -> bool:
    return integer(extent.get("cx"), 0) * integer(extent.get("cy"), 0) >= _SCANNED_PAGE_AREA
