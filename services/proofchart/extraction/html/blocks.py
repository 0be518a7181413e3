"""Walks an HTML tree into blocks of text: paragraphs, headings, list items and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from proofchart.extraction.html.notes import Notes
from proofchart.extraction.html.visibility import Visibility
from proofchart.extraction.signs import Role, Signs
from proofchart.extraction.superscripts import subscript, superscript

_BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav
        ol p pre section summary table tr ul""",
    )
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CELLS = ("td", "th")
_STRUCK = ("del", "s", "strike")
_LINE_THROUGH = re.compile("line-through", re.IGNORECASE)
# Struck words stand between these, so that they never read as part of the sentence.
_STRIKE = "~~"
_SPACE = re.compile(r"[ \t\n\f\r]+")
_INLINE = re.compile(r"display\s*:\s*inline", re.IGNORECASE)
_BLOCK = re.compile(r"display\s*:\s*(?:block|flex|grid)", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_BREAK = re.compile(r"break-(before|after)\s*:\s*(?:always|page)", re.IGNORECASE)
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4))

Attributes = dict[str, str | None]


@dataclass
class Block:
    pieces: list[str] = field(default_factory=list)
    footnote: str = ""
    source_line: int = 0
    after_page_break: bool = False
    # How many block quotations it lies in.
    quote_depth: int = 0

    @property
    def text(self) -> str:
        return "".join(self.pieces)


@dataclass
class _Context:
    """What an open element passes on to those inside it."""

    tag: str = ""
    is_block: bool = False
    breaks_page: bool = False
    keeps_space: bool = False
    is_struck: bool = False
    footnote: str = ""
    quote_depth: int = 0
    next_item: int = 1
    numbering: str = ""
    # Opens each block inside the element.
    sign: str = ""
    is_link: bool = False


def blocks_of(
    tree: LexborHTMLParser, *, line_attribute: str = "", signs: Signs | None = None
) -> list[Block]:
    """`line_attribute` names an attribute that holds an element's line in some other source."""
    return _Walk(tree, line_attribute, signs or Signs()).run()


