"""Examining a case's item, and freezing the result with everything it was computed from."""

from dataclasses import replace

import msgspec

import core
from core.casework import gallery
from core.casework.cases import periods, touch
from core.casework.cases.items import engine_item, get_item
from core.casework.gallery.encoded import EncodedGallery
from core.casework.gallery.preparation import ready, ready_for_pair, revision
from core.casework.workspace import Workspace, settings
from core.errors import ConflictError, InputError
from core.evidence import system
from core.evidence.system import Finding
from core.ink.details import Details, Kind, Writing
from core.ink.gallery import DETAIL_COLUMNS
from core.ink.sample import Arrays
from core.progress import Progress, silent
from core.records import CaseItem, Examination, KnownInput, Mode
from core.report.content import standing
from core.results import Explanation
from core.store import examinations, log, models
from core.store.packing import pack_arrays

CANDIDATES_KEPT = 10


def _as_compared(item: CaseItem | None) -> CaseItem | None:
    """The item without its notes and its choice of figures, which no engine sees."""
    return item and replace(
        item, parts=tuple(replace(part, pins=(), shown_with=()) for part in item.parts)
    )


def _known_ids(prepared: EncodedGallery, writer: str | None) -> list[int]:
    table = prepared.gallery.table
    return table.index[(table["writer"] == writer) & ~table["simulation"]].tolist()


def require_known(prepared: EncodedGallery, writer: str) -> None:
    if not _known_ids(prepared, writer):
        wanted = "signatures" if prepared.model.kind == "signature" else "text"
        raise InputError(f"This writer has no known {wanted} to compare with. Enrol some first.")


def _known_inputs(prepared: EncodedGallery, writer: str | None) -> tuple[KnownInput, ...]:
    rows = prepared.gallery.table.loc[_known_ids(prepared, writer)].to_dict("index")
    return tuple(
        KnownInput(sample, row["sha256"], Details(**{name: row[name] for name in DETAIL_COLUMNS}))
        for sample, row in rows.items()
    )


def _find(
    workspace: Workspace,
    prepared: EncodedGallery,
    item: CaseItem,
    writer: str | None,
    other: CaseItem | None,
) -> Finding:
    questioned = engine_item(workspace, item)
    if other:
        return prepared.system.pair(questioned, engine_item(workspace, other))
    if writer:
        require_known(prepared, writer)
        return prepared.system.verify(questioned, writer)
    return next(prepared.system.search([questioned], CANDIDATES_KEPT))


def _question(examination: Examination) -> tuple[object, ...]:
    """What decides a result: asking this again can only repeat it."""
    return (
        examination.mode,
        examination.writer if examination.mode == "claim" else None,
        _as_compared(examination.item),
        _as_compared(examination.other_item),
        examination.gallery_revision,
        examination.model,
        examination.method_version,
        examination.software,
        msgspec.json.encode(examination.verbal_scale),
    )


def examine(
    workspace: Workspace,
    item_id: int,
    *,
    writer: str | None = None,
    other_item: int | None = None,
    progress: Progress = silent,
) -> Examination:
    """Search the gallery, weigh one writer, or weigh two items against each other.

    Asking again, with nothing changed since the last answer, gives that answer back.
    """
    item = periods.applied(workspace, get_item(workspace, item_id))
    other = None if other_item is None else get_item(workspace, other_item)
    kind: Kind = item.kind or gallery.sole_kind(gallery.kinds(workspace, item.case))
    if other and (other.id == item.id or other.case != item.case or other.kind not in (kind, None)):
        raise InputError("Choose another item of this case, and of the same kind.")
    if other:
        prepared = ready_for_pair(workspace, kind, item.case, progress)
    else:
        prepared = ready(workspace, kind, case=item.case, progress=progress)
    progress("Comparing", 0, 1)
    finding = _find(workspace, prepared, item, writer, other)
    mode: Mode = "pair" if other else "claim" if writer else "search"
    compared = writer or (finding.candidates[0].writer if finding.candidates else None)
    candidates, population = prepared.writer_counts
    result = Examination(
        id=0,
        run_at="",
        run_by=workspace.actor,
        mode=mode,
        kind=kind,
        item=item,
        other_item=other,
        writer=compared,
        known=_known_inputs(prepared, compared),
        candidates=finding.candidates,
        comparison=periods.stated(finding.comparison, item, compared),
        writers_searched=candidates if mode == "search" else 0,
        population_writers=population,
        roc_curves=prepared.system.scorer.roc_curves(finding.background),
        verbal_scale=msgspec.to_builtins(settings.verbal_scale(workspace)),
        model=prepared.model.id,
        method_version=prepared.model.method_version,
        software=core.__version__,
        gallery_revision=prepared.revision,
    )
    explained = None if other else system.explain(prepared.system.method, finding)
    return _freeze(workspace, prepared, result, finding.background, explained)


