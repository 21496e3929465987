"""Migrating a database, and carrying the log's seals over to the rows as migrated."""

import getpass
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection, MetaData, inspect, text

import core
from core.errors import WorkspaceError
from core.store import audit, log, schema, seals
from core.store import tables as t
from core.store.change import Change
from core.store.database import Database
from core.store.packing import digest

# What release 0.1.0 sealed, without a salt: each row's key, then what its hash covered.
_FIRST_SEALS = {
    "sample": "SELECT id, sha256, data FROM samples JOIN points ON sample_id = id",
    "case": "SELECT id, record FROM cases",
    "item": "SELECT id, record FROM items",
    "examination": "SELECT id, record, background FROM examinations",
    "explanation": "SELECT examination_id, record FROM explanations",
    "report": "SELECT case_id || '.' || version, facts, pdf FROM reports",
}


def bring_up_to_date(database: Database, backup_folder: Path) -> None:
    with database.reading() as connection:
        revision = schema.revision_of(connection)
        occupied = bool(inspect(connection).get_table_names())
    if revision == schema.HEAD:
        return
    if revision is None and occupied:
        raise WorkspaceError("The database holds tables that are not InkTrace's. Use an empty one.")
    if revision is not None:
        schema.refuse_newer(revision)
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        schema.back_up(database, backup_folder / f"before-upgrade-{stamp}.db")
    database.let_readers_pass_writers()
    with database.writing() as connection:
        upgrade(connection)


def upgrade(connection: Connection) -> None:
    """Bring the database to this release's schema, inside the caller's transaction.

    A migration only rewrites rows. The seals are checked before it and made afresh after it, and
    a fault found beforehand goes into the log, so that an upgrade hides no alteration.
    """
    revision = schema.revision_of(connection)
    if revision == schema.HEAD:
        return
    used = revision is not None and log.head(connection)[0] > 0
    faults = _faults(connection) if used else []
    schema.migrate(connection, schema.HEAD)
    if not used:
        return
    connection.execute(t.seals.delete())
    change = Change(connection, getpass.getuser())
    change.log(audit.UPGRADED, {"software": core.__version__, "from": revision, "faults": faults})
    fresh = iter(
        [seals.made(table, row) for table, row in seals.sealed_rows(connection, t.metadata)]
    )
    while batch := list(islice(fresh, seals.BATCH)):
        change.keep_seals(batch)
        change.log("sealed rows", {})


def _faults(connection: Connection) -> list[str]:
    before = MetaData()
    before.reflect(connection)
    salted = t.seals.name in before.tables
    stored = audit.fingerprints(connection, before) if salted else _first_fingerprints(connection)
    return list(audit.seal_faults(stored, audit.walk_chain(connection)[1]))


def _first_fingerprints(connection: Connection) -> Iterator[tuple[str, str]]:
    for noun, query in _FIRST_SEALS.items():
        for key, *contents in connection.execute(text(query), execution_options={"yield_per": 50}):
            yield f"{noun} {key}", digest(*contents)
