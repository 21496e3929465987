"""Correcting the gallery: renaming, merging and moving."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.casework.cases import note_refiled
from core.casework.cases.amendment import differences, merged
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.records import Case, SampleRecord, WriterRecord
from core.store import cases, models, samples, writers
from core.store.change import Change


def _note_change(change: Change, writer: WriterRecord, touched: Sequence[SampleRecord]) -> None:
    for kind, count in Counter(record.kind for record in touched if record.kind).items():
        models.note_change(change, kind, writer.case, count)


def refuse_if_relied_on(relying: Sequence[Case], what: str) -> None:
    if relying:
        named = ", ".join("(blind)" if case.withheld else case.reference for case in relying)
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
        refuse_if_relied_on(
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
    amend_samples(workspace, [(seen, edited)])


def amend_samples(workspace: Workspace, edits: Sequence[tuple[SampleRecord, SampleRecord]]) -> None:
    """Apply each pair of a sample as it was seen and as it was edited: all of them, or none."""
    with workspace.changing() as change:
        for seen, edited in edits:
            _amend_sample(change, seen, edited)


def move_to_new_writer(workspace: Workspace, seen: Sequence[SampleRecord], name: str) -> str:
    """Give samples of one writer to a new one, in the same role. Returns the new writer's code."""
    with workspace.changing() as change:
        former, name = writers.get(change.connection, seen[0].writer or ""), writers.tidy_name(name)
        if namesake := writers.named(change.connection, name, former.case):
            raise InputError(f'A writer is named "{namesake.name}" already. Choose them instead.')
        code = writers.add(change, name, population=former.population, case=former.case)
        change.log("added writer", {"writer": code})
        for record in seen:
            _amend_sample(change, record, replace(record, writer=code))
        return code


def cases_using(workspace: Workspace, records: Sequence[SampleRecord]) -> list[Case]:
    """The cases that have compared any of these known samples."""
    with workspace.reading() as connection:
        found = (cases.relying_on(connection, record.writer or "", record.id) for record in records)
        return list({case.id: case for relying in found for case in relying}.values())


def _amend_sample(change: Change, seen: SampleRecord, edited: SampleRecord) -> None:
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
    change.log("amended sample", facts, wording=differences(before, after), writer=after.writer)
    if differences(before, after).keys() & {"writer", "kind", "simulation"}:
        note_refiled(change, after.id)
