"""Fitted models, each sample's code under them, and how far each gallery has moved on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Row, exists, select

from core.ink.details import Kind
from core.store import tables as t
from core.store.change import Change

REFIT_SHARE = 0.25


@dataclass(frozen=True)
class GalleryState:
    revision: int = 0
    fitted_revision: int = 0
    erased_revision: int = 0
    model_id: str | None = None

    @property
    def changed(self) -> int:
        """Samples, since the fit."""
        return self.revision - self.fitted_revision


@dataclass(frozen=True, kw_only=True)
class ModelRecord:
    id: str
    """The start of the SHA-256 of its arrays."""
    kind: Kind
    method_version: int
    fitted_at: str
    fitted_on: int
    """The number of samples."""

    def is_worn(self, changed: int) -> bool:
        return changed >= REFIT_SHARE * self.fitted_on


def state(connection: Connection, kind: Kind) -> GalleryState:
    columns = [column for column in t.galleries.c if column.name != "kind"]
    row = connection.execute(select(*columns).where(t.galleries.c.kind == kind)).first()
    return GalleryState(**row._asdict()) if row else GalleryState()


def _set_state(connection: Connection, kind: Kind, **changes: int | str | None) -> None:
    row = {"kind": kind, **vars(state(connection, kind)), **changes}
    connection.execute(t.galleries.delete().where(t.galleries.c.kind == kind))
    connection.execute(t.galleries.insert(), row)


def _case_counter(kind: Kind, case: int) -> str:
    return f"known {kind} of case {case}"


def note_change(change: Change, kind: Kind, case: int | None, samples: int) -> None:
    """Count a change to the shared gallery, or to a case's own suspects."""
    if case is None:
        grown = state(change.connection, kind).revision + samples
        _set_state(change.connection, kind, revision=grown)
    else:
        change.new_ids(_case_counter(kind, case), samples)


def case_revision(connection: Connection, kind: Kind, case: int) -> int:
    named = t.counters.c.name == _case_counter(kind, case)
    return connection.scalar(select(t.counters.c.value).where(named)) or 0


def retire(connection: Connection, kind: Kind) -> None:
    """Have the next comparison fit a new model."""
    _set_state(connection, kind, revision=state(connection, kind).revision + 1, model_id=None)
    drop_unused(connection)


def note_erasure(connection: Connection, kind: Kind) -> None:
    """Retire the model, which may have learnt from what was erased."""
    retire(connection, kind)
    _set_state(connection, kind, erased_revision=state(connection, kind).revision)


def record(connection: Connection, model: str) -> ModelRecord | None:
    columns = [column for column in t.models.c if column.name != "data"]
    row = connection.execute(select(*columns).where(t.models.c.id == model)).first()
    return ModelRecord(**row._asdict()) if row else None


def current(connection: Connection, kind: Kind) -> ModelRecord | None:
    model = state(connection, kind).model_id
    return record(connection, model) if model else None


def fit_is_due(connection: Connection, kind: Kind) -> bool:
    """What the counts alone can tell, without loading the model."""
    model = current(connection, kind)
    return model is None or model.is_worn(state(connection, kind).changed)


def data(connection: Connection, model: str) -> bytes:
    return connection.execute(select(t.models.c.data).where(t.models.c.id == model)).scalar_one()


def keep(connection: Connection, model: ModelRecord, packed: bytes) -> None:
    if record(connection, model.id) is None:
        connection.execute(t.models.insert(), {**vars(model), "data": packed})


def make_current(connection: Connection, model: ModelRecord, revision: int) -> None:
    # Equal arrays have one id, yet may since have been fitted on more samples.
    connection.execute(t.models.update().where(t.models.c.id == model.id), vars(model))
    _set_state(connection, model.kind, model_id=model.id, fitted_revision=revision)
    drop_unused(connection)


def drop_unused(connection: Connection) -> None:
    """Only a current model needs codes. An older one stays while a frozen result names it."""
    in_use = exists().where(t.galleries.c.model_id == t.models.c.id)
    retired = list(connection.scalars(select(t.models.c.id).where(~in_use)))
    frozen = exists().where(t.examinations.c.model_id == t.models.c.id)
    connection.execute(t.codes.delete().where(t.codes.c.model_id.in_(retired)))
    connection.execute(t.models.delete().where(t.models.c.id.in_(retired), ~frozen))


def codes(connection: Connection, model: str) -> Iterable[Row[int, bytes]]:
    """Each coded sample's id and code, in rising order of id."""
    query = select(t.codes.c.sample_id, t.codes.c.data).where(t.codes.c.model_id == model)
    ordered = query.order_by(t.codes.c.sample_id)
    return connection.execute(ordered, execution_options={"yield_per": 2000})


def add_codes(
    connection: Connection, model: str, ids: Sequence[int], packed: Iterator[bytes]
) -> None:
    """Store the codes, but for those that another process has stored meanwhile."""
    query = select(t.codes.c.sample_id).where(t.codes.c.model_id == model)
    held = set(connection.scalars(query.where(t.codes.c.sample_id >= min(ids))))
    rows = [
        {"model_id": model, "sample_id": sample_id, "data": code}
        for sample_id, code in zip(ids, packed, strict=True)
        if sample_id not in held
    ]
    if rows:
        connection.execute(t.codes.insert(), rows)
