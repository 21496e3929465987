"""Seals: the salted hash of a stored row, which the log entry that wrote the row records.

Every table is sealed unless it is named here, so the audit covers a new one without being told.
A row's salt is deleted with it. Its seals stay in the log, but then confirm no guess at a name.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, MetaData, Table, select

from core.errors import WorkspaceError
from core.store import tables as t
from core.store.packing import digest

Stored = Mapping[Any, Any]
"""A row, by the names of its columns."""

UNSEALED = {
    *("originals", "models"),  # named by their own hashes
    *("log", "log_wording", "seals"),  # checked along the chain
    *("codes", "galleries", "counters", "relied_on", "searches"),  # derived from the rest
    "alembic_version",
}
BATCH = 500
"""Databases limit the number of values in one statement."""

_NOUNS = {"points": "ink of sample", "documents": "setting"}


def is_sealed(table: Table, row: Stored) -> bool:
    """A row marked `derived` is computed from the others, and saved without a log entry."""
    return table.name not in UNSEALED and not row.get("derived")


def subject(table: Table, row: Stored) -> str:
    """What the log and the audit call a row, such as "sample 3" or "report 2.1"."""
    noun = _NOUNS.get(table.name, table.name.removesuffix("s"))
    return f"{noun} {'.'.join(str(row[column.name]) for column in table.primary_key)}"


def fingerprint(salt: str, row: Stored) -> str:
    return digest(salt, msgspec.msgpack.encode([(str(name), row[name]) for name in sorted(row)]))


def sealed_rows(connection: Connection, schema: MetaData) -> Iterator[tuple[Table, Stored]]:
    for table in schema.sorted_tables:
        if table.name not in UNSEALED:
            rows = connection.execute(select(table), execution_options={"yield_per": 50})
            yield from ((table, row) for row in rows.mappings() if is_sealed(table, row))


def _batches(subjects: Sequence[str]) -> Iterator[Sequence[str]]:
    return (subjects[start : start + BATCH] for start in range(0, len(subjects), BATCH))


def made(table: Table, row: Stored) -> dict[str, str]:
    """A new row for the table of seals."""
    salt = secrets.token_hex(16)
    return {"subject": subject(table, row), "salt": salt, "seal": fingerprint(salt, row)}


def drop(connection: Connection, subjects: Sequence[str]) -> None:
    for batch in _batches(subjects):
        connection.execute(t.seals.delete().where(t.seals.c.subject.in_(batch)))


def compared(
    connection: Connection, table: Table, rows: Iterable[Stored]
) -> dict[str, tuple[str, str]]:
    """By subject, each row's seal as it was made and as it comes out now."""
    named = {subject(table, row): row for row in rows if is_sealed(table, row)}
    found = dict.fromkeys(named, ("", "unsealed"))
    for batch in _batches(list(named)):
        query = select(t.seals).where(t.seals.c.subject.in_(batch))
        for name, salt, seal in connection.execute(query):
            found[name] = seal, fingerprint(salt, named[name])
    return found


def require_intact(connection: Connection, table: Table, rows: Iterable[Stored]) -> None:
    """Refuse rows that no longer match their seals, before anything is computed from them."""
    for name, (then, now) in compared(connection, table, rows).items():
        if then != now:
            raise WorkspaceError(
                f"The stored {name} is damaged. Run inktrace audit, and restore a backup."
            )
