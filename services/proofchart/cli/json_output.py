"""Protobuf's JSON mapping, with default values shown and enums by their short names.

`json_format` has no short names, and is too slow for a hundred thousand items.
"""

import json
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import click
import msgspec
from google.protobuf.message import Message

from proofchart.cli.enums import short_names

Convert = Callable[[Any], Any]


def print_json(value: object, *, one_line: bool = False) -> None:
    """Print a message, or dicts and lists of them. It is indented only for a terminal."""
    text = json.dumps(value, default=plain, check_circular=False, separators=(",", ":"))
    click.echo(msgspec.json.format(text) if sys.stdout.isatty() and not one_line else text)


def plain(message: Message) -> Any:
    return _for_message(message.DESCRIPTOR)(message)


@cache
def _for_message(descriptor: Any) -> Convert:
    if descriptor.full_name in ("google.protobuf.Timestamp", "google.protobuf.Duration"):
        return lambda message: message.ToJsonString()
    fields = [
        (field.json_name, field.name, field.has_presence, _for_field(field))
        for field in descriptor.fields
    ]
    return lambda message: {
        key: convert(getattr(message, name)) if convert else getattr(message, name)
        for key, name, optional, convert in fields
        if not optional or message.HasField(name)
    }


def _for_field(field: Any) -> Convert | None:
    if field.message_type and field.message_type.GetOptions().map_entry:
        entry = _for_value(field.message_type.fields_by_name["value"]) or (lambda value: value)
        return lambda entries: {key: entry(entries[key]) for key in sorted(entries)}
    convert = _for_value(field)
    if not field.is_repeated:
        return convert
    if convert is None:
        return lambda values: values[:]
    return lambda values: list(map(convert, values))


def _for_value(field: Any) -> Convert | None:
    """Return how to convert one value, or None where JSON takes it as it is."""
    if field.message_type:
        return _for_message(field.message_type)
    if field.enum_type:
        names = short_names(field.enum_type)
        return lambda number: names.get(number, number)
    return None
