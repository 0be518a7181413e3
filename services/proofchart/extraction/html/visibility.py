"""Which elements of a page a browser would not show."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_NEVER_SHOWN = frozenset(
    {"head", "title", "script", "style", "template", "noscript", "noframes", "noembed", "iframe"}
    | {"datalist", "select", "rp", "audio", "video", "canvas", "desc", "metadata", "ix:header"}
)
_HIDES = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|opacity\s*:\s*0(?:\.0+)?\s*(?:[;!]|$)|(?:left|text-indent)\s*:\s*-\d{4,}px)",
    re.IGNORECASE,
)
_SHOWS = re.compile(r"(?<![\w-])(?:display\s*:\s*[a-z]|visibility\s*:\s*visible)", re.IGNORECASE)
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?:\.0+)?[a-z%]*\s*(?:[;!]|$)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)


class Visibility:
    """Follows inline styles and the page's own style sheets, in which the last rule wins."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._hidden_by_rule: set[int] = set()
        for sheet in tree.css("style:not([media=print])"):
            for selector, declarations in _rules(sheet.text()):
                if _HIDES.search(declarations):
                    self._hidden_by_rule |= _selected(tree, selector)
                elif self._hidden_by_rule and _SHOWS.search(declarations):
                    self._hidden_by_rule -= _selected(tree, selector)

    def hides(self, node: LexborNode, attributes: dict[str, str | None]) -> bool:
        style = attributes.get("style") or ""
        if node.tag in _NEVER_SHOWN or "hidden" in attributes or _HIDES.search(style):
            return True
        if node.tag == "dialog" and "open" not in attributes:
            return True
        # Layouts zero a container's font size and set it again inside, so only a leaf is hidden.
        if _NO_SIZE.search(style) and next(node.iter(), None) is None:
            return True
        is_whole_page = node.tag in ("html", "body")
        return node.mem_id in self._hidden_by_rule and not (is_whole_page or _SHOWS.search(style))


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Yield the selector and declarations of each rule that is outside any @media block."""
    depth, selector, previous = 0, "", ""
    for token in re.split(r"([{}])", _COMMENT.sub("", sheet)):
        if token == "{":
            if not depth:
                selector = previous.rpartition(";")[2].strip()
            depth += 1
        elif token == "}" and depth:
            depth -= 1
            if not depth and not selector.startswith("@"):
                yield selector, previous
        previous = token


def _selected(tree: LexborHTMLParser, selector: str) -> set[int]:
    try:
        return {node.mem_id for node in tree.css(selector)}
    except SelectolaxError:
        return set()
