"""A laboratory's data, and the person who is working on it."""

import getpass
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import Connection

from core.casework.workspace.cache import Cache
from core.store.change import Change
from core.store.database import Database, MissingDatabase, private_folder
from core.store.schema import revision_of
from core.store.upgrade import bring_up_to_date

DATABASE_FILE = "inktrace.db"
BACKUPS = "backups"
"""The folder of the copies that are made before an upgrade."""


@dataclass(frozen=True, eq=False)
class Workspace:
    """Keep one for as long as the program runs: it holds the galleries made ready for search."""

    folder: Path
    database: Database
    actor: str = field(default_factory=getpass.getuser)
    signed_in: bool = False
    cache: Cache = field(default_factory=Cache, repr=False)

    @classmethod
    def at(
        cls, folder: Path, database_url: str | None = None, *, create: bool = True
    ) -> "Workspace":
        """Open the workspace. Without `create`, one that is missing or blank fails when used."""
        file = folder / DATABASE_FILE
        missing = MissingDatabase("that database" if database_url else str(folder))
        if not (create or database_url or file.is_file()):
            return cls(folder, missing)
        _close_if_empty(folder)
        database = Database(database_url) if database_url else Database.at(file)
        if not create:
            with database.reading() as connection:
                if revision_of(connection) is None:
                    return cls(folder, missing)
        bring_up_to_date(database, folder / BACKUPS)
        return cls(folder, database)

    @property
    def exists(self) -> bool:
        return not isinstance(self.database, MissingDatabase)

    def acting_as(self, signed_in_user: str | None) -> "Workspace":
        """The same workspace for a signed-in person. With None, the computer's user acts."""
        return replace(self, actor=signed_in_user, signed_in=True) if signed_in_user else self

    def reading(self) -> AbstractContextManager[Connection]:
        return self.database.reading()

    @contextmanager
    def changing(self) -> Iterator[Change]:
        with self.database.writing() as connection:
            change = Change(connection, self.actor)
            yield change
            change.finish()


def default_folder() -> Path:
    named = os.environ.get("INKTRACE_WORKSPACE")
    return Path(named).expanduser() if named else user_data_path("InkTrace", appauthor=False)


def open_workspace(folder: Path | None = None, *, create: bool = True) -> Workspace:
    """The workspace that the user's options and environment name."""
    url = os.environ.get("INKTRACE_DATABASE_URL")
    return Workspace.at(folder or default_folder(), url, create=create)


def scratch_folder(folder: Path) -> Path:
    """Where temporary copies of evidence go, so that they never leave the workspace's folder."""
    _close_if_empty(folder)
    return private_folder(folder / "scratch")


def _close_if_empty(folder: Path) -> None:
    with suppress(OSError):
        if not any(folder.iterdir()):
            folder.chmod(0o700)
