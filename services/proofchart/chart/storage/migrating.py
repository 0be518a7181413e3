"""Brings a database up to this version's tables."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from proofchart.chart.storage.schema import REVISION
from proofchart.errors import ProofchartError, Reason


def migrate(connection: Connection) -> None:
    found = ""
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found > REVISION:
        raise ProofchartError(
            Reason.UNAVAILABLE,
            f"the store has format {found}, and this Proofchart reads up to {REVISION}: upgrade it",
        )
    if found < REVISION:
        # Importing Alembic takes longer than most commands do.
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        folder = str(Path(__file__).with_name("migrations"))
        settings.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(settings, REVISION)
