"""A case's many items at once: sweeping them for copies, grouping them, and keeping the result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast, get_args

import msgspec

import core
from core.casework import gallery
from core.casework.cases import items, touch
from core.casework.gallery import preparation
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.grouping.findings import Findings, NamedKnown
from core.grouping.frozen import CaseFindings, CaseGrouping, Exhibit
from core.grouping.result import Grouping, KnownFinding
from core.ink.details import Kind, Writing
from core.progress import Progress, silent
from core.records import Case, CaseItem
from core.report.content import part_labels
from core.store import groupings, samples
from core.store.packing import to_json

if TYPE_CHECKING:
    from core.grouping.heap import Grower


def exhibits_of(held: Sequence[CaseItem], kind: Kind) -> tuple[Exhibit, ...]:
    """Each sample of this kind, or of no stated kind, once: as the earliest item holds it."""
    found: dict[int, Exhibit] = {}
    for item in (item for item in held if item.kind in (kind, None)):
        for label, part in zip(part_labels(item), item.parts, strict=True):
            found.setdefault(part.sample, Exhibit(item.id, label, replace(part, pins=())))
    return tuple(found.values())


def writings_of(workspace: Workspace, exhibits: Sequence[Exhibit]) -> list[Writing]:
    """What is compared of each: without what the examiner left out."""
    whole = gallery.load_samples(workspace, [exhibit.part.sample for exhibit in exhibits])
    return [items.as_writing(e.part, sample) for e, sample in zip(exhibits, whole, strict=True)]


def _compare_all(
    workspace: Workspace | None,
    writings: Sequence[Writing],
    kind: Kind,
    case: int | None,
    progress: Progress,
) -> tuple[Grouping, dict[int, KnownFinding], int]:
    """The grouping, the findings about known samples by id, and how many were searched."""
    from core.grouping.heap import Heap  # slow to import, and a stored grouping needs none of it

    known = preparation.stored_gallery(workspace, kind, case) if workspace else None
    grower = _grower(workspace, kind, case, progress)
    heap = Heap([writing.sample for writing in writings], kind, grower, progress)
    if known is None:
        return heap.grouping, {}, 0
    return heap.grouping, dict(heap.against(known, progress)), len(known.table)


def _grower(
    workspace: Workspace | None, kind: Kind, case: int | None, progress: Progress
) -> "Grower":
    if kind == "signature":
        from core.grouping.hand_model import shipped
        from core.grouping.signatures import SignatureTrees

        return partial(SignatureTrees, model=shipped())
    from core.evidence.text.scorer import TextScorer
    from core.grouping.texts import TextTrees

    fitted = workspace and preparation.prepare(workspace, kind, case=case, progress=progress)
    return partial(TextTrees, scorer=cast(TextScorer, fitted.system.scorer) if fitted else None)


def group_files(
    workspace: Workspace,
    writings: Sequence[Writing],
    labels: Sequence[str],
    kind: Kind,
    threshold: float = 0.0,
    progress: Progress = silent,
) -> Findings:
    """Group writing outside any case. A search of the gallery is logged, but nothing is kept."""
    existing = workspace if workspace.exists else None
    grouping, known, searched = _compare_all(existing, writings, kind, None, progress)
    if not searched:
        return Findings(grouping, labels, (), threshold)
    with workspace.changing() as change:
        hashes = [writing.sample.sha256 for writing in writings]
        change.log("grouped files", {"kind": kind, "sha256": hashes}, searched=hashes)
    return Findings(grouping, labels, _named(workspace, known), threshold)


def group_case(
    workspace: Workspace, case: int, kind: Kind, progress: Progress = silent
) -> CaseGrouping:
    """Group the case's items of one kind. The result replaces any earlier one, and is logged."""
    exhibits = exhibits_of(items.items_of(workspace, case), kind)
    if len(exhibits) < 2:
        raise InputError("Grouping needs at least two questioned items of one kind.")
    revision = preparation.revision(workspace, kind, case)
    writings = writings_of(workspace, exhibits)
    grouping, known, searched = _compare_all(workspace, writings, kind, case, progress)
    with workspace.changing() as change:
        touch(change, case)
        samples.records(change.connection, list(known))  # refuses if one was erased meanwhile
        frozen = CaseGrouping(
            case=case,
            run_at=change.time,
            run_by=change.actor,
            software=core.__version__,
            exhibits=exhibits,
            known_searched=searched,
            gallery_revision=revision,
            grouping=grouping,
        )
        groupings.save(change, case, kind, to_json(frozen))
        groupings.replace_known(change, case, kind, {id_: to_json(f) for id_, f in known.items()})
        facts = {"kind": kind, "samples": len(exhibits), "known": searched}
        hashes = [exhibit.part.sha256 for exhibit in exhibits] if searched else []
        change.log("grouped items", facts, case=case, searched=hashes)
    return frozen


def keep_threshold(workspace: Workspace, seen: CaseGrouping, threshold: float) -> None:
    """Choose the threshold at which the report shows the groups."""
    kind = seen.grouping.kind
    with workspace.changing() as change:
        if groupings.get(change.connection, seen.case, kind) != to_json(seen):
            raise ConflictError("The grouping has changed since this page was drawn. Look again.")
        touch(change, seen.case)
        groupings.save(change, seen.case, kind, to_json(replace(seen, threshold=threshold)))
        change.log("chose threshold", {"kind": kind, "threshold": threshold}, case=seen.case)


def findings_of(workspace: Workspace, case: Case) -> dict[Kind, CaseFindings]:
    """The case's groupings. A blind case is told nothing of known writing."""
    found = {}
    for kind in get_args(Kind):
        with workspace.reading() as connection:
            record = groupings.get(connection, case.id, kind)
            records = {} if case.withheld else groupings.known(connection, case.id, kind)
        if record:
            frozen = msgspec.json.decode(record, type=CaseGrouping)
            known = {id_: msgspec.json.decode(r, type=KnownFinding) for id_, r in records.items()}
            outdated = _what_has_changed(workspace, frozen)
            found[kind] = CaseFindings(frozen, _named(workspace, known), outdated)
    return found


def _named(workspace: Workspace, known: dict[int, KnownFinding]) -> tuple[NamedKnown, ...]:
    records = gallery.sample_records(workspace, list(known))
    names = gallery.names(workspace, {record.writer for record in records if record.writer})
    return tuple(
        NamedKnown(record.id, names[record.writer], record.file_name, known[record.id])
        for record in records
        if record.writer
    )


def _what_has_changed(workspace: Workspace, frozen: CaseGrouping) -> str:
    kind = frozen.grouping.kind
    if exhibits_of(items.items_of(workspace, frozen.case), kind) != frozen.exhibits:
        return "Items have been added, removed or changed since they were grouped."
    if preparation.revision(workspace, kind, frozen.case) != frozen.gallery_revision:
        return "The known writing has changed since the items were grouped."
    return ""
