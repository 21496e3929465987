"""Reading the audit log. `Change` writes it."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, func, select

from core.records import LogEntry
from core.store import tables as t
from core.store.packing import digest, to_json

GENESIS = "0" * 64
CHAINED = ("number", "time", "actor", "action", "case_id", "facts", "wording_digest", "previous")


def entry_digest(entry: Mapping[Any, Any]) -> str:
    return digest(to_json([entry[column] for column in CHAINED]))


def head(connection: Connection) -> tuple[int, str]:
    """The last entry's number and digest."""
    last = select(t.log.c.number, t.log.c.digest).order_by(t.log.c.number.desc()).limit(1)
    row = connection.execute(last).first()
    return (row.number, row.digest) if row else (0, GENESIS)


def entries(connection: Connection, case: int | None, limit: int | None) -> list[LogEntry]:
    """The latest entries, of one case or of all, oldest first."""
    query = select(t.log, t.log_wording.c.wording).outerjoin(t.log_wording)
    if case is not None:
        query = query.where(t.log.c.case_id == case)
    rows = connection.execute(query.order_by(t.log.c.number.desc()).limit(limit)).mappings()
    return [LogEntry(case=(values := dict(row)).pop("case_id"), **values) for row in rows][::-1]


def count_searches(connection: Connection, hashes: Collection[str]) -> int:
    """How often any of these files was searched for or compared, in a case or outside one."""
    count = func.count(t.searches.c.number.distinct())
    return connection.scalar(select(count).where(t.searches.c.sha256.in_(hashes))) or 0
