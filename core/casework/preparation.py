"""Making a stored gallery ready to search: fitting when that is due, and encoding what is new."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, get_args

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.ink.details import Kind
from core.ink.gallery import COLUMNS, Gallery
from core.ink.sample import Floats, Sample
from core.progress import Progress, silent
from core.store import models, samples
from core.store.change import now
from core.store.models import GalleryState, ModelRecord
from core.store.packing import digest, pack_arrays, unpack_arrays

if TYPE_CHECKING:
    from core.evidence.method import Arrays, Method, Searcher

_ENCODE_AT_ONCE = 500


def method_for(kind: Kind) -> "Method":
    # Imported here, since a command needs at most one of them and each takes a moment.
    if kind == "signature":
        from core.evidence.signature.method import SignatureMethod

        return SignatureMethod()
    from core.evidence.text.method import TextMethod

    return TextMethod()


@dataclass(frozen=True, eq=False)
class Prepared:
    """One moment of a gallery, with its model."""

    state: GalleryState
    gallery: Gallery
    model: ModelRecord
    arrays: "Arrays"
    codes: Floats
    case_revision: int = 0

    @property
    def revision(self) -> int:
        return self.state.revision + self.case_revision

    @cached_property
    def searcher(self) -> "Searcher":
        return method_for(self.model.kind).open(self.arrays, self.gallery, self.codes)

    @cached_property
    def writer_counts(self) -> tuple[int, int]:
        """How many writers are candidates, and how many are population."""
        genuine = self.gallery.table[~self.gallery.table["simulation"]]
        population = genuine["writer"][genuine["population"]].nunique()
        return genuine["writer"].nunique() - population, population


def _load(workspace: Workspace, ids: Sequence[int]) -> list[Sample]:
    with workspace.reading() as connection:
        return samples.load(connection, list(ids))


def _table(connection: Connection, kind: Kind, case: int | None, after: int = 0) -> pd.DataFrame:
    rows = samples.gallery_rows(connection, kind, case, COLUMNS, after)
    table = pd.DataFrame(rows, columns=["id", *COLUMNS]).set_index("id").sort_index()
    return table.astype({"population": bool, "simulation": bool})


def _table_since(
    connection: Connection, kind: Kind, state: GalleryState, before: Prepared | None
) -> pd.DataFrame:
    """The shared table. Where enrolments explain every change, only those are read."""
    if before and before.state.erased_revision == state.erased_revision:
        held = before.gallery.table
        added = _table(connection, kind, None, after=int(held.index[-1]))
        if len(added) == state.revision - before.state.revision:
            return pd.concat([held, added]) if len(added) else held
    return _table(connection, kind, None)


def stored_gallery(workspace: Workspace, kind: Kind) -> Gallery:
    """The shared gallery of one kind, with no model."""
    with workspace.reading() as connection:
        return Gallery(_table(connection, kind, None), partial(_load, workspace))


def _fit(kind: Kind, state: GalleryState, gallery: Gallery, progress: Progress) -> Prepared:
    method = method_for(kind)
    arrays, codes = method.fit(gallery, progress)
    packed = pack_arrays(arrays)
    model = ModelRecord(
        id=digest(packed)[:16],
        kind=kind,
        method_version=method.version,
        fitted_at=now(),
        fitted_on=len(gallery.table),
    )
    # As they will be read back, so that a fresh fit and a stored one answer alike.
    return Prepared(state, gallery, model, unpack_arrays(packed), np.asarray(codes, np.float32))


def _with_codes(prepared: Prepared, gallery: Gallery, progress: Progress) -> Prepared:
    """Move to another gallery under the same model, encoding only the samples that are new."""
    ids = gallery.table.index
    held = prepared.gallery.table.index.get_indexer(ids)
    if len(held) == len(prepared.codes) and (held >= 0).all():
        return replace(prepared, gallery=gallery)
    codes = prepared.codes[held]
    new = np.flatnonzero(held < 0)
    for start in range(0, len(new), _ENCODE_AT_ONCE):
        progress("Encoding new samples", start, len(new))
        rows = new[start : start + _ENCODE_AT_ONCE]
        writings = list(gallery.references(ids[rows].tolist()).values())
        codes[rows] = method_for(prepared.model.kind).encode(prepared.arrays, writings)
    return replace(prepared, gallery=gallery, codes=codes)


def _stored(
    connection: Connection, state: GalleryState, gallery: Gallery, model: ModelRecord
) -> Prepared | None:
    """The stored model, with those of the gallery's samples that have a stored code."""
    ids, packed = [], bytearray()
    for sample_id, code in models.codes(connection, model.id):
        ids.append(sample_id)
        packed += code
    if not ids:
        return None
    coded = Gallery(pd.DataFrame(index=ids), gallery.load)
    codes = np.frombuffer(packed, np.float32).reshape(len(ids), -1)
    return Prepared(state, coded, model, unpack_arrays(models.data(connection, model.id)), codes)


