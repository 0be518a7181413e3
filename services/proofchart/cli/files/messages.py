"""Reads a parsed file into any protobuf message, guided by the message's descriptor.

Errors carry a path such as "items[3].specificity", as a server's do.
"""

import difflib
import math
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from proofchart.cli.enums import short_names
from proofchart.cli.files.syntax import QUOTE_IT, Entries, Node, items_of
from proofchart.errors import ProofchartError, invalid

Read = Callable[[Node], Any]
AnyMessage = TypeVar("AnyMessage", bound=Message)

BOOLEANS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
# Messages that may be written as the bare text of one field.
SHORTHANDS = {"proofchart.v1.Backing": "investigator"}
_SURROGATE = re.compile("[\ud800-\udfff]")


def folded(name: str) -> str:
    """Make "sourceDoc", "source_doc" and "Source Doc" one name."""
    return re.sub(r"[\s_-]", "", name).casefold()


def message_of(kind: type[AnyMessage]) -> Callable[[Node], AnyMessage]:
    read = _for_message(kind.DESCRIPTOR)
    return lambda node: kind(**read(node))


def fields_of(descriptor: Any) -> dict[str, Read]:
    return {field.name: _for_field(field) for field in descriptor.fields}


def record_of(fields: Mapping[str, Read]) -> Callable[[Node], dict[str, Any]]:
    """Read a mapping that may have these keys. A key with no value is as good as absent."""
    names = {folded(name): name for name in fields}

    @cache
    def name_of(key: str) -> str | None:
        return names.get(folded(key))

    def read(node: Node) -> dict[str, Any]:
        if not isinstance(node, Entries):
            raise invalid("", f"must have keys such as {_some(fields, 3)}, not {_shown(node)}")
        values: dict[str, Any] = {}
        for key, value in node:
            if (name := name_of(key)) is None:
                raise _unknown_key(key, value, names)
            if name in values:
                raise invalid(name, "is given twice; keep one")
            try:
                values[name] = None if value is None else fields[name](value)
            except ProofchartError as error:
                raise _under(name, error) from None
        return values

    return read


def list_of(read_item: Read) -> Callable[[Node], list[Any]]:
    def read(node: Node) -> list[Any]:
        values: list[Any] = []
        try:
            for item in items_of(node):
                values.append(read_item(item))
        except ProofchartError as error:
            raise _under(f"[{len(values)}]", error) from None
        return values

    return read


def text(node: Node) -> str:
    if isinstance(node, str):
        if not node.isascii() and _SURROGATE.search(node):
            raise invalid("", "holds half of a \\u escape pair")
        return node
    if isinstance(node, bool):
        return str(node).lower()
    if node is None:
        raise invalid("", "is empty")
    raise invalid("", f'must be text, not {_shown(node)}; if it has ": " or brackets, {QUOTE_IT}')


def number(node: Node) -> float:
    try:
        if isinstance(node, str) and math.isfinite(value := float(node)):
            return value
    except ValueError:
        pass
    raise invalid("", f"must be a number, written like 2 or 0.75, not {_shown(node)}")


def whole_number(node: Node) -> int:
    value = number(node)
    if not value.is_integer() or abs(value) >= 2**31:
        raise invalid("", f"must be a whole number under 2,147,483,648, not {_shown(node)}")
    return int(value)


def boolean(node: Node) -> bool:
    if isinstance(node, bool):
        return node
    if isinstance(node, str) and (word := node.strip().lower()) in BOOLEANS:
        return BOOLEANS[word]
    raise invalid("", f"must be true or false, not {_shown(node)}")


def moment(node: Node) -> datetime:
    """A time with no zone is UTC, so that a file reads the same everywhere."""
    try:
        value = datetime.fromisoformat(text(node).strip().upper())
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        wanted = "2025-03-20 or 2025-03-20T14:30:00Z"
        raise invalid("", f"must be written like {wanted}, not {_shown(node)}") from None


SCALARS: dict[int, Read] = {
    FieldDescriptor.TYPE_STRING: text,
    FieldDescriptor.TYPE_DOUBLE: number,
    FieldDescriptor.TYPE_INT32: whole_number,
    FieldDescriptor.TYPE_BOOL: boolean,
}


@cache
def _for_message(descriptor: Any) -> Read:
    if descriptor.full_name == "google.protobuf.Timestamp":
        return moment
    read = record_of(fields_of(descriptor))
    if key := SHORTHANDS.get(descriptor.full_name):
        return lambda node: read(Entries([(key, node)]) if isinstance(node, str) else node)
    return read


def _for_field(field: Any) -> Read:
    if field.message_type and field.message_type.GetOptions().map_entry:
        return _map_of(_for_field(field.message_type.fields_by_name["value"]))
    if field.message_type:
        read = _for_message(field.message_type)
    elif field.enum_type:
        read = _for_enum(field.enum_type)
    else:
        read = SCALARS[field.type]
    return list_of(read) if field.is_repeated else read


def _map_of(read_value: Read) -> Read:
    def read(node: Node) -> dict[str, Any]:
        if not isinstance(node, Entries):
            raise invalid("", f'must be pairs written "name: value", not {_shown(node)}')
        values: dict[str, Any] = {}
        for key, value in node:
            if text(key) in values:
                raise invalid(key, "is given twice; keep one")
            try:
                values[key] = read_value(value)
            except ProofchartError as error:
                raise _under(key, error) from None
        return values

    return read


def _for_enum(descriptor: Any) -> Read:
    names = short_names(descriptor)
    numbers = {folded(name): value for value, name in names.items()}
    numbers |= {folded(value.name): value.number for value in descriptor.values}
    choices = ", ".join(name for value, name in names.items() if value)

    @cache
    def number_of(word: str) -> int:
        if folded(word) not in numbers:
            raise invalid("", f"must be one of {choices}, not {_shown(word)}")
        return numbers[folded(word)]

    return lambda node: number_of(text(node))


def _unknown_key(key: str, value: Node, names: Mapping[str, str]) -> ProofchartError:
    if close := difflib.get_close_matches(folded(key[:80]), names, n=1):
        advice = f'did you mean "{names[close[0]]}"?'
    elif value is None:
        advice = f"if it continues the text before a comma, {QUOTE_IT}"
    else:
        advice = f"the keys are {', '.join(names.values())}"
    return invalid(re.sub(r"[.\[\]]", " ", key[:80]), f"is not a known key; {advice}")


def _under(parent: str, error: ProofchartError) -> ProofchartError:
    joint = "." if error.field and not error.field.startswith("[") else ""
    return ProofchartError(error.reason, error.message, f"{parent}{joint}{error.field}")


def _some(fields: Mapping[str, Read], most: int) -> str:
    return ", ".join(list(fields)[:most])


def _shown(node: Node) -> str:
    if isinstance(node, list):
        return "a mapping" if isinstance(node, Entries) else "a list"
    return "nothing" if node is None else f'"{str(node)[:60]}"'
