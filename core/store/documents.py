"""Small named values: settings, mapping profiles and saved runs."""

from sqlalchemy import ColumnElement, Connection, select

from core.store import tables as t


def _named(section: str, key: str) -> ColumnElement[bool]:
    return (t.documents.c.section == section) & (t.documents.c.key == key)


def get(connection: Connection, section: str, key: str) -> bytes | None:
    return connection.scalar(select(t.documents.c.data).where(_named(section, key)))


def keys(connection: Connection, section: str) -> list[str]:
    query = select(t.documents.c.key).where(t.documents.c.section == section)
    return sorted(connection.scalars(query))


def delete(connection: Connection, section: str, key: str) -> None:
    connection.execute(t.documents.delete().where(_named(section, key)))


def put(connection: Connection, section: str, key: str, data: bytes, *, derived: bool) -> None:
    delete(connection, section, key)
    row = {"section": section, "key": key, "data": data, "derived": derived}
    connection.execute(t.documents.insert(), row)


def delete_derived(connection: Connection) -> None:
    connection.execute(t.documents.delete().where(t.documents.c.derived))
