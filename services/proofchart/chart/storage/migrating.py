"""Brings a database up to this version's tables."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine

from proofchart.chart.storage.schema import REVISION
from proofchart.errors import ProofchartError, Reason


def migrate(path: Path) -> None:
    found = _format_of(path)
    if found > REVISION:
        raise ProofchartError(
            Reason.UNAVAILABLE,
            f"the store has format {found}, and this Proofchart reads up to {REVISION}: upgrade it",
        )
    if found < REVISION:
        _upgrade(path)


def _format_of(path: Path) -> str:
    with closing(sqlite3.connect(path)) as connection:
        if not connection.execute("PRAGMA table_info(alembic_version)").fetchall():
            return ""
        return str(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])


def _upgrade(path: Path) -> None:
    """Run every missing migration in one transaction, so that a crash leaves the old format."""
    # Importing Alembic takes longer than most commands do.
    from alembic import command, config

    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        settings = config.Config(attributes={"connection": connection})
        folder = str(Path(__file__).with_name("migrations"))
        settings.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(settings, REVISION)
