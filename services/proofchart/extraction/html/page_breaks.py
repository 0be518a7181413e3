"""Finds the page numbers and running heads beside the page breaks of HTML made for print."""

import re
from collections import Counter
from itertools import takewhile

from proofchart.extraction.html.blocks import Block
from proofchart.extraction.layout.stamps import is_plainly_page_number, page_number
from proofchart.extraction.sentences import ends_sentence

_DEEPEST = 4
_LONGEST_HEAD = 200
_SAYS_PAGE = re.compile(r"\bPage\s\d+(?:\sof\s\d+)?$")


def furniture_among(blocks: list[Block]) -> set[int]:
    """Return the indexes of the blocks that are not body text."""
    edges = []
    for at, block in enumerate(blocks):
        if block.after_page_break:
            edges.append(_short_blocks(blocks, range(at, min(at + _DEEPEST, len(blocks)))))
            edges.append(_short_blocks(blocks, range(at - 1, max(at - 1 - _DEEPEST, -1), -1)))
    repeats = Counter(text for edge in edges for text in set(edge.values()))
    furniture: set[int] = set()
    for edge in edges:
        repeated: list[int] = []
        for at, text in edge.items():
            is_outermost = not repeated
            repeated.append(at)
            if _SAYS_PAGE.search(text) or is_plainly_page_number(text):
                furniture.update(repeated)
            elif (is_outermost and page_number(text) and len(text) < 4) or (
                repeats[text] > 2 and "\t" not in blocks[at].text
            ):
                furniture.add(at)
            elif repeats[text] < 2:
                break
    return furniture


def _short_blocks(blocks: list[Block], indexes: range) -> dict[int, str]:
    texts = ((at, " ".join(blocks[at].text.split())) for at in indexes)
    return dict(takewhile(lambda each: _may_be_head(each[1]), texts))


def _may_be_head(text: str) -> bool:
    return len(text) <= _LONGEST_HEAD and not ends_sentence(text) and not text[:1].islower()
