"""Reads Rich Text Format.

The vocabulary is striprtf's. Its own walk is not used, since that keeps deleted and hidden words,
drops footnotes, and reads 10³ as 103.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from striprtf.striprtf import charset_map, destinations, specialchars

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.word.blocks import SCAN_SQUARE_INCHES, Block, Unseen, lines_of, row_of
from proofchart.extraction.word.fields import Field
from proofchart.extraction.word.notes import USUAL_FORMS
from proofchart.extraction.word.numerals import numeral
from proofchart.extraction.word.runs import Look, Run, text_of_runs
from proofchart.settings.limits import Limits

_TOKEN = re.compile(
    r"(?P<brace>[{}])|\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    r"|(?P<bytes>(?:\\'[0-9a-fA-F]{2}|[^\\{}])++)|\\(?P<sign>.)",
    re.DOTALL,
)
_ESCAPED_BYTE = re.compile(r"\\'(..)")
_OPENING = re.compile(r"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_DEEPEST_NESTING = 1000
_NO_CHOICE_MADE = 25
_TWIPS_IN_AN_INCH = 1440
_CHARACTERS = {**specialchars, "_": "-", "page": "\n", "column": "\n"}
_ENDS_PARAGRAPH = ("par", "sect", "\n", "\r")
_SWITCHES = {"v": "hidden", "strike": "struck", "striked": "struck", "caps": "capitals"}
_SHIFTS = {"super": "superscript", "sub": "subscript", "up": "raised", "nosupersub": ""}
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
# These groups hold text that is shown, or hold a group that does.
_TRANSPARENT = frozenset(
    {"field", "fldrslt", "object", "result", "shp", "shpinst", "shpgrp", "shptxt", "shppict"}
    | {"nesttableprops", "do", "dptxbxtext", "ud", "formfield"}
)
_SKIPPED = (destinations | {"nonesttables", "shprslt", "sp"}) - _TRANSPARENT


@dataclass
class _Story:
    """The body, a note or a text box, as far as it has been read."""

    kind: str = "body"
    label: str = ""
    blocks: list[Block] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    cell: list[Block] = field(default_factory=list)
    cells: list[list[Block]] = field(default_factory=list)
    boxes: list["_Story"] = field(default_factory=list)
    in_table: bool = False

    def end_paragraph(self) -> None:
        text, self.runs = text_of_runs(self.runs).strip(), []
        blocks = [Block(text)] if text else []
        while self.boxes:
            blocks += self.boxes.pop(0).finish()
        (self.cell if self.in_table else self.blocks).extend(blocks)

    def end_cell(self) -> None:
        self.in_table = True
        self.end_paragraph()
        self.cells.append(self.cell)
        self.cell = []

    def end_row(self) -> None:
        self.blocks += row_of([*self.cells, self.cell])
        self.cells, self.cell, self.in_table = [], [], False

    def finish(self) -> list[Block]:
        self.end_paragraph()
        self.end_row()
        return self.blocks


@dataclass
class _Group:
    story: _Story
    # "text", "skipped", or the name of a table or property that is being read.
    purpose: str = "text"
    look: Look = field(default_factory=Look)
    font: int | None = None
    deleted: bool = False
    stand_in_bytes: int = 1


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    source = path.read_bytes().decode("latin-1")
    if not (opening := _OPENING.match(source)):
        raise unreadable("it is not an RTF file; open it and save it as .rtf or .docx")
    walk = _Walk()
    walk.run(source, opening.end())
    blocks = walk.blocks()
    findings.title = walk.title
    walk.unseen.report(findings, has_text=bool(blocks))
    return lines_of(blocks)


class _Walk:
    def __init__(self) -> None:
        self.title = ""
        self.unseen = Unseen()
        self._body = _Story()
        self._notes: list[_Story] = []
        self._group = _Group(self._body)
        self._outer: list[_Group] = []
        self._code_page = "cp1252"
        self._usual_font = 0
        self._font_names: dict[int | None, str] = {}
        self._font_code_pages: dict[int | None, str] = {}
        self._to_skip = 0
        self._half_of_pair = ""
        self._is_optional = False
        self._field = Field()
        self._picture: dict[str, int] = {}

    def run(self, source: str, at: int) -> None:
        while token := _TOKEN.match(source, at):
            at = token.end()
            if token["bytes"]:
                self._read_bytes(token["bytes"])
            elif token["brace"]:
                self._nest(token["brace"])
                if not self._outer:
                    return
            elif token["word"] == "bin":
                at += max(int(token["number"] or 0), 0)
            elif self._to_skip:
                self._to_skip -= 1
            elif token["sign"] == "*":
                self._is_optional = True
            else:
                self._obey(token["word"] or token["sign"], int(token["number"] or 1))
        raise unreadable("it is damaged or cut short: its last group never closes")

    def blocks(self) -> list[Block]:
        blocks = self._body.finish()
        for kind, form in USUAL_FORMS.items():
            count = 0
            for note in (each for each in self._notes if each.kind == kind):
                count += not note.label
                label = note.label or numeral(count, form)
                for block in note.finish():
                    blocks.append(Block(block.text.removeprefix(note.label), footnote=label))
        return blocks

    def _nest(self, brace: str) -> None:
        self._to_skip, self._is_optional = 0, False
        if brace == "}":
            closed, self._group = self._group, self._outer.pop()
            if closed.purpose == "code" != self._group.purpose:
                self._show_field(closed.look)
            elif closed.purpose == "pict" != self._group.purpose:
                self._note_picture()
        elif len(self._outer) < _DEEPEST_NESTING:
            self._outer.append(self._group)
            self._group = replace(self._group)
        else:
            raise unreadable(f"its groups are nested over {_DEEPEST_NESTING:,} deep")

    def _show_field(self, look: Look) -> None:
        if self._group.purpose == "text" and not self._group.deleted:
            self._group.story.runs.append(Run(self._field.answer(), look))

    def _note_picture(self) -> None:
        sizes, self._picture = self._picture, {}
        area = sizes.get("picwgoal", 0) * sizes.get("pichgoal", 0) / _TWIPS_IN_AN_INCH**2
        scale = sizes.get("picscalex", 100) * sizes.get("picscaley", 100) / 100**2
        self.unseen.pictures = True
        self.unseen.whole_pages |= area * scale >= SCAN_SQUARE_INCHES

    def _obey(self, word: str, number: int) -> None:
        group, is_optional, self._is_optional = self._group, self._is_optional, False
        if group.purpose == "skipped":
            return
        if "pict" in (word, group.purpose):
            group.purpose, self._picture[word] = "pict", number
        elif word == "fldinst":
            is_nested = group.purpose == "code"
            group.purpose = "skipped" if is_nested else "code"
            self._field = self._field if is_nested else Field()
        elif word in ("ffl", "ffres", "ffdefres"):
            self._fill_form(word, number)
        elif word == "upr":
            group.purpose = "upr"
        elif word == "ud" and group.purpose == "upr":
            group.purpose = next(g.purpose for g in reversed(self._outer) if g.purpose != "upr")
        elif group.purpose == "upr":
            return
        elif word in ("fonttbl", "info", "title"):
            group.purpose = word
        elif word in ("footnote", "shptxt", "dptxbxtext"):
            self._begin_story(word)
        elif word in ("listtext", "pntext"):
            group.purpose = "number"
        elif word in _SKIPPED or (is_optional and word not in _TRANSPARENT):
            self.unseen.pictures |= word == "objdata"
            self.unseen.comments |= word == "annotation"
            group.purpose = "skipped"
        elif not self._set_characters(word, number) and not self._end(word):
            self._set_look(word, number)

    def _fill_form(self, word: str, number: int) -> None:
        self._field.usual_choice = self._field.usual_choice or 0
        if word == "ffl":
            self._group.purpose = "choice"
            self._field.choices.append("")
        elif word == "ffdefres":
            self._field.usual_choice = number
        elif number != _NO_CHOICE_MADE:
            self._field.chosen = number

    def _begin_story(self, word: str) -> None:
        group = self._group
        if group.deleted or group.look.hidden:
            group.purpose = "skipped"
        elif word == "footnote":
            runs = group.story.runs
            has_own_mark = runs and runs[-1].look.shift and runs[-1].text in ("*", "**", "†", "‡")
            group.story = _Story("footnote", runs.pop().text if has_own_mark else "")
            self._notes.append(group.story)
        else:
            group.story.boxes.append(_Story("box"))
            group.story = group.story.boxes[-1]
        group.look = Look()

    def _set_characters(self, word: str, number: int) -> bool:
        group = self._group
        if word == "u":
            self._write_code_unit(chr(number % 0x10000))
            self._to_skip = group.stand_in_bytes
        elif word == "uc":
            group.stand_in_bytes = max(number, 0)
        elif word == "f":
            group.font = number
        elif word == "deff":
            self._usual_font = number
        elif word == "fcharset" and number > 2 and number in charset_map:
            self._font_code_pages[group.font] = charset_map[number]
        elif word == "ansicpg" or word in _CODE_PAGES:
            self._code_page = _CODE_PAGES.get(word) or f"cp{number or 1252}"
        else:
            return False
        return True

    def _end(self, word: str) -> bool:
        group = self._group
        if word in _ENDS_PARAGRAPH or word == "nestcell":
            if group.purpose == "text" and not group.deleted:
                group.story.end_paragraph()
        elif word == "cell":
            group.story.end_cell()
        elif word == "row":
            group.story.end_row()
        else:
            return False
        return True

    def _set_look(self, word: str, number: int) -> None:
        group = self._group
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in _SWITCHES:
            group.look = group.look._replace(**{_SWITCHES[word]: bool(number)})  # type: ignore[arg-type]
        elif word in _SHIFTS:
            group.look = group.look._replace(shift=_SHIFTS[word] if number else "")
        elif word == "plain":
            group.look, group.deleted, group.font = Look(), False, None
        elif word in ("deleted", "mvf"):
            group.deleted, self.unseen.changes = bool(number), True
        elif word in ("revised", "mvt"):
            self.unseen.changes = True
        elif word in ("intbl", "pard") and group.purpose == "text":
            group.story.in_table = word == "intbl" or bool(group.story.cells)
        elif word == "ftnalt" and group.story.kind == "footnote":
            group.story.kind = "endnote"

    def _read_bytes(self, written: str) -> None:
        if self._group.purpose in ("skipped", "pict"):
            return
        written = written.replace("\r", "").replace("\n", "")
        data = _ESCAPED_BYTE.sub(lambda byte: chr(int(byte[1], 16)), written).encode("latin-1")
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        code_page = self._font_code_pages.get(self._font, self._code_page)
        try:
            is_glyph_codes = self._font_names.get(self._font, "").startswith(("Symbol;", "Wingd"))
            text = codecs.decode(data, "latin-1" if is_glyph_codes else code_page, "replace")
        except LookupError:
            if not data.isascii():
                raise unreadable(
                    f"its code page ({code_page}) is not read; save it as .docx"
                ) from None
            text = data.decode()
        self._write(text.replace("\0", ""))

    @property
    def _font(self) -> int:
        return self._usual_font if self._group.font is None else self._group.font

    def _write_code_unit(self, unit: str) -> None:
        if "\ud800" <= unit <= "\udbff":
            self._half_of_pair = unit
        else:
            units, self._half_of_pair = self._half_of_pair + unit, ""
            self._write(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _write(self, text: str) -> None:
        group = self._group
        if group.purpose == "fonttbl":
            self._font_names[group.font] = (self._font_names.get(group.font, "") + text).lstrip()[
                :64
            ]
        elif group.purpose == "title":
            self.title += text
        elif group.purpose == "code":
            self._field.code += text
        elif group.purpose == "choice" and self._field.choices:
            self._field.choices[-1] += text
        elif group.purpose not in ("text", "number") or group.deleted or not text:
            return
        elif group.look.hidden:
            self.unseen.hidden_text = True
        elif group.purpose == "text":
            font = self._font_names.get(self._font, "").partition(";")[0]
            group.story.runs.append(Run(text, group.look._replace(font=font)))
        elif text.isspace() or re.search(r"[^\W_o]|[.()]", text):
            # Anything else before a list's item is a bullet.
            group.story.runs.append(Run(text.replace("\t", " ")))
