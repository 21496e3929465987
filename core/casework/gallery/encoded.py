"""One moment of a gallery with its model and embeddings: fitted, extended, saved or read back."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from core.casework.gallery import weights
from core.casework.workspace import Workspace
from core.errors import ConflictError
from core.evidence.method import embed, method_for
from core.evidence.parameter_table import fingerprint
from core.evidence.system import EvidenceSystem
from core.ink.details import Kind
from core.ink.gallery import Gallery
from core.ink.sample import Arrays, Embeddings
from core.progress import Progress
from core.store import models
from core.store.change import now
from core.store.models import GalleryState, ModelRecord
from core.store.packing import digest, pack_arrays, unpack_arrays


@dataclass(frozen=True, eq=False)
class EncodedGallery:
    """One moment of a gallery, with its model."""

    state: GalleryState
    gallery: Gallery
    model: ModelRecord
    arrays: Arrays
    embeddings: Embeddings
    case_revision: int = 0

    @property
    def revision(self) -> int:
        return self.state.revision + self.case_revision

    @property
    def is_outgrown(self) -> bool:
        """Whether the gallery needs a refit, however little of it has changed."""
        return method_for(self.model.kind).is_outgrown(self.arrays, self.gallery, self.embeddings)

    @cached_property
    def system(self) -> EvidenceSystem[Any]:
        return EvidenceSystem.open(
            method_for(self.model.kind), self.arrays, self.gallery, self.embeddings
        )

    @cached_property
    def writer_counts(self) -> tuple[int, int]:
        """How many writers are candidates, and how many are population."""
        genuine = self.gallery.table[~self.gallery.table["simulation"]]
        population = genuine["writer"][genuine["population"]].nunique()
        return genuine["writer"].nunique() - population, population


def is_current(kind: Kind, method_version: int, model: Arrays) -> bool:
    """Whether a stored model was made by the present method, with the present parameters."""
    parameters = str(model.get("parameters"))
    return (method_version, parameters) == (method_for(kind).version, fingerprint(kind))


def fitted(
    workspace: Workspace,
    kind: Kind,
    state: GalleryState,
    gallery: Gallery,
    progress: Progress,
    before: EncodedGallery | None = None,
) -> EncodedGallery:
    """With a new model. The embeddings that `before` holds are used again."""
    method = weights.method(workspace, kind)
    moved = before and with_embeddings(before, gallery, progress)
    embeddings = moved.embeddings if moved else embed(method, gallery, progress)
    arrays = method.fit(gallery, embeddings, progress)
    packed = pack_arrays(arrays | {"parameters": np.array(fingerprint(kind))})
    model = ModelRecord(
        id=digest(packed)[:16],
        kind=kind,
        method_version=method.version,
        fitted_at=now(),
        fitted_on=len(gallery.table),
    )
    # As they will be read back, so that a fresh fit and a stored one answer alike.
    return EncodedGallery(state, gallery, model, unpack_arrays(packed), embeddings)


def with_embeddings(
    prepared: EncodedGallery, gallery: Gallery, progress: Progress
) -> EncodedGallery:
    """Move to another gallery under the same model, encoding only the samples that are new."""
    ids = gallery.table.index
    held = prepared.gallery.table.index.get_indexer(ids)
    if np.array_equal(held, np.arange(len(prepared.embeddings))):
        return replace(prepared, gallery=gallery)
    embeddings = embed(
        method_for(prepared.model.kind), gallery, progress, prepared.embeddings, held
    )
    return replace(prepared, gallery=gallery, embeddings=embeddings)


def stored(
    connection: Connection, state: GalleryState, gallery: Gallery, model: ModelRecord
) -> EncodedGallery | None:
    """The stored model, with those of the gallery's samples that have a stored embedding.

    None where it has none, or was made by another method.
    """
    arrays = unpack_arrays(models.data(connection, model.id))
    if not is_current(model.kind, model.method_version, arrays):
        return None
    ids, packed = [], bytearray()
    for sample_id, embedding in models.codes(connection, model.id):
        ids.append(sample_id)
        packed += embedding
    if not ids:
        return None
    none = method_for(model.kind).encode([])
    embeddings = np.frombuffer(packed, none.dtype).reshape(len(ids), *none.shape[1:])
    encoded = Gallery(pd.DataFrame(index=ids), gallery.load)
    return EncodedGallery(state, encoded, model, arrays, embeddings)


def saved(
    workspace: Workspace, prepared: EncodedGallery, rows: np.ndarray, *, is_new: bool
) -> EncodedGallery:
    kind, model, state = prepared.model.kind, prepared.model, prepared.state
    with workspace.changing() as change:
        current = models.state(change.connection, kind)
        if current.erased_revision > state.revision:
            raise ConflictError("Samples were erased while the model was being fitted. Try again.")
        if is_new:
            models.keep(change.connection, model, pack_arrays(prepared.arrays))
            models.make_current(change.connection, model, state.revision)
            if (current.model_id, current.fitted_revision) != (model.id, state.revision):
                facts = {"kind": kind, "model": model.id, "samples": model.fitted_on}
                change.log("fitted model", facts)
            state = replace(state, model_id=model.id, fitted_revision=state.revision)
        if is_new or current.model_id == model.id:
            ids = prepared.gallery.table.index[rows].tolist()
            packed = (prepared.embeddings[row].tobytes() for row in rows)
            models.add_codes(change.connection, model.id, ids, packed)
    return replace(prepared, state=state)