def _freeze(
    workspace: Workspace,
    prepared: EncodedGallery,
    result: Examination,
    background: Arrays,
    explained: Explanation | None,
) -> Examination:
    item = result.item
    with workspace.changing() as change:
        connection = change.connection
        for earlier in standing(examinations.of_case(connection, item.case, item.id)):
            if _question(earlier) == _question(result):
                return earlier
        if models.state(connection, result.kind).erased_revision > prepared.state.revision:
            raise ConflictError("Known writing was erased during this search. Run it again.")
        touch(change, item.case)
        if models.record(connection, result.model) is None:
            models.keep(connection, prepared.model, pack_arrays(prepared.arrays))
        result = replace(result, id=change.new_ids("examination")[0], run_at=change.time)
        examinations.add(change, result, pack_arrays(background))
        if explained:
            examinations.add_explanation(change, result.id, explained)
        parts = item.parts + (result.other_item.parts if result.other_item else ())
        facts = {"examination": result.id, "mode": result.mode, "writer": result.writer}
        change.log("examined", facts, case=item.case, searched=[part.sha256 for part in parts])
        return examinations.get(connection, result.id)


def get_examination(workspace: Workspace, examination: int) -> Examination:
    with workspace.reading() as connection:
        return examinations.get(connection, examination)


def examinations_of(workspace: Workspace, case: int, item: int | None = None) -> list[Examination]:
    """Oldest first."""
    with workspace.reading() as connection:
        return examinations.of_case(connection, case, item)


def searches_run(workspace: Workspace, item: CaseItem) -> int:
    """How often the item's files were searched for or compared, in any case or outside one."""
    with workspace.reading() as connection:
        return log.count_searches(connection, [part.sha256 for part in item.parts])


def is_from_another_version(examination: Examination) -> bool:
    """Such a result stays as it is, and a new run may give other figures."""
    return examination.software != core.__version__


def gallery_has_changed(workspace: Workspace, examination: Examination) -> bool:
    now = revision(workspace, examination.kind, examination.item.case)
    return now != examination.gallery_revision


def item_has_changed(workspace: Workspace, examination: Examination) -> bool:
    """Whether the item, or either of a pair, has been edited since."""
    return any(
        _as_compared(get_item(workspace, item.id)) != _as_compared(item)
        for item in (examination.item, examination.other_item)
        if item
    )


def references_of(workspace: Workspace, examination: Examination) -> dict[int, Writing]:
    """All the compared writer's known writing, with its details as they stood then."""
    loaded = gallery.load_samples(workspace, [known.sample for known in examination.known])
    return {
        known.sample: Writing(sample, known.details)
        for known, sample in zip(examination.known, loaded, strict=True)
    }


def explanation(workspace: Workspace, examination: Examination) -> Explanation | None:
    """As it was stored with the result. None for a pair, or with no score.

    Release 0.1.0 stored one only if somebody had looked at it.
    """
    with workspace.reading() as connection:
        return examinations.explanation(connection, examination.id)


def explain_candidate(
    workspace: Workspace, examination: Examination, writer: str, progress: Progress = silent
) -> Explanation | None:
    """The same for a runner-up, worked out now. None once the gallery or the method has moved
    on, since only the leader's explanation is stored.
    """
    if writer == examination.writer:
        return explanation(workspace, examination)
    if is_from_another_version(examination) or gallery_has_changed(workspace, examination):
        return None
    prepared = ready(workspace, examination.kind, case=examination.item.case, progress=progress)
    if prepared.model.id != examination.model:
        return None
    item = engine_item(workspace, examination.item)
    return system.explain(prepared.system.method, prepared.system.verify(item, writer))
