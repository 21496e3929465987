import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.casework.workspace import DATABASE_FILE, Workspace, settings
from core.errors import WorkspaceError
from core.store import schema
from core.store.tables import metadata


def test_migrations_build_the_declared_tables(either_workspace):
    with either_workspace.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == schema.HEAD


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the user's folder with access lists")
@pytest.mark.parametrize("made_beforehand", [False, True])
def test_only_the_owner_can_read_a_new_workspace(tmp_path, made_beforehand):
    folder = tmp_path / "new"
    if made_beforehand:
        folder.mkdir(mode=0o755)
    settings.save(Workspace.at(folder), "a", "b", 1)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}


def test_a_workspace_from_a_newer_version_is_left_alone(tmp_path):
    Workspace.at(tmp_path).database.close()
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / DATABASE_FILE).read_bytes()
    with pytest.raises(WorkspaceError, match="newer InkTrace"):
        Workspace.at(tmp_path)
    assert (tmp_path / DATABASE_FILE).read_bytes() == before


def test_a_migration_backs_up_first(either_workspace, database_url, tmp_path, monkeypatch):
    settings.save(either_workspace, "laboratory", "name", "kept")
    migrations = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "later.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = 'later', '{schema.HEAD}'\n"
        "def upgrade():\n"
        "    op.execute('DELETE FROM documents')\n"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "HEAD", "later")
    upgraded = Workspace.at(either_workspace.folder, database_url)
    assert settings.keys(upgraded, "laboratory") == []
    upgraded.database.close()
    (backup,) = (either_workspace.folder / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT data FROM documents").fetchall() == [(b'"kept"',)]
