"""Small named values: settings, mapping profiles and saved runs."""

from sqlalchemy import ColumnElement, Connection, select

from core.store import tables as t
from core.store.change import Change


def _named(section: str, key: str) -> ColumnElement[bool]:
    return (t.documents.c.section == section) & (t.documents.c.key == key)


def get(connection: Connection, section: str, key: str) -> bytes | None:
    return connection.scalar(select(t.documents.c.data).where(_named(section, key)))


def keys(connection: Connection, section: str) -> list[str]:
    query = select(t.documents.c.key).where(t.documents.c.section == section)
    return sorted(connection.scalars(query))


def delete(change: Change, section: str, key: str) -> None:
    change.remove(t.documents, _named(section, key))


def put(change: Change, section: str, key: str, data: bytes, *, derived: bool) -> None:
    change.put(t.documents, {"section": section, "key": key, "data": data, "derived": derived})


def derived(connection: Connection) -> dict[tuple[str, str], bytes]:
    """What was computed from the gallery, by section and key."""
    rows = connection.execute(select(t.documents).where(t.documents.c.derived))
    return {(row.section, row.key): row.data for row in rows}
