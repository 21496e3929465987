"""A case's questioned items: adding them, and the examiner's choices about each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec
from sqlalchemy import Connection

from core.casework import gallery
from core.casework.cases import begin, touch
from core.casework.cases.amendment import differences, merged
from core.casework.gallery import intake
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.formats.options import ReadOptions
from core.formats.read import read_samples
from core.formats.source import Loaded, Source
from core.ink.details import Kind, Writing
from core.ink.gallery import Item
from core.ink.sample import Flags, Sample
from core.ink.selection import kept_points
from core.plurals import listed
from core.progress import Progress, silent
from core.records import CaseItem, Part
from core.store import cases, examinations, samples
from core.store.change import Change
from core.store.packing import to_json
from core.store.samples import ReadSample

_SETS_NAMED, _ITEMS_NAMED = 3, 6


def get_item(workspace: Workspace, item: int) -> CaseItem:
    with workspace.reading() as connection:
        return cases.item(connection, item)


def items_of(workspace: Workspace, case: int) -> list[CaseItem]:
    with workspace.reading() as connection:
        return cases.items(connection, case)


def kept(sample: Sample, part: Part) -> Flags:
    """Which points of the part's whole sample are compared."""
    return kept_points(sample, part.selected, [stroke.target for stroke in part.excluded_strokes])


def as_writing(part: Part, whole: Sample) -> Writing:
    """What the engines see of one part."""
    keep = kept(whole, part)
    return Writing(whole if keep.all() else whole.subset(keep), part.details)


def as_item(item: CaseItem, whole: Sequence[Sample]) -> Item:
    """What the engines see of an item, given each part's whole sample."""
    return Item(
        tuple(as_writing(part, sample) for part, sample in zip(item.parts, whole, strict=True)),
        excluded=frozenset(reference.target for reference in item.excluded_references),
        accepted=frozenset(item.accepted_references),
        same_device=item.same_device,
    )


def whole_samples(workspace: Workspace, item: CaseItem) -> list[Sample]:
    return gallery.load_samples(workspace, [part.sample for part in item.parts])


def engine_item(workspace: Workspace, item: CaseItem) -> Item:
    return as_item(item, whole_samples(workspace, item))


def _store_parts(change: Change, case: int, reads: Sequence[ReadSample]) -> tuple[Part, ...]:
    questioned = [replace(read, simulation=False) for read in reads]
    stored = samples.add(change, questioned, [None] * len(reads), case)
    return tuple(
        Part(sample=id_, sha256=read.sample.sha256, file_name=read.file_name, details=read.details)
        for id_, read in zip(stored, reads, strict=True)
    )


def _add(change: Change, case: int, kind: Kind | None, parts: tuple[Part, ...]) -> CaseItem:
    touch(change, case)
    (number,) = change.new_ids(f"item of case {case}")
    (id_,) = change.new_ids("item")
    item = CaseItem(id=id_, case=case, label=f"Q{number}", kind=kind, parts=parts)
    cases.save_item(change, item)
    change.log("added item", {"item": id_, "sha256": [part.sha256 for part in parts]}, case=case)
    return item


def _receive(change: Change, case: int, kind: Kind | None, reads: Sequence[ReadSample]) -> CaseItem:
    cases.get(change.connection, case)
    return _add(change, case, kind, _store_parts(change, case, reads))


def add_item(workspace: Workspace, case: int, sources: Sequence[Source]) -> CaseItem:
    """Add the sources' writing as one new item, even where the case holds the same bytes."""
    reads = [read for source in sources for read in intake.read(source)]
    with workspace.changing() as change:
        return _receive(change, case, intake.common_kind(sources), reads)


def add_files(
    workspace: Workspace,
    case: int,
    files: Sequence[tuple[Source, Loaded]],
    *,
    token: str,
    progress: Progress = silent,
) -> list[CaseItem]:
    """Add each file as an item of its own: all of them, or after a fault none.

    Repeating a `token`, as a double click does, adds nothing.
    """
    added: list[CaseItem] = []
    with workspace.changing() as change:
        if change.new_ids(f"upload {token} to case {case}")[0] == 1:
            for source, loaded in files:
                progress("Adding files", len(added), len(files))
                added.append(_receive(change, case, source.kind, intake.samples_in(source, loaded)))
    return added


