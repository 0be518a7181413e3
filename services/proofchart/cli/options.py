"""Options that several commands share."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click

from proofchart.cli.enums import Enum, short_names

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Bounded(click.ParamType[int]):
    """A whole number that a request can carry."""

    name = "n"

    def __init__(self, least: int) -> None:
        self._range = click.IntRange(least, 2**31 - 1)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return int(self._range.convert(value, param, ctx))


class EnumChoice(click.Choice[str]):
    """Takes an enum value's short name, and gives its number."""

    def __init__(self, enum: Enum, *, without: Collection[int] = ()) -> None:
        names = short_names(enum.DESCRIPTOR)
        self._numbers = {
            name: number for number, name in names.items() if number and number not in without
        }
        super().__init__(list(self._numbers), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self._numbers[super().convert(value.replace("-", "_"), param, ctx)]


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def require_one(options: dict[str, Any]) -> None:
    """Refuse an update that names nothing to change."""
    if all(value is None for value in options.values()):
        names = ", ".join("--" + name.replace("_", "-") for name in options)
        raise click.UsageError(f"say what to change: {names}")


POSITIVE = Bounded(1)
FILE_OR_FOLDER = click.Path(exists=True, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

as_json = click.option("--json", "as_json", is_flag=True, help="Print the response as JSON.")
data = click.option(
    "--data",
    type=FOLDER,
    metavar="DIR",
    envvar="PROOFCHART_DATA",
    help="A local store, used as its owner.",
)
server = together(
    click.option(
        "--server", metavar="HOST:PORT", envvar="PROOFCHART_SERVER", help="A running server."
    ),
    click.option(
        "--token", envvar="PROOFCHART_TOKEN", help="Your token for it. Prefer PROOFCHART_TOKEN."
    ),
)
case = click.option(
    "--case",
    metavar="NAME",
    envvar="PROOFCHART_CASE",
    help="The case's name or id, where there are several.",
)
chart = click.argument("chart_id", metavar="CHART")
claim = click.argument("claim_id", metavar="CLAIM")
etag = click.option("--etag", help="Refuse if the chart has changed since this etag was read.")
