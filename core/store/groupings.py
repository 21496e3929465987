"""A case's groupings, as JSON. What concerns a known sample is erased along with that sample."""

from collections.abc import Iterable, Mapping

from sqlalchemy import ColumnElement, Connection, Table, select

from core.store import tables as t
from core.store.change import Change


def _of(table: Table, case: int, kind: str) -> ColumnElement[bool]:
    return (table.c.case_id == case) & (table.c.kind == kind)


def get(connection: Connection, case: int, kind: str) -> str | None:
    return connection.scalar(select(t.groupings.c.record).where(_of(t.groupings, case, kind)))


def known(connection: Connection, case: int, kind: str) -> dict[int, str]:
    """The finding about each known sample, by its id."""
    table = t.grouped_known
    query = select(table.c.sample_id, table.c.record).where(_of(table, case, kind))
    return dict(connection.execute(query.order_by(table.c.sample_id)).all())


def save(change: Change, case: int, kind: str, record: str) -> None:
    change.put(t.groupings, {"case_id": case, "kind": kind, "record": record})


def replace_known(change: Change, case: int, kind: str, records: Mapping[int, str]) -> None:
    change.remove(t.grouped_known, _of(t.grouped_known, case, kind))
    shared = {"case_id": case, "kind": kind}
    rows = [shared | {"sample_id": id_, "record": record} for id_, record in records.items()]
    change.add(t.grouped_known, rows)


def cases_with(connection: Connection, samples: Iterable[int]) -> set[int]:
    """The cases whose groupings have a finding about any of these known samples."""
    wanted, table = set(samples), t.grouped_known
    rows = connection.execute(select(table.c.case_id, table.c.sample_id))
    return {case for case, sample in rows if sample in wanted}
