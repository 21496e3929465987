"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

import msgspec
from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, ProgrammingError

from core.errors import WorkspaceError

_WAIT_FOR_WRITER_S = 120
_WAIT_AT_CLOSE_S = 10
_WRITE_LOCK = 0x496E6B54  # any number, as long as every workstation uses the same

_BUSY = "The workspace is busy with someone else's work. Try again."
_DAMAGED = "The workspace is damaged. Restore a backup into an empty folder: inktrace restore."
_READ_ONLY = "The workspace is read-only. Make it writable, or choose another with --workspace."
_FULL = "The disk that holds the workspace is full. Free some space and try again."
# By SQLite's primary result code, or PostgreSQL's SQLSTATE.
_CAUSES = {
    5: _BUSY,
    8: _READ_ONLY,
    10: "The workspace's disk failed to read or write; it may be full.",
    11: _DAMAGED,
    13: _FULL,
    14: _READ_ONLY,
    26: _DAMAGED,
    "25006": _READ_ONLY,
    "53100": _FULL,
    "55P03": _BUSY,
    "XX001": _DAMAGED,
}


def private_folder(folder: Path) -> Path:
    """Create it, and each missing folder above it, open to their owner alone."""
    try:
        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            missing.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise WorkspaceError(f"Cannot create {folder}: {error.strerror}.") from error
    return folder


def private_file(path: Path) -> None:
    """Create the file, and its folder, readable by their owner alone. Existing ones are kept."""
    private_folder(path.parent)
    try:
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise WorkspaceError(f"Cannot create {path}: {error.strerror}.") from error


def _configure_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun explicitly, below
    # A checkpoint after each commit keeps the file whole without its write-ahead log.
    for setting in (
        "foreign_keys=ON",
        "synchronous=FULL",
        "secure_delete=ON",
        "wal_autocheckpoint=1",
    ):
        connection.execute(f"PRAGMA {setting}")


def _close(engine: Engine) -> None:
    """First copy into the file whatever a reader kept in the write-ahead log."""
    if engine.name == "sqlite" and isinstance(engine.pool, QueuePool) and engine.pool.checkedin():
        with suppress(DatabaseError), engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_WAIT_AT_CLOSE_S * 1000}")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(FULL)")
    engine.dispose()


class Database:
    """Writers take turns, which keeps the log one chain. Readers see one moment and never wait."""

    def __init__(self, url: str | URL) -> None:
        try:
            address = make_url(url)
        except ArgumentError as error:
            raise WorkspaceError("INKTRACE_DATABASE_URL is not a database URL.") from error
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if self.is_sqlite:
            private_file(Path(address.database or ""))
            self.engine = create_engine(
                address, connect_args={"timeout": _WAIT_FOR_WRITER_S}, max_overflow=-1
            )
            event.listen(self.engine, "connect", _configure_sqlite)
        elif address.get_backend_name() in ("postgresql", "postgres"):
            try:
                address = address.set(drivername="postgresql+psycopg")
                self.engine = create_engine(address, pool_pre_ping=True, max_overflow=40)
            except ImportError as error:
                raise WorkspaceError(
                    'PostgreSQL needs an optional extra: pip install ".[postgres]"'
                ) from error
        else:
            raise WorkspaceError("INKTRACE_DATABASE_URL must name SQLite or PostgreSQL.")
        weakref.finalize(self, _close, self.engine)  # at the latest when the program ends

    @classmethod
    def at(cls, path: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def _connection(self, outcome: str = "This step saved nothing.") -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (IntegrityError, ProgrammingError):
            raise
        except msgspec.DecodeError as error:
            raise WorkspaceError(_DAMAGED) from error
        except DatabaseError as error:
            fault = error.orig
            code = getattr(fault, "sqlstate", None) or getattr(fault, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(code, f"The workspace's database failed: {fault}".strip())
            raise WorkspaceError(f"{cause} {outcome}".strip()) from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connection() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._connection() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if self.is_sqlite
                else f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
            )
            yield connection
            connection.commit()

    @contextmanager
    def maintaining(self) -> Iterator[Connection]:
        """Outside any transaction. The connection is not used again, so its settings may change."""
        with self._connection(outcome="") as connection:
            if not self.is_sqlite:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            try:
                yield connection
            finally:
                connection.invalidate()

    def let_readers_pass_writers(self) -> None:
        if self.is_sqlite:
            with self._connection() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def close(self) -> None:
        _close(self.engine)


class MissingDatabase(Database):
    """Stands for one that a command must not create. It fails at first use, and not before, so
    that a wrong call is still reported as such."""

    def __init__(self, place: str) -> None:
        self._place = place

    def _connection(self, outcome: str = "") -> NoReturn:
        raise WorkspaceError(
            f"There is no workspace in {self._place}, or it is empty. Name the right one, or "
            "enrol known writing to start one."
        )

    def close(self) -> None:
        """Nothing is open."""
