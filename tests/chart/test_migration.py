from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, text

from proofchart.chart.storage import migrating, schema
from proofchart.chart.storage.database import open_database
from proofchart.chart.store import open_store
from proofchart.errors import Reason
from proofchart.settings.limits import Limits
from tests.support.office import refused


def test_the_migration_yields_exactly_the_schema(tmp_path):
    migrating.migrate(tmp_path / "db")

    def is_declared(name, kind, parents):
        return not (kind == "table" and name.startswith("passage_index"))

    engine = create_engine(f"sqlite:///{tmp_path}/db")
    with engine.begin() as connection:
        options = {"include_name": is_declared, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION
    engine.dispose()


def test_there_is_one_migration_and_the_schema_names_it():
    scripts = ScriptDirectory(str(Path(migrating.__file__).with_name("migrations")))
    assert [script.revision for script in scripts.walk_revisions()] == [schema.REVISION]


async def test_a_newer_format_is_refused_clearly(tmp_path):
    async with open_database(tmp_path / "db") as database, database.writing() as tx:
        await tx.run(text("UPDATE alembic_version SET version_num = '9999'"))
    with refused(Reason.UNAVAILABLE, "format 9999.*upgrade"):
        async with open_database(tmp_path / "db"):
            pass


async def test_a_store_keeps_its_epoch_and_owner_when_opened_again(tmp_path):
    async with open_store(tmp_path / "db", owner_token="a", limits=Limits()) as first:
        pass
    async with open_store(tmp_path / "db", owner_token="b", limits=Limits()) as second:
        assert (second.epoch, second.owner_id) == (first.epoch, first.owner_id)
