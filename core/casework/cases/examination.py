"""Examining a case's item, and freezing the result with everything it was computed from."""

from dataclasses import dataclass, replace

import msgspec

import core
from core.casework import gallery
from core.casework.cases import disputed_name, periods, touch, writer_names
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
from core.records import Case, CaseItem, Examination, KnownInput, Mode
from core.report.content import standing
from core.results import Explanation
from core.store import examinations, log, models
from core.store.packing import pack_arrays

CANDIDATES_KEPT = 10


def _as_compared(item: CaseItem | None) -> CaseItem | None:
    """The item without its notes, exhibit number and choice of figures, which no engine sees."""
    return item and replace(
        item, exhibit="", parts=tuple(replace(part, pins=(), shown_with=()) for part in item.parts)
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


@dataclass(frozen=True)
class _Found:
    finding: Finding
    writer: str | None = None
    known: tuple[KnownInput, ...] = ()
    in_another_name: bool = False


def _pair(
    workspace: Workspace, prepared: EncodedGallery, item: CaseItem, other: CaseItem
) -> _Found:
    if other.signed_as and disputed_name.is_another_name(
        item, other.signed_as, prepared.model.kind
    ):
        return _Found(Finding(disputed_name.TWO_NAMES), in_another_name=True)
    return _Found(prepared.system.pair(*(engine_item(workspace, each) for each in (item, other))))


def _claim(workspace: Workspace, prepared: EncodedGallery, item: CaseItem, writer: str) -> _Found:
    require_known(prepared, writer)
    questioned, known = engine_item(workspace, item), _known_inputs(prepared, writer)
    name = gallery.writer(workspace, writer).name
    if not disputed_name.is_another_name(item, name, prepared.model.kind):
        return _Found(prepared.system.verify(questioned, writer), writer, known)
    if not (attempts := disputed_name.attempts(item, known)):
        return _Found(Finding(disputed_name.NOT_COMPARABLE), writer, known, in_another_name=True)
    own = {each.sample for each in known if each not in attempts}
    found = prepared.system.verify(replace(questioned, excluded=questioned.excluded | own), writer)
    found = replace(found, comparison=disputed_name.against_attempts(found.comparison, attempts))
    return _Found(found, writer, attempts, in_another_name=True)


def _search(workspace: Workspace, prepared: EncodedGallery, item: CaseItem) -> _Found:
    finding = next(prepared.system.search([engine_item(workspace, item)], CANDIDATES_KEPT))
    if not finding.candidates:
        return _Found(finding)
    leader = finding.candidates[0].writer
    known, name = _known_inputs(prepared, leader), gallery.writer(workspace, leader).name
    another = disputed_name.is_another_name(item, name, prepared.model.kind)
    if another and disputed_name.attempts(item, known):
        found = _claim(workspace, prepared, item, leader)
        return replace(found, finding=replace(found.finding, candidates=finding.candidates))
    return _Found(finding, leader, known)


def _question(examination: Examination) -> tuple[object, ...]:
    """What decides a result: asking this again can only repeat it."""
    return (
        examination.mode,
        examination.writer if examination.mode == "claim" else None,
        examination.in_another_name,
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
    mode: Mode = "pair" if other else "claim" if writer else "search"
    if other:
        found = _pair(workspace, prepared, item, other)
    elif writer:
        found = _claim(workspace, prepared, item, writer)
    else:
        found = _search(workspace, prepared, item)
    finding = found.finding
    candidates, population = prepared.writer_counts
    result = Examination(
        id=0,
        run_at="",
        run_by=workspace.actor,
        mode=mode,
        kind=kind,
        item=item,
        other_item=other,
        writer=found.writer,
        known=found.known,
        candidates=finding.candidates,
        comparison=periods.stated(finding.comparison, item, found.writer),
        writers_searched=candidates if mode == "search" else 0,
        population_writers=population,
        roc_curves=prepared.system.scorer.roc_curves(finding.background),
        verbal_scale=msgspec.to_builtins(settings.verbal_scale(workspace)),
        model=prepared.model.id,
        method_version=prepared.model.method_version,
        software=core.__version__,
        gallery_revision=prepared.revision,
        in_another_name=found.in_another_name,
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


def writers_of(workspace: Workspace, case: Case) -> dict[str, str]:
    """The writers whom the case names or has weighed, by code, under what it calls them.

    Once results are open, those whom a search has listed are among them.
    """
    own, _ = gallery.list_writers(workspace, case=case.id, limit=None)
    results = examinations_of(workspace, case.id)
    codes = {case.suspect, *(writer.code for writer in own)}
    codes |= {result.writer for result in results if result.mode == "claim"}
    codes |= {c.writer for result in results for c in result.candidates if not case.withheld}
    names = writer_names(workspace, case, [code for code in codes if code])
    return dict(sorted(names.items(), key=lambda entry: entry[1]))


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
