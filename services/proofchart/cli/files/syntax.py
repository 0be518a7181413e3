"""Parses JSON or YAML into a tree whose scalars are still the text that was typed.

Only the field that a scalar is for can say whether `1.10` is a number, or `No` a boolean.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from proofchart.cli.files.decoding import decode
from proofchart.errors import ProofchartError, invalid

MAX_DEPTH = 40
# Characters that aliases may repeat: this many, and ten more for each one in the file.
ALIAS_ALLOWANCE = 1_000_000

TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"
QUOTE_IT = "put the whole text in double quotes"

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FOREIGN_OPENING = re.compile(r"\s*(```|//|/\*)")
_NUMBER_SIGN = re.compile(r" #\d")


class Entries(list[tuple[str, "Node"]]):
    """A mapping's pairs in order, duplicates included, and in YAML the line of each."""

    lines: tuple[int, ...] = ()


Node = str | bool | Entries | list["Node"] | None


def parse(content: bytes) -> Node:
    """Raise ProofchartError, with any line as its field, where the content is not well formed."""
    text = decode(content)
    # JSON is nearly YAML, but reads many times faster as itself.
    with suppress(json.JSONDecodeError):
        return _parse_json(text)
    if opening := _FOREIGN_OPENING.match(text):
        raise invalid("", f"starts with {opening[1]}, which is not JSON or YAML; remove such lines")
    try:
        return _YamlReader(text).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except yaml.YAMLError:
        raise invalid("", "holds control characters, so it is not JSON or YAML") from None


def _parse_json(text: str) -> Node:
    try:
        tree: Node = json.loads(
            text, object_pairs_hook=Entries, parse_float=str, parse_int=str, parse_constant=str
        )
    except RecursionError:
        raise invalid("", TOO_DEEP) from None
    return tree


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> ProofchartError:
    if (position := text.find(":\u00a0")) >= 0:
        line = text.count("\n", 0, position) + 1
        return invalid(f"line {line}", "a no-break space follows the colon; type a plain space")
    problem = error.problem or ""
    if "mapping values" in problem:
        problem = f'a second ": " on one line; check the indentation, or {QUOTE_IT}'
    elif "cannot start any token" in problem:
        problem = f"a tab or a reserved character; indent with spaces, or {QUOTE_IT}"
    elif error.context and error.context_mark:
        problem += f", {error.context} that starts on line {error.context_mark.line + 1}"
    place = f"line {error.problem_mark.line + 1}" if error.problem_mark else ""
    return invalid(place, f"is not JSON or YAML: {problem}")


class _YamlReader:
    """Builds the tree from the parser's events, so that it can stop at once at a limit."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next = _Parser(text).get_event
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._size = 0
        self._max_size = ALIAS_ALLOWANCE + 10 * len(text)

    def document(self) -> Node:
        tree: Node = None
        for event in self._until(yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (node := self._node(event, 0)) is not None:
                if tree is not None:
                    raise _at(event, "a second document starts here; remove the --- before it")
                tree = node
        return tree

    def _until(self, end: type) -> Iterator[Any]:
        while type(event := self._next()) is not end:
            yield event

    def _node(self, event: Any, depth: int) -> Node:
        kind, size_before = type(event), self._size
        self._size += 1
        if kind is yaml.AliasEvent:
            return self._alias(event)
        if depth > MAX_DEPTH:
            raise _at(event, TOO_DEEP)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise _at(event, f"YAML tags are not read; if this is text, {QUOTE_IT}")
        node: Node
        if kind is yaml.ScalarEvent:
            node = self._scalar(event)
        elif kind is yaml.SequenceStartEvent:
            node = [self._node(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            node = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before
        return node

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value
        self._size += len(value)
        if event.style:
            return value
        if _NUMBER_SIGN.match(self._text, event.end_mark.index):
            raise _at(event, f'"#" starts a comment, which would cut the text short; {QUOTE_IT}')
        return None if value in ("", "~", "null") else value

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            raise _at(event, f"*{event.anchor} names no earlier anchor; if it is text, {QUOTE_IT}")
        node, size = self._anchors[event.anchor]
        self._size += size
        if self._size > self._max_size:
            raise _at(event, "its aliases repeat far more than the file holds")
        return node

    def _mapping(self, depth: int) -> Entries:
        entries, lines = Entries(), []
        inherited: dict[str, tuple[Node, int]] = {}
        for event in self._until(yaml.MappingEndEvent):
            key, value = self._node(event, depth), self._node(self._next(), depth)
            line = event.start_mark.line + 1
            if not isinstance(key, str):
                raise _at(event, f"a key must be a word; if this is text, {QUOTE_IT}")
            if key != "<<":
                entries.append((key, value))
                lines.append(line)
                continue
            for parent in items_of(value):
                if not isinstance(parent, Entries):
                    raise _at(event, "<< can merge only mappings")
                if len(dict(parent)) < len(parent):
                    raise _at(event, "<< merges a mapping that has a key twice")
                inherited = {name: (node, line) for name, node in parent} | inherited
        if inherited:
            own = dict(entries)
            for name, (node, line) in inherited.items():
                if name not in own:
                    entries.append((name, node))
                    lines.append(line)
        entries.lines = tuple(lines)
        return entries


def items_of(node: Node) -> list[Node]:
    """Read a lone item as a list of one."""
    if isinstance(node, list) and not isinstance(node, Entries):
        return node
    return [] if node is None else [node]


def _at(event: Any, message: str) -> ProofchartError:
    return invalid(f"line {event.start_mark.line + 1}", message)
