"""inktrace audit, backup, restore and scrub"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console

if TYPE_CHECKING:
    from core.store.audit import Audit


def _tell(result: "Audit", as_json: bool) -> None:
    if as_json:
        console.emit({"ok": not result.faults, **vars(result)})
    else:
        console.show("\n".join(result.faults) or "No fault found.")
        console.show(f"Originals: {result.originals}. Log entries: {result.entries}.")
        console.show(f"Head of the chain: {result.head}")
    if result.faults:
        raise typer.Exit(1)


def audit(as_json: console.JsonOption = False, folder: console.WorkspaceOption = None) -> None:
    """Check everything that is stored, and the log's chain."""
    from core.casework.workspace import backup

    with console.progress_bar() as progress:
        result = backup.audit(console.workspace_at(folder), progress)
    _tell(result, as_json)


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    folder: console.WorkspaceOption = None,
) -> None:
    """Copy the whole workspace to one file. The dashboard can stay open."""
    from core.casework.workspace import backup

    with console.progress_bar() as progress:
        backup.back_up(console.workspace_at(folder), file, progress)
    console.say(f"Backed up to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file written by inktrace backup.")],
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Fill an empty workspace from a backup, and audit it."""
    from core.casework.workspace import backup

    with console.progress_bar() as progress:
        result = backup.restore(console.workspace_at(folder, create=True), file, progress)
    console.say(f"Restored {file}.")
    _tell(result, as_json)


def scrub(folder: console.WorkspaceOption = None) -> None:
    """Finish an erasure: rewrite the workspace's files without what was deleted."""
    from core.casework.gallery import erasure

    erasure.finish(console.workspace_at(folder))
    console.say("Nothing that was erased is left in the workspace's files.")