def _save(workspace: Workspace, prepared: Prepared, rows: np.ndarray, *, fitted: bool) -> Prepared:
    kind, model, state = prepared.model.kind, prepared.model, prepared.state
    with workspace.changing() as change:
        current = models.state(change.connection, kind)
        if current.erased_revision > state.revision:
            raise ConflictError("Samples were erased while the model was being fitted. Try again.")
        if fitted:
            models.keep(change.connection, model, pack_arrays(prepared.arrays))
            models.make_current(change.connection, model, state.revision)
            if (current.model_id, current.fitted_revision) != (model.id, state.revision):
                facts = {"kind": kind, "model": model.id, "samples": model.fitted_on}
                change.log("fitted model", facts)
            state = replace(state, model_id=model.id, fitted_revision=state.revision)
        if fitted or current.model_id == model.id:
            ids = prepared.gallery.table.index[rows].tolist()
            packed = (prepared.codes[row].tobytes() for row in rows)
            models.add_codes(change.connection, model.id, ids, packed)
    return replace(prepared, state=state)


def _shared(workspace: Workspace, kind: Kind, progress: Progress, refit: bool) -> Prepared | None:
    before: Prepared | None = workspace.cache.get(("prepared", kind))
    with workspace.reading() as connection:
        state = models.state(connection, kind)
        if before and before.state == state and not refit:
            return before
        gallery = Gallery(_table_since(connection, kind, state, before), partial(_load, workspace))
        model = models.current(connection, kind)
        outdated = model is not None and model.method_version != method_for(kind).version
        if model is None or refit or outdated or models.fit_is_due(connection, kind):
            before = None
        elif before is None or before.model != model:
            before = _stored(connection, state, gallery, model)
    workspace.cache.pop(("prepared", kind), None)
    if gallery.table.empty:
        return None
    if before is None or method_for(kind).is_outgrown(before.arrays, gallery):
        prepared = _fit(kind, state, gallery, progress)
        prepared = _save(workspace, prepared, np.arange(len(gallery.table)), fitted=True)
    else:
        prepared = replace(_with_codes(before, gallery, progress), state=state)
        new = np.flatnonzero(~gallery.table.index.isin(before.gallery.table.index))
        if len(new):
            prepared = _save(workspace, prepared, new, fitted=False)
    workspace.cache["prepared", kind] = prepared
    return prepared


def _with_suspects(
    workspace: Workspace, kind: Kind, case: int, shared: Prepared | None, progress: Progress
) -> Prepared | None:
    with workspace.reading() as connection:
        if not samples.any_known(connection, kind, case):
            return shared
        state = shared.state if shared else models.state(connection, kind)
        own = _table(connection, kind, case)
        case_revision = models.case_revision(connection, kind, case)
    # Only the latest case's gallery is kept, since each holds a copy of all the codes.
    key = (case, state, case_revision)
    kept_key, kept = workspace.cache.get(("prepared for a case", kind), (None, None))
    if kept_key == key:
        return kept
    table = pd.concat([shared.gallery.table, own]).sort_index() if shared else own
    gallery = Gallery(table, partial(_load, workspace))
    if (
        shared is None
        or len(own) >= models.REFIT_SHARE * shared.model.fitted_on
        or method_for(kind).is_outgrown(shared.arrays, gallery)
    ):
        prepared = _fit(kind, state, gallery, progress)
    else:
        prepared = _with_codes(shared, gallery, progress)
    prepared = replace(prepared, case_revision=case_revision)
    workspace.cache["prepared for a case", kind] = key, prepared
    return prepared


def prepare(
    workspace: Workspace,
    kind: Kind,
    *,
    case: int | None = None,
    progress: Progress = silent,
    refit: bool = False,
) -> Prepared | None:
    """The gallery as it stands, with a case's own suspects. None if it holds nothing of the kind.

    Quick while nothing has changed.
    """
    with workspace.cache.setdefault(("lock", kind), threading.Lock()):
        shared = _shared(workspace, kind, progress, refit)
        return shared if case is None else _with_suspects(workspace, kind, case, shared, progress)


def ready(
    workspace: Workspace, kind: Kind, *, case: int | None = None, progress: Progress = silent
) -> Prepared:
    """As `prepare`, for work that cannot go on without known writing."""
    prepared = prepare(workspace, kind, case=case, progress=progress)
    if prepared is None:
        wanted = "signatures" if kind == "signature" else "text"
        raise InputError(f"The gallery holds no known {wanted} to compare with. Enrol some first.")
    return prepared


def open_ahead(workspace: Workspace) -> None:
    """Load the galleries ahead of the first search. A fit is left to work that shows progress."""
    for kind in get_args(Kind):
        with workspace.reading() as connection:
            due = models.fit_is_due(connection, kind)
        if not due and (prepared := prepare(workspace, kind)):
            prepared.searcher.roc_curves()


def ready_for_pair(workspace: Workspace, kind: Kind, case: int, progress: Progress) -> Prepared:
    """Two signatures can be weighed by the shipped weights alone. Texts need a population."""
    if kind == "signature" and prepare(workspace, kind, case=case, progress=progress) is None:
        with workspace.reading() as connection:
            state = models.state(connection, kind)
        return _fit(kind, state, stored_gallery(workspace, kind), progress)
    return ready(workspace, kind, case=case, progress=progress)


def current_model(workspace: Workspace, kind: Kind) -> ModelRecord | None:
    with workspace.reading() as connection:
        return models.current(connection, kind)


def revision(workspace: Workspace, kind: Kind, case: int | None = None) -> int:
    """Grows with every change to the shared gallery of this kind, or to the case's suspects."""
    with workspace.reading() as connection:
        has_own = case is not None and samples.any_known(connection, kind, case)
        own = models.case_revision(connection, kind, case) if case and has_own else 0
        return models.state(connection, kind).revision + own
