"""Finds a page's footnotes, and the marks and links that lead to and from them."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from proofchart.extraction.superscripts import NOTE_LABEL, is_note_mark

_LABEL = re.compile(rf"[\[(]?({NOTE_LABEL})[\])]?")
_NAMES_A_NOTE = re.compile(r"note|(?<![a-z])(?:fn|ftn|edn)(?![a-z])", re.IGNORECASE)
_BACK_LINKS = ("↩", "↩\ufe0e", "^", "↑")
_HOLDERS = ("p", "li", "div", "aside", "tr", "dd")
_DEEPEST_LABEL = 6


class Notes:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._links: set[int] = set()
        self._labels: dict[int, str] = {}
        self._uses_of_label: dict[str, int] = {}
        self._follow_links(tree)
        self._match_raised_labels(tree)

    def is_link(self, node: LexborNode) -> bool:
        """Say whether the element only leads to or from a footnote, or shows its label."""
        return node.mem_id in self._links

    def label_of(self, node: LexborNode) -> str:
        return self._labels.get(node.mem_id, "")

    def referred_to_by(self, link: LexborNode) -> str:
        """Return the label of the note that a link leads to, unless it leads back from one."""
        label = _LABEL.fullmatch(link.text(strip=True))
        return label[1] if label and _block_begun_by(link) is None else ""

    def is_mark(self, before: str, raised: str) -> bool:
        label = _LABEL.fullmatch(raised)
        return bool(label and is_note_mark(before, label[1], self._uses_of_label.get(label[1], 0)))

    def _follow_links(self, tree: LexborHTMLParser) -> None:
        links = tree.css('a[href^="#"]')
        targets = {
            node.attributes.get("id") or node.attributes.get("name"): node
            for node in (tree.css("[id], a[name]") if links else ())
        }
        for link in links:
            name, text = (link.attributes["href"] or "")[1:], link.text(strip=True)
            if text in _BACK_LINKS:
                self._links.add(link.mem_id)
            label, target = _LABEL.fullmatch(text), targets.get(name)
            if not label or target is None or link.mem_id in self._links:
                continue
            parent_tag = link.parent.tag if link.parent else ""
            if parent_tag == "sup" or link.css_first("sup") or _NAMES_A_NOTE.search(name):
                self._links.add(link.mem_id)
                holder = target if target.tag in _HOLDERS else _block_begun_by(target)
                if holder is not None and _block_begun_by(link) is None:
                    self._labels[holder.mem_id] = label[1]

    def _match_raised_labels(self, tree: LexborHTMLParser) -> None:
        """A block that begins with a raised label is a note if an earlier mark refers to it."""
        marked: Counter[str] = Counter()
        for raised in tree.css("sup"):
            if not (label := _LABEL.fullmatch(raised.text(strip=True))):
                continue
            holder = _block_begun_by(raised)
            if holder is None:
                marked[label[1]] += 1
            elif label[1] in marked:
                self._labels[holder.mem_id] = label[1]
                self._links.add(raised.mem_id)
                self._uses_of_label[label[1]] = marked[label[1]]


def _block_begun_by(node: LexborNode) -> LexborNode | None:
    for _ in range(_DEEPEST_LABEL):
        earlier = node.prev
        while earlier is not None:
            if (earlier.text() or "").strip():
                return None
            earlier = earlier.prev
        if node.parent is None or node.parent.tag in _HOLDERS:
            return node.parent
        node = node.parent
    return None
