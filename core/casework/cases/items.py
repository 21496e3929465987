"""A case's questioned items: adding them, and the examiner's choices about each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec

from core.casework import gallery
from core.casework.cases import touch
from core.casework.cases.amendment import differences, merged
from core.casework.gallery import intake
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.formats.options import ReadOptions
from core.formats.read import read_samples
from core.formats.source import Source
from core.ink.details import Writing
from core.ink.gallery import Item
from core.ink.sample import Flags, Sample
from core.ink.selection import kept_points
from core.records import CaseItem, Part
from core.store import cases, examinations, samples
from core.store.change import Change
from core.store.packing import to_json
from core.store.samples import ReadSample


def get_item(workspace: Workspace, item: int) -> CaseItem:
    with workspace.reading() as connection:
        return cases.item(connection, item)


def items_of(workspace: Workspace, case: int) -> list[CaseItem]:
    with workspace.reading() as connection:
        return cases.items(connection, case)


def kept(sample: Sample, part: Part) -> Flags:
    """Which points of the part's whole sample are compared."""
    return kept_points(sample, part.selected, [stroke.target for stroke in part.excluded_strokes])


def as_item(item: CaseItem, whole: Sequence[Sample]) -> Item:
    """What the engines see of an item, given each part's whole sample."""
    writings = []
    for part, sample in zip(item.parts, whole, strict=True):
        keep = kept(sample, part)
        writings.append(Writing(sample if keep.all() else sample.subset(keep), part.details))
    return Item(
        tuple(writings),
        excluded=frozenset(reference.target for reference in item.excluded_references),
        accepted=frozenset(item.accepted_references),
        same_device=item.same_device,
    )


def whole_samples(workspace: Workspace, item: CaseItem) -> list[Sample]:
    return gallery.load_samples(workspace, [part.sample for part in item.parts])


def engine_item(workspace: Workspace, item: CaseItem) -> Item:
    return as_item(item, whole_samples(workspace, item))


def _store_parts(change: Change, case: int, reads: Sequence[ReadSample]) -> tuple[Part, ...]:
    """A file that the case holds already, read in the same way, is not stored again."""
    held = {
        (record.sha256, record.part, record.read_options): record.id
        for record in samples.of_case(change.connection, case)
        if record.writer is None
    }
    parts = {}
    for read in reads:
        key = (read.sample.sha256, read.part, read.read_options)
        if key not in held:
            (held[key],) = samples.add(change, [replace(read, simulation=False)], [None], case)
        parts[key] = Part(
            sample=held[key], sha256=key[0], file_name=read.file_name, details=read.details
        )
    return tuple(parts.values())


def _add(change: Change, draft: CaseItem) -> CaseItem:
    def content(item: CaseItem) -> list[int]:
        return [part.sample for part in item.parts]

    for item in cases.items(change.connection, draft.case):
        if content(item) == content(draft):
            return item
    touch(change, draft.case)
    (number,) = change.new_ids(f"item of case {draft.case}")
    item = replace(draft, id=change.new_ids("item")[0], label=f"Q{number}")
    cases.save_item(change, item, new=True)
    facts = {"item": item.id, "sha256": [part.sha256 for part in item.parts]}
    change.log("added item", facts, case=item.case)
    return item


def add_item(workspace: Workspace, case: int, sources: Sequence[Source]) -> CaseItem:
    """Add the sources' writing as one item. Adding the same again gives the same item back."""
    reads = [read for source in sources for read in intake.read(source)]
    kind = intake.common_kind(sources)
    with workspace.changing() as change:
        cases.get(change.connection, case)
        parts = _store_parts(change, case, reads)
        return _add(change, CaseItem(id=0, case=case, label="", kind=kind, parts=parts))


