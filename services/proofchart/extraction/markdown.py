"""Reads Markdown as it is rendered, and locates it by the lines of the file."""

import re
import secrets
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from selectolax.lexbor import LexborHTMLParser

from proofchart.extraction.decoding import text_of
from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.html.blocks import blocks_of
from proofchart.extraction.html.reader import lines_of
from proofchart.extraction.signs import Role, Signs
from proofchart.settings.limits import Limits

_DEEPEST_NESTING = 100
_INLINE_HTML = re.compile(
    r"<!--|</?(?:a|abbr|b|big|br|cite|code|del|div|em|font|i|img|ins|kbd|li|mark|ol|p|q|s|samp"
    r"|script|small|span|strike|strong|style|sub|sup|time|tt|u|ul|var|wbr)[\s/>]",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A---\n(?:(?:[a-z_-]+:|[ \t]+\S).*\n){1,100}---$", re.MULTILINE)
_PARSER = (
    MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST_NESTING})
    .enable(["table", "strikethrough"])
    .use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
)


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    text = text_of(path)
    if findings.signs.wanted:
        text = _FRONT_MATTER.sub(_as_published, text)
    tokens = _PARSER.parse(text)
    # No HTML written in the file can guess this name, and so claim another line.
    line_attribute = f"line-{secrets.token_hex(4)}"
    notes = {token.meta["label"] for token in tokens if token.type == "footnote_reference_open"}
    note_lines = _note_lines(tokens)
    for token in tokens:
        _prepare_block(token, line_attribute)
        for child in token.children or ():
            _prepare_inline(child, notes, findings.signs)
    tree = LexborHTMLParser("<body>" + _PARSER.renderer.render(tokens, _PARSER.options, {}))
    if heading := tree.css_first("h1"):
        findings.title = heading.text()
    blocks = blocks_of(tree, line_attribute=line_attribute, signs=findings.signs)
    for block in blocks:
        block.footnote = note_lines.get(block.source_line, block.footnote)
    return lines_of(blocks)


def _as_published(front_matter: re.Match[str]) -> str:
    """Of a draft's front matter, keep on their own lines the values that a site shows as text."""
    lines = []
    for line in front_matter[0].split("\n"):
        key, _, value = line.partition(":")
        value = value.strip(" \"'")
        if key == "title":
            lines.append(f"# {value}")
        elif key in ("subtitle", "description", "summary", "excerpt", "abstract"):
            lines.append(value.lstrip(">|-"))
        else:
            lines.append(line.strip() if line.startswith(" ") and len(line.split()) > 4 else "")
    return "\n".join(lines)


def _note_lines(tokens: list[Token]) -> dict[int, str]:
    return {
        line + 1: token.meta["label"][:40]
        for token in tokens
        if token.type == "footnote_reference_open" and token.map
        for line in range(*token.map)
    }


def _prepare_block(token: Token, line_attribute: str) -> None:
    if token.level >= _DEEPEST_NESTING - 1:
        raise unreadable(f"its lists or quotations are nested about {_DEEPEST_NESTING} deep")
    if token.type.startswith("footnote_reference"):
        token.tag = "div"
    if token.type == "list_item_open" and token.info not in ("", "1"):
        token.attrSet("value", token.info)
    if not token.map:
        return
    line = token.map[0] + (2 if token.type == "fence" else 1)
    if token.type == "html_block":
        token.content = f'<span {line_attribute}="{line}"></span>{token.content}'
    else:
        token.attrSet(line_attribute, line)


def _prepare_inline(token: Token, notes: set[str], signs: Signs) -> None:
    if token.type == "footnote_ref":
        label = token.meta["label"]
        token.type = "text"
        token.content = signs.of(Role.NOTE_MARK, label[:40]) if label in notes else f"[^{label}]"
    elif token.type == "html_inline" and not _INLINE_HTML.match(token.content):
        # Such as <Buyer> or List<String>, which the author meant as words.
        token.type = "text"
