"""Writers: a name behind a random code, by which everything else refers to them."""

import secrets
import unicodedata
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select

from core.collation import matches, sort_key
from core.errors import ConflictError, InputError
from core.ink.details import Kind
from core.records import WriterRecord
from core.store import tables as t
from core.store.change import Change

_LONGEST_NAME = 200
_MOST_CODES = 500


def tidy_name(name: str) -> str:
    tidied = " ".join(name.replace("\0", "").split())
    if not tidied:
        raise InputError("The writer's name is missing.")
    if len(tidied) > _LONGEST_NAME:
        raise InputError(f"A writer's name may have {_LONGEST_NAME} characters at most.")
    return tidied


def name_key(name: str) -> str:
    """Names that differ only in letter case, spacing or Unicode form are one name."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _count(condition: ColumnElement[bool]) -> Any:
    mine = t.samples.c.writer == t.writers.c.code
    return select(func.count()).where(mine, condition).scalar_subquery()


_RECORDS = select(
    t.writers.c.code,
    t.writers.c.name,
    t.writers.c.population,
    t.writers.c.case_id.label("case"),
    _count((t.samples.c.kind == "signature") & ~t.samples.c.simulation).label("signatures"),
    _count((t.samples.c.kind == "text") & ~t.samples.c.simulation).label("texts"),
    _count(t.samples.c.simulation).label("simulations"),
)


def _records(connection: Connection, query: Select[Any]) -> list[WriterRecord]:
    return [WriterRecord(**row) for row in connection.execute(query).mappings()]


def get(connection: Connection, code: str) -> WriterRecord:
    found = _records(connection, _RECORDS.where(t.writers.c.code == code))
    if not found:
        raise ConflictError("This writer is no longer in the gallery.")
    return found[0]


def named(connection: Connection, name: str, case: int | None) -> WriterRecord | None:
    """The writer of this name in the shared gallery, or among one case's own suspects."""
    query = _RECORDS.where(t.writers.c.name_key == name_key(name), t.writers.c.case_id == case)
    return next(iter(_records(connection, query)), None)


def by_name(
    connection: Connection, wanted: Collection[str], case: int | None
) -> dict[str, tuple[str, bool]]:
    """The code, and whether they are population, of each of these writers by `name_key`."""
    query = select(t.writers).where(t.writers.c.name_key.in_([*map(name_key, wanted)]))
    rows = connection.execute(query)
    return {row.name_key: (row.code, row.population) for row in rows if row.case_id == case}


def names(connection: Connection, codes: Collection[str] | None) -> dict[str, str]:
    query = select(t.writers.c.code, t.writers.c.name)
    if codes is not None:
        query = query.where(t.writers.c.code.in_(codes))
    return {code: name for code, name in connection.execute(query)}  # noqa: C416


def page(
    connection: Connection,
    *,
    search: str,
    kind: Kind | None,
    population: bool | None,
    case: int | None,
    offset: int,
    limit: int | None,
) -> tuple[list[WriterRecord], int]:
    """Writers in order of name, and how many match in all."""
    conditions = [t.writers.c.case_id == case]
    if kind:
        conditions.append(
            exists().where(t.samples.c.writer == t.writers.c.code, t.samples.c.kind == kind)
        )
    if population is not None:
        conditions.append(t.writers.c.population == population)
    # Neither database can ignore accents or count as people do, so the names are sorted here.
    everyone = connection.execute(select(t.writers.c.code, t.writers.c.name).where(*conditions))
    code = search.strip().upper()
    found = sorted(
        (sort_key(name), own) for own, name in everyone if own == code or matches(name, search)
    )
    codes = [own for _, own in found[offset:][:limit]]
    chosen = conditions if len(codes) > _MOST_CODES else [t.writers.c.code.in_(codes)]
    records = {record.code: record for record in _records(connection, _RECORDS.where(*chosen))}
    return [records[own] for own in codes], len(found)


def add(change: Change, name: str, *, population: bool, case: int | None) -> str:
    code = f"W-{secrets.token_hex(5).upper()}"
    row = {"name": name, "name_key": name_key(name), "population": population, "case_id": case}
    change.add(t.writers, [{"code": code, **row}])
    return code


def update(change: Change, code: str, name: str, *, population: bool) -> None:
    row = {"name": name, "name_key": name_key(name), "population": population}
    change.put(t.writers, {"code": code, **row})


def absorb(change: Change, code: str, into: str) -> None:
    """Give one writer's samples, and the wording to be erased with them, to another."""
    connection, theirs = change.connection, t.log_wording.c.writer == code
    for sample in connection.scalars(
        select(t.samples.c.id).where(t.samples.c.writer == code)
    ).all():
        change.put(t.samples, {"id": sample, "writer": into})
    connection.execute(t.log_wording.update().where(theirs), {"writer": into})
    change.remove(t.writers, t.writers.c.code == code)


def delete(change: Change, code: str) -> list[int]:
    """Remove a writer who has no samples left. Returns the log entries that lost their wording."""
    theirs = t.log_wording.c.writer == code
    entries = list(change.connection.scalars(select(t.log_wording.c.number).where(theirs)))
    change.remove(t.log_wording, theirs)
    change.remove(t.writers, t.writers.c.code == code)
    return entries


def kept_to(connection: Connection, case: int) -> list[str]:
    return list(connection.scalars(select(t.writers.c.code).where(t.writers.c.case_id == case)))
