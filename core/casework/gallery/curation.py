"""Correcting the gallery: renaming, merging and moving, and erasing for good."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.casework.cases.amendment import differences, merged
from core.casework.gallery.preparation import prepare
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.ink.details import Kind
from core.progress import Progress, silent
from core.records import Case, SampleRecord, WriterRecord
from core.store import cases, documents, models, samples, writers
from core.store.change import Change


def _note_change(change: Change, writer: WriterRecord, touched: Sequence[SampleRecord]) -> None:
    for kind, count in Counter(record.kind for record in touched if record.kind).items():
        models.note_change(change, kind, writer.case, count)


def _refuse_if_relied_on(relying: Sequence[Case], what: str) -> None:
    if relying:
        named = ", ".join(case.reference for case in relying)
        subject = f"case {named} relies" if len(relying) == 1 else f"cases {named} rely"
        raise ConflictError(f"{what}: {subject} on it. A draft case can be discarded first.")


def amend_writer(workspace: Workspace, code: str, *, name: str, population: bool) -> None:
    """Rename a writer, or move them between the candidates and the population."""
    with workspace.changing() as change:
        before = writers.get(change.connection, code)
        after = replace(before, name=writers.tidy_name(name), population=population)
        namesake = writers.named(change.connection, after.name, before.case)
        if namesake and namesake.code != code:
            raise InputError(f'Another writer is named "{namesake.name}". Merge the two instead.')
        if after == before:
            return
        writers.update(change, code, after.name, population=population)
        if population != before.population:
            _note_change(change, before, samples.of_writer(change.connection, code))
        wording = differences(before, after)
        change.log("amended writer", {"writer": code}, wording=wording, writer=code)


def merge_writers(workspace: Workspace, code: str, into: str) -> None:
    """Give all of one writer's samples to another, who turned out to be the same person."""
    with workspace.changing() as change:
        leaving, staying = (writers.get(change.connection, each) for each in (code, into))
        if code == into or leaving.case != staying.case:
            raise InputError("Choose another writer of the same gallery to merge with.")
        _refuse_if_relied_on(
            cases.relying_on(change.connection, code), "This writer's entry cannot be merged away"
        )
        moved = samples.of_writer(change.connection, code)
        writers.absorb(change, code, into)
        _note_change(change, staying, moved)
        facts = {"writer": code, "into": into, "samples": [record.id for record in moved]}
        wording = {"name": {"before": leaving.name, "after": staying.name}}
        change.log("merged writers", facts, wording=wording, writer=into)


def amend_sample(workspace: Workspace, seen: SampleRecord, edited: SampleRecord) -> None:
    """Change a known sample's writer, kind, details, or whether it is a simulation."""
    with workspace.changing() as change:
        (before,) = samples.records(change.connection, [seen.id])
        after = merged(seen, edited, before)
        if after == before:
            return
        if not (before.writer and after.writer and after.kind):
            raise InputError("A known sample needs a writer and a kind.")
        owner = writers.get(change.connection, after.writer)
        if owner.case != writers.get(change.connection, before.writer).case:
            raise InputError("A sample cannot move between a case and the shared gallery.")
        samples.update(change, after)
        _note_change(change, owner, [after] if after.kind == before.kind else [before, after])
        facts = {"sample": after.id, "writer": after.writer}
        wording = differences(before, after)
        change.log("amended sample", facts, wording=wording, writer=after.writer)


def _forget(change: Change, erased: Sequence[SampleRecord]) -> set[Kind]:
    samples.delete(change, erased)
    kinds = {record.kind for record in erased if record.kind}
    for kind in kinds:
        models.note_erasure(change.connection, kind)
    for section, key in documents.derived(change.connection):
        documents.delete(change, section, key)
    return kinds


def _scrub_and_refit(workspace: Workspace, kinds: set[Kind], progress: Progress) -> None:
    # Before any report of progress, at which a front end may abandon the work.
    workspace.database.scrub()
    for kind in sorted(kinds):
        prepare(workspace, kind, progress=progress)


def erase_writer(workspace: Workspace, code: str, progress: Progress = silent) -> None:
    """Remove a writer's name, originals and all that was derived from them."""
    with workspace.changing() as change:
        writers.get(change.connection, code)
        _refuse_if_relied_on(
            cases.relying_on(change.connection, code), "This writer's writing cannot be erased"
        )
        kinds = _forget(change, samples.of_writer(change.connection, code))
        unworded = writers.delete(change, code)
        change.log("erased writer", {"writer": code, "erased_wording": unworded})
    _scrub_and_refit(workspace, kinds, progress)


def erase_sample(workspace: Workspace, sample: int, progress: Progress = silent) -> None:
    with workspace.changing() as change:
        (record,) = samples.records(change.connection, [sample])
        if record.writer is None:
            raise InputError("Questioned writing stays with its case.")
        _refuse_if_relied_on(
            cases.relying_on(change.connection, record.writer, sample),
            "This sample cannot be erased",
        )
        kinds = _forget(change, [record])
        change.log("erased sample", {"sample": sample, "writer": record.writer})
    _scrub_and_refit(workspace, kinds, progress)
