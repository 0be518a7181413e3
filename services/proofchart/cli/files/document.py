"""A JSON or YAML file, which can say where in it an error lies."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from proofchart.cli.files.decoding import content_of, name_of
from proofchart.cli.files.messages import folded
from proofchart.cli.files.syntax import Entries, Node, items_of, parse
from proofchart.errors import ProofchartError, invalid

Value = TypeVar("Value")

_STEP = re.compile(r'\[(\d+)\]|([^.\[\]"]+)')
_ITEM = re.compile(r"\b([a-z_]+)\[(\d+)\]")
_SINGULAR = {"branches": "branch", "supports": "supports", "contradicts": "contradicts"}


@dataclass(frozen=True)
class Document:
    name: str
    root: Node

    @classmethod
    def load(cls, path: Path, *, bare_list: str = "") -> "Document":
        """Parse a file, or standard input for "-". A file that is only a list is `bare_list`."""
        name, content = name_of(path), content_of(path)
        try:
            root = parse(content)
        except ProofchartError as error:
            raise invalid(
                f"{name}, {error.field}" if error.field else name, error.message
            ) from None
        if root is None:
            raise invalid(name, "is empty")
        if bare_list and type(root) is list:
            root = Entries([(bare_list, root)])
        return cls(name, root)

    def read(self, reader: Callable[[Node], Value]) -> Value:
        with self.locating():
            return reader(self.root)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Place in this file any error that concerns it."""
        try:
            yield
        except ProofchartError as error:
            raise self.locate(error) from None

    def locate(self, error: ProofchartError) -> ProofchartError:
        """Rewrite "charts[0].claims[1].text" as "case.yaml, chart breach, claim 2, text"."""
        steps, node, line = [self.name], self.root, 0
        for index, key in _STEP.findall(error.field):
            if key:
                typed, node, key_line = _entry(node, key)
                steps.append(typed)
                line = key_line or line
                continue
            items = items_of(node)
            node = items[int(index)] if int(index) < len(items) else None
            steps[-1] = _item_name(steps[-1], int(index), node)
            if isinstance(node, Entries) and node.lines:
                line = node.lines[0]
        place = ", ".join(steps) + (f" (line {line})" if line else "")
        message = _ITEM.sub(lambda item: _item_name(item[1], int(item[2]), None), error.message)
        return ProofchartError(error.reason, message, place)


def _entry(node: Node, name: str) -> tuple[str, Node, int]:
    """Find a key as it was typed, with its value and line. Of two, the second is at fault."""
    if isinstance(node, Entries):
        for position, (key, value) in reversed(list(enumerate(node))):
            if folded(key) == folded(name):
                return key, value, node.lines[position] if node.lines else 0
    return name, None, 0


def _item_name(plural: str, index: int, item: Node) -> str:
    plural = plural.lower()
    noun = _SINGULAR.get(plural, plural.removesuffix("s"))
    _, name, _ = _entry(item, "id")
    return f"{noun} {name if noun == 'chart' and isinstance(name, str) and name else index + 1}"
