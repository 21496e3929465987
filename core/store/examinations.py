"""Frozen results. They are added, and never changed."""

import msgspec
from sqlalchemy import Connection, select

from core.errors import ConflictError
from core.records import Examination
from core.results import Explanation
from core.store import tables as t
from core.store.change import Change
from core.store.packing import to_json

_GONE = "This result is no longer in the workspace."


def add(change: Change, examination: Examination, background: bytes) -> None:
    record = to_json(examination)
    row = {"item_id": examination.item.id, "model_id": examination.model or None, "record": record}
    change.add(t.examinations, [{"id": examination.id, "background": background, **row}])
    relied_on = (
        {"examination_id": examination.id, "sample_id": k.sample} for k in examination.known
    )
    change.add(t.relied_on, relied_on)


def get(connection: Connection, examination: int) -> Examination:
    query = select(t.examinations.c.record).where(t.examinations.c.id == examination)
    if (record := connection.scalar(query)) is None:
        raise ConflictError(_GONE)
    return msgspec.json.decode(record, type=Examination)


def of_case(connection: Connection, case: int, item: int | None = None) -> list[Examination]:
    """Oldest first."""
    query = select(t.examinations.c.record).join(t.items).where(t.items.c.case_id == case)
    if item is not None:
        query = query.where(t.items.c.id == item)
    records = connection.scalars(query.order_by(t.examinations.c.id))
    return [msgspec.json.decode(record, type=Examination) for record in records]


def background(connection: Connection, examination: int) -> bytes:
    query = select(t.examinations.c.background).where(t.examinations.c.id == examination)
    if (packed := connection.scalar(query)) is None:
        raise ConflictError(_GONE)
    return packed


def explanation(connection: Connection, examination: int) -> Explanation | None:
    query = select(t.explanations.c.record).where(t.explanations.c.examination_id == examination)
    record = connection.scalar(query)
    return None if record is None else msgspec.json.decode(record, type=Explanation)


def add_explanation(change: Change, examination: int, explained: Explanation) -> None:
    change.add(t.explanations, [{"examination_id": examination, "record": to_json(explained)}])
