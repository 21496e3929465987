"""Checking a workspace, backing it up and restoring it."""

import shutil
import tempfile
from pathlib import Path

from core.casework.workspace import BACKUPS, Workspace, scratch_folder
from core.errors import ConflictError, InputError, WorkspaceError
from core.progress import Progress, silent
from core.store import audit as checks
from core.store import log, schema
from core.store.audit import Audit
from core.store.database import Database
from core.store.upgrade import upgrade


def audit(workspace: Workspace, progress: Progress = silent) -> Audit:
    with workspace.reading() as connection:
        _refuse_if_empty(log.head(connection))
        return checks.audit(connection, progress)


def back_up(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    """Write one consistent moment of the workspace to a file, while others go on working."""
    with workspace.reading() as connection:
        _refuse_if_empty(log.head(connection))
    schema.back_up(workspace.database, path, progress)


def restore(workspace: Workspace, path: Path, progress: Progress = silent) -> Audit:
    """Fill an empty workspace from a backup, all or nothing. Returns the audit of the result."""
    if not path.is_file():
        raise InputError(f"{path}: no such backup file.")
    with workspace.reading() as connection:
        _refuse_unless_empty(log.head(connection))
    remove_leftovers(workspace)
    # An older backup needs migrating, which must never touch the backup itself.
    with tempfile.TemporaryDirectory(
        prefix="restore-", dir=scratch_folder(workspace.folder)
    ) as scratch:
        backup = Database.at(Path(shutil.copyfile(path, Path(scratch) / "backup.db")))
        try:
            _migrate(backup, path)
            with backup.reading() as source, workspace.database.writing() as target:
                _refuse_unless_empty(log.head(target))
                schema.copy_rows(source, target, progress)
        finally:
            backup.close()
    return audit(workspace, progress)


def remove_leftovers(workspace: Workspace) -> None:
    """Delete the copies that a killed restore or upgrade, of this release or of 0.1.0, left."""
    for pattern in ("scratch/restore-*/*", "tmp????????/backup.db*", f"{BACKUPS}/*.partial*"):
        for path in workspace.folder.glob(pattern):
            path.unlink(missing_ok=True)


def _refuse_if_empty(head: tuple[int, str]) -> None:
    """The wrong workspace must not pass its audit, nor be taken for backed up."""
    if not head[0]:
        raise InputError("This workspace is empty: nothing was ever stored in it.")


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
