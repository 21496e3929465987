import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from core.casework.gallery.enrolment import enrol
from core.casework.workspace import DATABASE_FILE, Workspace, backup, settings
from core.cli.app import app
from core.errors import ConflictError, InputError
from core.store.tables import metadata
from tests.casework.material import enrolled, examined, known


def contents(workspace):
    with workspace.reading() as connection:
        return {name: set(connection.execute(select(t))) for name, t in metadata.tables.items()}


def test_a_backup_restores_whole_across_databases(either_workspace, tmp_path):
    first = Workspace.at(tmp_path / "first")
    codes = enrolled(first)
    examined(first)
    settings.save(first, "laboratory", "name", "Лаборатория")
    backup.back_up(first, tmp_path / "first.db")
    assert backup.restore(either_workspace, tmp_path / "first.db").faults == ()
    assert contents(either_workspace) == contents(first)

    assert examined(either_workspace, 2).writer == codes[2]
    backup.back_up(either_workspace, tmp_path / "second.db")
    last = Workspace.at(tmp_path / "last")
    assert backup.restore(last, tmp_path / "second.db").faults == ()
    assert contents(last) == contents(either_workspace)


def test_a_backup_taken_amid_writing_is_consistent(either_workspace, tmp_path):
    enrolled(either_workspace)
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [enrol(either_workspace, [s]) for s in known((4, 5), 6)])
        backup.back_up(either_workspace, tmp_path / "copy.db")
        writing.result()
    result = backup.restore(Workspace.at(tmp_path / "copy"), tmp_path / "copy.db")
    assert result.faults == ()
    assert result.originals >= 12


def test_neither_step_overwrites_anything(tmp_path):
    workspace = Workspace.at(tmp_path / "used")
    settings.save(workspace, "a", "b", 1)
    backup.back_up(workspace, tmp_path / "copy.db")
    with pytest.raises(InputError, match="exists already"):
        backup.back_up(workspace, tmp_path / "copy.db")
    with pytest.raises(ConflictError, match="in use"):
        backup.restore(workspace, tmp_path / "copy.db")
    (tmp_path / "notes.txt").write_text("not a database, though long enough to be taken for one")
    with pytest.raises(InputError, match="not an InkTrace backup"):
        backup.restore(Workspace.at(tmp_path / "empty"), tmp_path / "notes.txt")


def test_the_file_alone_is_whole_once_a_command_has_ended(tmp_path):
    dashboard = Workspace.at(tmp_path / "used")
    command = [sys.executable, "-c", "from dashboard.launcher import main; main()", "profile"]
    subprocess.run([*command, "pad", "x=1", "y=2", "--workspace", dashboard.folder], check=True)
    (tmp_path / "copy").mkdir()
    shutil.copy(dashboard.folder / DATABASE_FILE, tmp_path / "copy")
    assert backup.audit(Workspace.at(tmp_path / "copy")).entries == 1


@pytest.mark.parametrize("held", ["no folder", "no file", "a blank file", "empty tables"])
@pytest.mark.parametrize("command", [["audit"], ["backup", "copy.db"]], ids=" ".join)
def test_a_missing_or_empty_workspace_passes_for_nothing(tmp_path, monkeypatch, held, command):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "workspace"
    if held != "no folder":
        folder.mkdir()
    if held == "a blank file":
        (folder / DATABASE_FILE).touch()
    if held == "empty tables":
        Workspace.at(folder).database.close()
    before = {path: path.stat().st_size for path in tmp_path.rglob("*.db")}
    assert CliRunner().invoke(app, command).exit_code == 1
    assert {path: path.stat().st_size for path in tmp_path.rglob("*.db")} == before
    assert folder.exists() == (held != "no folder")
