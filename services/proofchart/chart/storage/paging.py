"""Pages through a query in the order of one unique column."""

import base64
from functools import lru_cache
from typing import Any, Protocol

import msgspec
from sqlalchemy import Column, Select, bindparam

from proofchart.chart.storage.database import Row, Transaction
from proofchart.errors import invalid

DEFAULT_SIZE, MAX_SIZE = 100, 1000


class PageRequest(Protocol):
    @property
    def page_size(self) -> int: ...

    @property
    def page_token(self) -> str: ...


async def page(
    tx: Transaction,
    query: Select[*tuple[Any, ...]],
    order: Column[Any],
    request: PageRequest,
    /,
    *,
    backward: bool = False,
    **values: Any,
) -> tuple[list[Row], str]:
    """Return one page of rows, and the token of the next."""
    if request.page_size < 0:
        raise invalid("page_size", "cannot be negative")
    size = min(request.page_size or DEFAULT_SIZE, MAX_SIZE)
    if request.page_token:
        values["after_position"] = _decode(request.page_token, order)
    paged = _paged(query, order, backward, bool(request.page_token))
    rows = await tx.run(paged, page_limit=size + 1, **values)
    if len(rows) <= size:
        return rows, ""
    position = msgspec.json.encode(rows[size - 1]["position"])
    return rows[:size], base64.urlsafe_b64encode(position).decode()


@lru_cache(maxsize=128)
def _paged(
    query: Select[*tuple[Any, ...]], order: Column[Any], backward: bool, resumes: bool
) -> Select[*tuple[Any, ...]]:
    """Give the same statement for the same query, so that it is compiled once."""
    if resumes:
        last = bindparam("after_position", type_=order.type)
        query = query.where(order < last if backward else order > last)
    query = query.add_columns(order.label("position")).limit(bindparam("page_limit"))
    return query.order_by(order.desc() if backward else order)


def _decode(token: str, order: Column[Any]) -> object:
    try:
        last = msgspec.json.decode(base64.urlsafe_b64decode(token), type=order.type.python_type)
    except (ValueError, msgspec.DecodeError):
        last = None
    if last is None or (isinstance(last, int) and last.bit_length() > 31):
        raise invalid("page_token", "is not one that this list returned")
    return last
