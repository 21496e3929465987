"""Rewriting a database's files, so that deleted rows leave no bytes behind."""

import time
from pathlib import Path

from sqlalchemy import Connection, Table, exists, select, text

from core.errors import WorkspaceError
from core.store import tables as t
from core.store.change import Change
from core.store.database import Database

PATIENCE_S = 5.0
"""How long a reader may hold things up. Writers wait meanwhile."""

_BEGUN, _FINISHED = "erasures begun", "erasures finished"
_IN_USE = "Another program is still reading the workspace. Let it finish, or close it."
_NOT_OWNER = "Only the database's owner can rewrite its files. Ask them to run: inktrace scrub"
_NAMED = "FROM pg_class WHERE oid = ANY(CAST(:tables AS regclass[]))"
_MAY_REWRITE = text(
    f"SELECT (SELECT bool_and(pg_has_role(relowner, 'USAGE')) {_NAMED}) "
    "AND pg_has_role(datdba, 'USAGE') FROM pg_database WHERE datname = current_database()"
)
# A rewrite sets relfrozenxid to the oldest transaction whose deleted rows it had to keep.
_OLDER = text(
    f"SELECT oid::regclass::text {_NAMED} "
    "AND age(relfrozenxid) >= age((:xid % 4294967296)::text::xid)"
)


def _count(connection: Connection, name: str) -> int:
    return connection.scalar(select(t.counters.c.value).where(t.counters.c.name == name)) or 0


def note_erasure(change: Change) -> None:
    """Record, with the deletion itself, that the files are still to be rewritten."""
    change.new_ids(_BEGUN)


def begun(connection: Connection) -> int:
    return _count(connection, _BEGUN)


def is_due(connection: Connection) -> bool:
    return begun(connection) > _count(connection, _FINISHED)


def scrub(database: Database, scratch: Path, erasures: int) -> None:
    """Finish the first so many erasures. Raises `WorkspaceError` if anything may be left."""
    with database.maintaining() as connection:
        if database.is_sqlite:
            _scrub_sqlite(connection, scratch)
        else:
            _scrub_postgres(connection)
    with database.writing() as connection:
        finished = max(erasures, _count(connection, _FINISHED))
        Change(connection, "").put(t.counters, {"name": _FINISHED, "value": finished})


def _scrub_sqlite(connection: Connection, scratch: Path) -> None:
    run = connection.exec_driver_sql
    folder = str(scratch).replace("'", "''")
    run(f"PRAGMA temp_store_directory='{folder}'")  # VACUUM copies everything there first
    run("VACUUM")
    run(f"PRAGMA busy_timeout={PATIENCE_S * 1000:.0f}")
    if run("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise WorkspaceError(_IN_USE)


def _scrub_postgres(connection: Connection) -> None:
    run = connection.exec_driver_sql
    tables = [*t.metadata.tables, "pg_catalog.pg_statistic"]
    if not connection.scalar(_MAY_REWRITE, {"tables": tables[:-1]}):
        raise WorkspaceError(_NOT_OWNER)
    run(f"SET lock_timeout={PATIENCE_S * 1000:.0f}")
    for table in t.metadata.sorted_tables:
        _forget_statistics(connection, table)
    erased_by = run("SELECT txid_current()").scalar()
    # VACUUM keeps what an older transaction could still see, and does not fail for that.
    for pause in (0, PATIENCE_S / 4, PATIENCE_S):
        time.sleep(pause)
        run(f"VACUUM FULL {', '.join(tables)}")
        tables = list(connection.scalars(_OLDER, {"tables": tables, "xid": erased_by}))
        if not tables:
            return
    raise WorkspaceError(_IN_USE)


def _forget_statistics(connection: Connection, table: Table) -> None:
    """The planner's statistics quote values, such as names."""
    if connection.scalar(select(exists().select_from(table))):
        connection.exec_driver_sql(f"ANALYZE {table.name}")
        return
    # ANALYZE leaves an empty table's as they were. Restating a column's type drops them.
    for column in table.c:
        declared = column.type.compile(connection.dialect)
        connection.exec_driver_sql(
            f'ALTER TABLE {table.name} ALTER "{column.name}" TYPE {declared}'
        )