def _remove(change: Change, item: CaseItem) -> None:
    touch(change, item.case)
    if any(
        item.id in (result.item.id, result.other_item and result.other_item.id)
        for result in examinations.of_case(change.connection, item.case)
    ):
        raise ConflictError(f"{item.label} has been examined, so it stays with the case.")
    cases.delete_item(change, item.id)
    change.log("removed item", {"item": item.id}, case=item.case)


def remove_item(workspace: Workspace, item: int) -> None:
    """Take out an item that has not been examined. Its original stays with the case."""
    with workspace.changing() as change:
        _remove(change, cases.item(change.connection, item))


def regroup(workspace: Workspace, old: Sequence[int], *, pooled: bool) -> list[CaseItem]:
    """Pool these items' parts as one new item, or give each part its own.

    The old items go, except those that have been examined.
    """
    with workspace.changing() as change:
        items = [cases.item(change.connection, item) for item in old]
        kinds = {item.kind for item in items} - {None}
        if len(kinds) > 1 or len({item.case for item in items}) != 1:
            raise InputError("Only items of one case, and of one kind, can be pooled.")
        parts = tuple({part.sample: part for item in items for part in item.parts}.values())
        blank = CaseItem(id=0, case=items[0].case, label="", kind=next(iter(kinds), None), parts=())
        groups = [parts] if pooled else [(part,) for part in parts]
        new = [_add(change, replace(blank, parts=group)) for group in groups]
        # An earlier item of the same samples is reused, and takes over the marks made since.
        new = [
            _amend(change, item, replace(item, parts=g))
            for item, g in zip(new, groups, strict=True)
        ]
        for item in items:
            if item not in new:
                with suppress(ConflictError):
                    _remove(change, item)
        return new


def _amend(change: Change, seen: CaseItem, edited: CaseItem) -> CaseItem:
    before = cases.item(change.connection, seen.id)
    after = merged(seen, edited, before)
    if after != before:
        exclusions = [*after.excluded_references]
        exclusions += [stroke for part in after.parts for stroke in part.excluded_strokes]
        if not all(exclusion.reason.strip() for exclusion in exclusions):
            raise InputError("Give a reason for leaving it out. The report will state it.")
        as_item(after, samples.load(change.connection, [part.sample for part in after.parts]))
        touch(change, after.case)
        cases.save_item(change, after)
        wording = differences(before, after)
        change.log("amended item", {"item": after.id}, case=after.case, wording=wording)
    return after


def amend_item(workspace: Workspace, seen: CaseItem, edited: CaseItem) -> CaseItem:
    """Save the kind, details, selections, exclusions or notes in which `edited` differs."""
    with workspace.changing() as change:
        return _amend(change, seen, edited)


def with_part(item: CaseItem, index: int, part: Part) -> CaseItem:
    return replace(item, parts=(*item.parts[:index], part, *item.parts[index + 1 :]))


def read_options(workspace: Workspace, sample: int) -> ReadOptions:
    (record,) = gallery.sample_records(workspace, [sample])
    return msgspec.json.decode(record.read_options, type=ReadOptions)


def read_again(workspace: Workspace, item: CaseItem, index: int, options: ReadOptions) -> CaseItem:
    """Read one part's original in another way, such as with y flipped. Notes keep their place."""
    part = item.parts[index]
    (record,) = gallery.sample_records(workspace, [part.sample])
    (before,) = gallery.load_samples(workspace, [part.sample])
    original = gallery.original(workspace, part.sha256)
    after = read_samples(original, part.file_name, options)[record.part]
    if len(after) != len(before) and (part.selected or part.excluded_strokes or part.pins):
        raise InputError("Read this way, the file has other points. Clear its marks first.")
    read = ReadSample(
        sample=after,
        original=original,
        file_name=part.file_name,
        part=record.part,
        read_options=to_json(options),
        details=part.details,
        kind=item.kind,
    )
    with workspace.changing() as change:
        (stored,) = _store_parts(change, item.case, [read])
        return _amend(change, item, with_part(item, index, replace(part, sample=stored.sample)))
