"""Making a stored gallery ready to search: fitting when that is due, and encoding what is new."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from core.casework.gallery.encoded import EncodedGallery, fitted, saved, stored, with_embeddings
from core.casework.workspace import Workspace
from core.errors import InputError
from core.ink.details import Kind
from core.ink.gallery import COLUMNS, Gallery
from core.ink.sample import Sample
from core.progress import Progress, silent
from core.store import models, samples
from core.store.models import GalleryState, ModelRecord


def _load(workspace: Workspace, ids: Sequence[int]) -> list[Sample]:
    with workspace.reading() as connection:
        return samples.load(connection, list(ids))


def _table(connection: Connection, kind: Kind, case: int | None, after: int = 0) -> pd.DataFrame:
    rows = samples.gallery_rows(connection, kind, case, COLUMNS, after)
    # As plain tuples, since pandas takes twice as long over the database's own rows.
    table = pd.DataFrame(map(tuple, rows), columns=["id", *COLUMNS]).set_index("id")
    return table.sort_index().astype({"population": bool, "simulation": bool})


def _table_since(
    connection: Connection, kind: Kind, state: GalleryState, before: EncodedGallery | None
) -> pd.DataFrame:
    """The shared table. Where enrolments explain every change, only those are read."""
    if before and before.state.erased_revision == state.erased_revision:
        held = before.gallery.table
        added = _table(connection, kind, None, after=int(held.index[-1]))
        if len(added) == state.revision - before.state.revision:
            return pd.concat([held, added]) if len(added) else held
    return _table(connection, kind, None)


def _as_stored(workspace: Workspace, kind: Kind) -> tuple[GalleryState, Gallery]:
    with workspace.reading() as connection:
        table = _table(connection, kind, None)
        return models.state(connection, kind), Gallery(table, partial(_load, workspace))


def stored_gallery(workspace: Workspace, kind: Kind, case: int | None = None) -> Gallery:
    """The shared gallery of one kind and a case's own suspects, with no model."""
    with workspace.reading() as connection:
        tables = [_table(connection, kind, scope) for scope in {None, case}]
    table = pd.concat([table for table in tables if len(table)] or tables).sort_index()
    return Gallery(table, partial(_load, workspace))


def _standing(workspace: Workspace, kind: Kind, progress: Progress) -> EncodedGallery | None:
    """The shared gallery under its present model. None where it takes a fit."""
    before = workspace.cache.galleries.get(kind)
    with workspace.reading() as connection:
        state = models.state(connection, kind)
        if before and before.state == state:
            return before
        workspace.cache.galleries.pop(kind, None)
        model = models.current(connection, kind)
        if model is None or models.fit_is_due(connection, kind):
            return None
        gallery = Gallery(_table_since(connection, kind, state, before), partial(_load, workspace))
        if before is None or before.model != model:
            before = stored(connection, state, gallery, model)
    if gallery.table.empty or before is None:
        return None
    prepared = replace(with_embeddings(before, gallery, progress), state=state)
    new = np.flatnonzero(~gallery.table.index.isin(before.gallery.table.index))
    if len(new):
        prepared = saved(workspace, prepared, new, is_new=False)
    if state.changed and prepared.is_outgrown:
        return None
    workspace.cache.galleries[kind] = prepared
    return prepared


def _refitted(workspace: Workspace, kind: Kind, progress: Progress) -> EncodedGallery | None:
    workspace.cache.forget_galleries(kind)  # they may hold an erased writer
    state, gallery = _as_stored(workspace, kind)
    if gallery.table.empty:
        return None
    with workspace.reading() as connection:
        model = models.current(connection, kind)
        before = stored(connection, state, gallery, model) if model else None
    prepared = fitted(workspace, kind, state, gallery, progress, before)
    prepared = saved(workspace, prepared, np.arange(len(gallery.table)), is_new=True)
    workspace.cache.galleries[kind] = prepared
    return prepared


def _with_suspects(
    workspace: Workspace, kind: Kind, case: int, shared: EncodedGallery | None, progress: Progress
) -> EncodedGallery | None:
    with workspace.reading() as connection:
        if not samples.any_known(connection, kind, case):
            return shared
        state = shared.state if shared else models.state(connection, kind)
        own = _table(connection, kind, case)
        case_revision = models.case_revision(connection, kind, case)
    # Only the latest case's gallery is kept, since each holds a copy of all the embeddings.
    key = (case, state, case_revision)
    kept_key, kept = workspace.cache.case_galleries.get(kind, (None, None))
    if kept_key == key:
        return kept
    table = pd.concat([shared.gallery.table, own]).sort_index() if shared else own
    gallery = Gallery(table, partial(_load, workspace))
    prepared = shared and with_embeddings(shared, gallery, progress)
    if prepared is None or prepared.model.is_worn(len(own)) or prepared.is_outgrown:
        prepared = fitted(workspace, kind, state, gallery, progress, prepared)
    prepared = replace(prepared, case_revision=case_revision)
    workspace.cache.case_galleries[kind] = key, prepared
    return prepared


def prepare(
    workspace: Workspace,
    kind: Kind,
    *,
    case: int | None = None,
    progress: Progress = silent,
    refit: bool = False,
) -> EncodedGallery | None:
    """The gallery as it stands, with a case's own suspects. None if it holds nothing of the kind.

    Quick while nothing has changed.
    """
    with workspace.cache.locks[kind]:
        shared = None if refit else _standing(workspace, kind, progress)
        shared = shared or _refitted(workspace, kind, progress)
        return shared if case is None else _with_suspects(workspace, kind, case, shared, progress)


def ready(
    workspace: Workspace, kind: Kind, *, case: int | None = None, progress: Progress = silent
) -> EncodedGallery:
    """As `prepare`, for work that cannot go on without known writing."""
    prepared = prepare(workspace, kind, case=case, progress=progress)
    if prepared is None:
        wanted = "signatures" if kind == "signature" else "text"
        raise InputError(f"The gallery holds no known {wanted} to compare with. Enrol some first.")
    return prepared


def open_ahead(workspace: Workspace) -> None:
    """Load the galleries ahead of the first search. A fit is left to work that shows progress."""
    for kind in get_args(Kind):
        with workspace.cache.locks[kind]:
            if prepared := _standing(workspace, kind, silent):
                prepared.system.scorer.get_ready()


def ready_for_pair(
    workspace: Workspace, kind: Kind, case: int, progress: Progress
) -> EncodedGallery:
    """Two signatures can be weighed by the shipped weights alone. Texts need a population."""
    if kind == "text":
        return ready(workspace, kind, case=case, progress=progress)
    prepared = prepare(workspace, kind, case=case, progress=progress)
    return prepared or fitted(workspace, kind, *_as_stored(workspace, kind), progress)


def current_model(workspace: Workspace, kind: Kind) -> ModelRecord | None:
    with workspace.reading() as connection:
        return models.current(connection, kind)


def revision(workspace: Workspace, kind: Kind, case: int | None = None) -> int:
    """Grows with every change to the shared gallery of this kind, or to the case's suspects."""
    with workspace.reading() as connection:
        has_own = case is not None and samples.any_known(connection, kind, case)
        own = models.case_revision(connection, kind, case) if case and has_own else 0
        return models.state(connection, kind).revision + own
