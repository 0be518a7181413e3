"""Turns SQLAlchemy statements into SQL for the driver.

SQLAlchemy's own async engine takes four trips to aiosqlite's thread for each statement, and five
times as long as the one trip that this leaves.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import ClauseElement
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

DIALECT = sqlite.dialect(paramstyle="named")


def compiled(statement: ClauseElement, values: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    """Return the SQL and its parameters. An insert or update sets the columns named in `values`."""
    bound = _compiler(statement, tuple(values)).construct_expanded_state(values)
    return bound.statement, bound.parameters


@lru_cache(maxsize=512)
def _compiler(statement: ClauseElement, names: tuple[str, ...]) -> SQLCompiler:
    return cast(SQLCompiler, statement.compile(dialect=DIALECT, column_keys=list(names)))
