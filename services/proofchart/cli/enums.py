"""Enum values by their short lower-case names: STRENGTH_LEVEL_WEAK is "weak"."""

import re
from functools import cache
from typing import Any, Protocol


class Enum(Protocol):
    """A generated enum, such as `StrengthLevel`."""

    @property
    def DESCRIPTOR(self) -> Any: ...


@cache
def short_names(descriptor: Any) -> dict[int, str]:
    prefix = re.sub(r"(?<=.)(?=[A-Z])", "_", descriptor.name).upper() + "_"
    return {value.number: value.name.removeprefix(prefix).lower() for value in descriptor.values}


def words(enum: Enum, number: int) -> str:
    """Name a value for people, as in "near certain"."""
    return short_names(enum.DESCRIPTOR).get(number, str(number)).replace("_", " ")