class _Walk:
    def __init__(self, tree: LexborHTMLParser, line_attribute: str, signs: Signs) -> None:
        self._signs = signs
        self._link_sign = ""
        self._tree = tree
        self._line_attribute = line_attribute
        self._visibility = Visibility(tree)
        self._notes = Notes(tree)
        self._blocks: list[Block] = []
        self._source_line = 0
        self._block_ended = True
        self._page_ended = False
        self._wrote_in_row = False
        self._joiner = ""

    def run(self) -> list[Block]:
        body = self._tree.body
        stack: list[tuple[Iterator[LexborNode], _Context]] = [
            (iter([body] if body else []), _Context())
        ]
        while stack:
            children, context = stack[-1]
            node = next(children, None)
            if node is None:
                self._leave(stack.pop()[1])
            elif node.is_text_node:
                self._write(node.text_content or "", context)
            elif node.is_element_node and (inner := self._enter(node, context)):
                stack.append((node.iter(include_text=True), inner))
        return self._blocks

    def _enter(self, node: LexborNode, outer: _Context) -> _Context | None:
        """Return the context for the element's children, unless they are not to be read."""
        tag, attributes = node.tag or "", node.attributes
        style = attributes.get("style") or ""
        if self._visibility.hides(node, attributes):
            return None
        if self._notes.is_link(node):
            self._sign_note_mark(node)
            return None
        if tag in ("sup", "sub") or _RAISED.search(style):
            self._write_shifted(node, outer)
            return None
        if tag == "br" and not self._block_ended:
            self._blocks[-1].pieces.append("\n")
        page_break = _BREAK.search(style)
        side = page_break[1].lower() if page_break else ""
        is_block = not _INLINE.search(style) if tag in _BLOCKS else bool(_BLOCK.search(style))
        is_block |= tag == "blockquote"
        self._page_ended |= side == "before"
        self._block_ended |= is_block
        if line := attributes.get(self._line_attribute):
            self._source_line = int(line)
        inner = _Context(
            tag=tag,
            is_block=is_block,
            breaks_page=side == "after",
            keeps_space=outer.keeps_space or tag in ("pre", "textarea") or "pre-wrap" in style,
            footnote=self._notes.label_of(node) or outer.footnote,
            quote_depth=outer.quote_depth + (tag == "blockquote"),
            sign=outer.sign,
        )
        if self._signs.wanted:
            self._sign(attributes, inner)
        if tag == "q" and self._signs.wanted:
            self._write("“", inner)
        if tag in _STRUCK or _LINE_THROUGH.search(style):
            inner.is_struck = bool(node.text(strip=True))
            self._write(_STRIKE if inner.is_struck else "", inner)
        if tag == "ol":
            inner.numbering = attributes.get("type") or "1"
            inner.next_item = _integer(attributes.get("start"), 1)
        elif tag == "li" and outer.numbering and not inner.footnote:
            self._number_item(attributes, outer)
        elif tag == "tr":
            self._joiner, self._wrote_in_row = "", False
        return inner

    def _sign(self, attributes: Attributes, context: _Context) -> None:
        if context.quote_depth:
            context.sign = self._signs.of(Role.BLOCK_QUOTE)
        elif context.tag in _HEADINGS:
            context.sign = self._signs.of(Role.HEADING, context.tag[1])
        elif context.tag == "li":
            context.sign = self._signs.of(Role.ITEM)
        if context.tag == "a" and (address := attributes.get("href")):
            context.is_link, self._link_sign = True, self._signs.of(Role.LINK, address)

    def _sign_note_mark(self, link: LexborNode) -> None:
        if self._signs.wanted and self._blocks and (label := self._notes.referred_to_by(link)):
            self._blocks[-1].pieces.append(self._signs.of(Role.NOTE_MARK, label))

    def _leave(self, context: _Context) -> None:
        if context.is_link:
            if self._blocks and not self._link_sign:
                self._blocks[-1].pieces.append(self._signs.of(Role.LINK_END))
            self._link_sign = ""
        if context.tag == "q" and self._signs.wanted:
            self._blocks[-1].pieces.append("”")
        if context.is_struck:
            self._blocks[-1].pieces.append(_STRIKE)
        self._page_ended |= context.breaks_page
        self._block_ended |= context.is_block
        if context.tag in ("tr", "li"):
            self._joiner, self._block_ended = "", True
        elif context.tag in _CELLS and self._wrote_in_row:
            self._joiner = "\t"

    def _number_item(self, attributes: Attributes, items: _Context) -> None:
        number = _integer(attributes.get("value"), items.next_item)
        items.next_item = number + 1
        self._joiner = ""
        self._write(f"{_numeral(number, items.numbering)}.", items)
        self._joiner = " "

    def _write_shifted(self, node: LexborNode, context: _Context) -> None:
        parts = (each for each in node.traverse(include_text=True) if each.is_text_node)
        text = "".join(each.text_content or "" for each in parts if self._is_shown(each, node))
        shifted = text.strip()
        before = "" if self._block_ended else "".join(self._blocks[-1].pieces[-4:])
        if node.tag == "sub":
            self._write(text.replace(shifted, subscript(before, shifted)), context)
        elif not self._notes.is_mark(before, shifted):
            self._write(text.replace(shifted, superscript(before, shifted)), context)
        else:
            self._sign_note_mark(node)
        if self._signs.wanted:
            for link in filter(self._notes.is_link, node.css("a")):
                self._sign_note_mark(link)

    def _is_shown(self, text: LexborNode, within: LexborNode) -> bool:
        node = text.parent
        while node is not None and node.mem_id != within.mem_id:
            if self._visibility.hides(node, node.attributes) or self._notes.is_link(node):
                return False
            node = node.parent
        return True

    def _write(self, text: str, context: _Context) -> None:
        if not context.keeps_space:
            text = _SPACE.sub(" ", text)
        if not text or (text.isspace() and (self._block_ended or self._joiner)):
            return
        if self._link_sign and not text.isspace():
            text, self._link_sign = self._link_sign + text, ""
        if self._joiner:
            pieces = self._blocks[-1].pieces
            while pieces[-1].isspace():
                pieces.pop()
            pieces[-1] = pieces[-1].rstrip()
            pieces += [self._joiner, text.lstrip()]
        elif self._block_ended or self._page_ended:
            if text.isspace():
                return
            self._blocks.append(
                Block(
                    [context.sign + text],
                    context.footnote,
                    self._source_line,
                    self._page_ended,
                    context.quote_depth,
                )
            )
            self._page_ended = False
        else:
            pieces = self._blocks[-1].pieces
            follows_space = pieces[-1].endswith((" ", "\n")) and not context.keeps_space
            if text := text.removeprefix(" ") if follows_space else text:
                pieces.append(text)
        self._joiner, self._block_ended, self._wrote_in_row = "", False, True


def _integer(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,9}", text) else otherwise


def _numeral(number: int, style: str) -> str:
    if style in ("a", "A") and 1 <= number <= 26:
        return chr(ord(style) + number - 1)
    if style in ("i", "I") and 1 <= number < 400:
        numeral = ""
        for letters, worth in (*_ROMAN, ("i", 1)):
            count, number = divmod(number, worth)
            numeral += letters * count
        return numeral.upper() if style == "I" else numeral
    return str(number)
