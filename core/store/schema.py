"""A database's revision, its migrations, and copying one whole."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, MetaData, inspect, select, text

from core.errors import InputError, WorkspaceError
from core.progress import Progress, silent
from core.store.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

HEAD = "case_groupings"
"""The newest migration. Known here so that opening a current workspace need not load Alembic."""

MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION_TABLE = "alembic_version"


def _config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_VERSION_TABLE):
        return None
    return connection.scalar(text(f"SELECT version_num FROM {_VERSION_TABLE}"))


def migrate(connection: Connection, revision: str) -> None:
    from alembic import command

    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def refuse_newer(revision: str) -> None:
    from alembic.script import ScriptDirectory

    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if revision not in known:
        raise WorkspaceError(
            "This workspace was written by a newer InkTrace, and was left as it is. "
            "Install the newer version to open it."
        )


def copy_rows(source: Connection, target: Connection, progress: Progress) -> None:
    """Fill `target` from `source`. Both have one schema, which may be older than ours."""
    metadata = MetaData()
    metadata.reflect(target, only=lambda name, _: name != _VERSION_TABLE)
    for done, table in enumerate(metadata.sorted_tables):
        progress("Copying", done, len(metadata.tables))
        with source.execute(select(table).execution_options(yield_per=50)) as rows:
            for batch in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in batch])
    progress("Copying", len(metadata.tables), len(metadata.tables))


def back_up(database: Database, path: Path, progress: Progress = silent) -> None:
    """Write one moment of the database to a new SQLite file, which appears whole or not at all."""
    if path.exists():
        raise InputError(f"{path} exists already. Name a new file for the backup.")
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    copy = Database.at(partial)
    try:
        with database.reading() as source, copy.writing() as target:
            migrate(target, revision_of(source) or HEAD)
            copy_rows(source, target, progress)
        copy.close()
        partial.rename(path)
    finally:
        copy.close()
        partial.unlink(missing_ok=True)
