"""Erasing a writer or samples for good, with everything else in the workspace that holds them."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from core.casework.gallery.curation import refuse_if_relied_on
from core.casework.gallery.preparation import prepare
from core.casework.workspace import BACKUPS, Workspace, backup, scratch_folder
from core.errors import InputError, WorkspaceError
from core.plurals import counted
from core.progress import Progress, silent
from core.records import SampleRecord
from core.store import cases, documents, groupings, models, samples, scrubbing, writers
from core.store.change import Change
from core.store.packing import to_json

UNFINISHED = "An erasure is unfinished: the workspace's files may still hold what was erased."

_STUDIES = {"validation": "Validation result", "experiments": "Method lab result"}


class UnfinishedErasureError(WorkspaceError):
    """The rows are deleted, but the files may still hold their bytes."""


def erase_writer(workspace: Workspace, code: str, progress: Progress = silent) -> None:
    """Remove a writer's name, originals and all that was derived from them."""
    with workspace.changing() as change:
        writers.get(change.connection, code)
        relying = cases.relying_on(change.connection, code)
        refuse_if_relied_on(relying, "This writer's writing cannot be erased")
        erased = samples.of_writer(change.connection, code)
        _forget(workspace, change, erased, code)
        unworded = writers.delete(change, code)
        change.log("erased writer", {"writer": code, "erased_wording": unworded})
    _finish_and_refit(workspace, erased, progress)


def erase_sample(workspace: Workspace, sample: int, progress: Progress = silent) -> None:
    """Remove a known sample, its original and all that was derived from it."""
    with workspace.changing() as change:
        (record,) = samples.records(change.connection, [sample])
        if record.writer is None:
            raise InputError("Questioned writing stays with its case.")
        relying = cases.relying_on(change.connection, record.writer, sample)
        refuse_if_relied_on(relying, "This sample cannot be erased")
        _forget(workspace, change, [record], None)
        change.log("erased sample", {"sample": sample, "writer": record.writer})
    _finish_and_refit(workspace, [record], progress)


def also_removed(
    workspace: Workspace, erased: Sequence[SampleRecord], writer: str | None = None
) -> list[str]:
    """What would go with these samples, and with the writer's name, in words."""
    with workspace.reading() as connection:
        lost = [
            counted(len(runs) - len(kept), _STUDIES.get(section, "saved result"))
            for (section, _), runs, kept in _studies(connection, erased)
        ]
        if grouped := groupings.cases_with(connection, [record.id for record in erased]):
            lost.append(f"what the groups of {counted(len(grouped), 'case')} say about it")
    copies = _backups(workspace, erased, writer)
    return [*lost, *(f"the copy made before an upgrade ({copy.name})" for copy in copies)]


def is_unfinished(workspace: Workspace) -> bool:
    with workspace.reading() as connection:
        return scrubbing.is_due(connection)


def finish(workspace: Workspace) -> None:
    """Rewrite the workspace's files without what was deleted, or say why that failed."""
    with workspace.reading() as connection:
        erasures = scrubbing.begun(connection)
    try:
        backup.remove_leftovers(workspace)
        scrubbing.scrub(workspace.database, scratch_folder(workspace.folder), erasures)
    except (WorkspaceError, OSError) as error:
        raise UnfinishedErasureError(f"{UNFINISHED} {error}") from error


def _forget(
    workspace: Workspace, change: Change, erased: Sequence[SampleRecord], writer: str | None
) -> None:
    for name, _, kept in _studies(change.connection, erased):
        if kept:
            documents.put(change, *name, to_json(kept).encode(), derived=True)
        else:
            documents.delete(change, *name)
    samples.delete(change, erased)
    for kind in {record.kind for record in erased if record.kind}:
        models.note_erasure(change.connection, kind)
    scrubbing.note_erasure(change)
    for copy in _backups(workspace, erased, writer):
        try:
            copy.unlink()
        except OSError as error:
            raise WorkspaceError(f"Nothing was erased: {copy} cannot be deleted.") from error


def _studies(
    connection: Connection, erased: Sequence[SampleRecord]
) -> Iterator[tuple[tuple[str, str], list[Any], list[Any]]]:
    """Each derived document that holds some of the samples, with its runs and those that stay.

    A run stays only where its `kind` or `made_at` shows that it cannot have used them.
    """
    owners = {record.writer for record in erased if record.writer}
    shared = {code for code in owners if writers.get(connection, code).case is None}

    def holds(run: Any) -> bool:
        return not isinstance(run, dict) or any(
            record.writer in shared
            and record.kind == run.get("kind", record.kind)
            and record.added_at <= run.get("made_at", record.added_at)
            for record in erased
        )

    for name, data in sorted(documents.derived(connection).items()):
        runs = value if isinstance(value := json.loads(data), list) else [value]
        if len(kept := [run for run in runs if not holds(run)]) < len(runs):
            yield name, runs, kept


def _backups(
    workspace: Workspace, erased: Sequence[SampleRecord], writer: str | None
) -> list[Path]:
    wanted = {writer, *(record.sha256 for record in erased)}

    def holds(path: Path) -> bool:
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as copy:
                held = copy.execute("SELECT sha256 FROM originals UNION SELECT code FROM writers")
                return any(key in wanted for (key,) in held)
        except sqlite3.Error:
            return True

    return list(filter(holds, sorted((workspace.folder / BACKUPS).glob("before-upgrade-*.db"))))


def _finish_and_refit(
    workspace: Workspace, erased: Sequence[SampleRecord], progress: Progress
) -> None:
    kinds = sorted({record.kind for record in erased if record.kind})
    for kind in kinds:
        workspace.cache.forget_galleries(kind)
    finish(workspace)  # before any report of progress, at which a front end may abandon the work
    for kind in kinds:
        prepare(workspace, kind, progress=progress)
