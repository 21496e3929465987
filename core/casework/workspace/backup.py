"""Checking a workspace, backing it up and restoring it."""

import shutil
import tempfile
from pathlib import Path

from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError, WorkspaceError
from core.progress import Progress, silent
from core.store import audit as checks
from core.store import log, schema
from core.store.audit import Audit
from core.store.database import Database
from core.store.upgrade import upgrade


def audit(workspace: Workspace, progress: Progress = silent) -> Audit:
    with workspace.reading() as connection:
        return checks.audit(connection, progress)


def back_up(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    """Write one consistent moment of the workspace to a file, while others go on working."""
    schema.back_up(workspace.database, path, progress)


def restore(workspace: Workspace, path: Path, progress: Progress = silent) -> Audit:
    """Fill an empty workspace from a backup, all or nothing. Returns the audit of the result."""
    if not path.is_file():
        raise InputError(f"{path}: no such backup file.")
    with workspace.reading() as connection:
        _refuse_unless_empty(log.head(connection))
    workspace.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An older backup needs migrating, which must never touch the backup itself.
    with tempfile.TemporaryDirectory(dir=workspace.folder) as scratch:
        backup = Database.at(Path(shutil.copyfile(path, Path(scratch) / "backup.db")))
        try:
            _migrate(backup, path)
            with backup.reading() as source, workspace.database.writing() as target:
                _refuse_unless_empty(log.head(target))
                schema.copy_rows(source, target, progress)
        finally:
            backup.close()
    return audit(workspace, progress)


def _refuse_unless_empty(head: tuple[int, str]) -> None:
    if head[0]:
        raise ConflictError(
            "This workspace is in use, and restoring would overwrite it. "
            "Name an empty folder with --workspace, or an empty database."
        )


def _migrate(backup: Database, path: Path) -> None:
    unusable = InputError(f"{path} is not an InkTrace backup, or is damaged.")
    try:
        with backup.reading() as connection:
            revision = schema.revision_of(connection)
    except WorkspaceError as error:
        raise unusable from error
    if revision is None:
        raise unusable
    schema.refuse_newer(revision)
    with backup.writing() as connection:
        upgrade(connection)