def start_case_with(workspace: Workspace, source: Source, *, token: str) -> CaseItem:
    """The first item of the draft case that `token` starts. An empty case is given `source`."""
    reads = intake.read(source)
    with workspace.changing() as change:
        case = begin(change, token).id
        held = cases.items(change.connection, case)
        return held[0] if held else _receive(change, case, source.kind, reads)


def identical_items(workspace: Workspace, held: Sequence[CaseItem]) -> list[list[CaseItem]]:
    """The sets of items that were given as separate files with the same bytes, oldest first."""
    with workspace.reading() as connection:
        return _identical(connection, held)


def identical_notice(workspace: Workspace, held: Sequence[CaseItem]) -> str:
    """Which of the items are identical files, in words. Empty if none are."""
    sets = identical_items(workspace, held)
    sentences = [
        f"{listed([item.label for item in same], most=_ITEMS_NAMED)} are identical files."
        for same in sets[:_SETS_NAMED]
    ]
    if len(sets) > _SETS_NAMED:
        sentences.append(f"The case has {len(sets):,} such sets in all.")
    return " ".join([*sentences, "Each is kept as an exhibit of its own."]) if sets else ""


def _identical(connection: Connection, held: Sequence[CaseItem]) -> list[list[CaseItem]]:
    hashes = Counter(part.sha256 for item in held for part in item.parts)
    owners = {part.sample: item for item in held for part in item.parts if hashes[part.sha256] > 1}
    # The samples within one file share its hash, and are told apart by their place in it.
    alike: dict[tuple[str, int], dict[int, CaseItem]] = defaultdict(dict)
    for record in samples.records(connection, list(owners)):
        alike[record.sha256, record.part][owners[record.id].id] = owners[record.id]
    sets = {tuple(found): list(found.values()) for found in alike.values() if len(found) > 1}
    return list(sets.values())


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


def _samples(parts: Sequence[Part]) -> tuple[int, ...]:
    return tuple(part.sample for part in parts)


def _items_made_of(
    change: Change, case: int, kind: Kind | None, groups: Sequence[tuple[Part, ...]]
) -> list[CaseItem]:
    """An earlier item of the same samples is reused, and takes over the marks made since."""
    held = {_samples(item.parts): item for item in cases.items(change.connection, case)}
    found = [held.get(_samples(parts)) or _add(change, case, kind, parts) for parts in groups]
    return [_amend(change, i, replace(i, parts=p)) for i, p in zip(found, groups, strict=True)]


def pool_beside(workspace: Workspace, case: int, kind: Kind, parts: Sequence[Part]) -> CaseItem:
    """Pool these parts as a further item. The items that they come from stay as they are."""
    with workspace.changing() as change:
        return _items_made_of(change, case, kind, [tuple(parts)])[0]


def regroup(workspace: Workspace, old: Sequence[int], *, pooled: bool) -> list[CaseItem]:
    """Pool these items' parts as one new item, or give each part its own.

    The old items go, except those that have been examined.
    """
    with workspace.changing() as change:
        items = [cases.item(change.connection, item) for item in old]
        kinds = {item.kind for item in items} - {None}
        if len(kinds) > 1 or len({item.case for item in items}) != 1:
            raise InputError("Only items of one case, and of one kind, can be pooled.")
        if pooled and (twins := _identical(change.connection, items)):
            raise InputError(
                f"{twins[0][0].label} and {twins[0][1].label} are identical files, so pooling "
                "them would count the same writing twice. Choose one of them."
            )
        case, kind = items[0].case, next(iter(kinds), None)
        parts = tuple({part.sample: part for item in items for part in item.parts}.values())
        new = _items_made_of(change, case, kind, [parts] if pooled else [(p,) for p in parts])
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
    if (part.selected or part.excluded_strokes) and (
        (after.stroke != before.stroke) | (after.contact != before.contact)
    ).any():
        raise InputError(
            "Read this way, the file has other strokes. Clear its selection and put back the "
            "strokes that you left out first."
        )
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
