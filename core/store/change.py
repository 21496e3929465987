"""One transaction that changes the workspace, together with its entries in the audit log."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, and_, select

from core.store import log, seals
from core.store import tables as t
from core.store.packing import digest, to_json
from core.store.seals import Stored


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _as_stored(table: Table, rows: Iterable[Stored]) -> list[dict[str, Any]]:
    """With every column, and with the types that the database will give back."""
    types = {column.name: column.type.python_type for column in table.c}
    return [
        dict.fromkeys(types) | {k: v if v is None else types[k](v) for k, v in row.items()}
        for row in rows
    ]


@dataclass
class Change:
    """Write rows with `add`, `put` and `remove`. The next `log` vouches for them."""

    connection: Connection
    actor: str
    time: str = field(default_factory=now)
    _seals: dict[str, str | None] = field(default_factory=dict)
    _replaced: dict[str, str] = field(default_factory=dict)
    _head: tuple[int, str] | None = None

    def new_ids(self, counter: str, count: int = 1) -> range:
        named = t.counters.c.name == counter
        last = self.connection.scalar(select(t.counters.c.value).where(named))
        if last is None:
            last = 0
            self.connection.execute(t.counters.insert(), {"name": counter, "value": count})
        else:
            self.connection.execute(t.counters.update().where(named), {"value": last + count})
        return range(last + 1, last + 1 + count)

    def add(self, table: Table, rows: Iterable[Stored]) -> None:
        """Insert new rows."""
        if stored := _as_stored(table, rows):
            self.connection.execute(table.insert(), stored)
            self._seal(table, stored)

    def put(self, table: Table, row: Stored) -> None:
        """Insert a row, or change these columns of the one that has its primary key."""
        same_key = and_(*(column == row[column.name] for column in table.primary_key))
        before = self.connection.execute(select(table).where(same_key)).mappings().first()
        if before is None:
            self.add(table, [row])
            return
        (after,) = _as_stored(table, [{**before, **row}])
        self._unseal(table, [before])
        self.connection.execute(table.update().where(same_key), {name: after[name] for name in row})
        self._seal(table, [after])

    def remove(self, table: Table, condition: ColumnElement[bool]) -> None:
        """Delete rows, with all that belongs to them in other tables."""
        self._unseal_all(table, condition)
        self.connection.execute(table.delete().where(condition))

    def _unseal_all(self, table: Table, condition: ColumnElement[bool]) -> None:
        for child in t.metadata.sorted_tables:
            for key in child.foreign_keys:
                if key.references(table) and key.ondelete == "CASCADE":
                    self._unseal_all(child, key.parent.in_(select(key.column).where(condition)))
        if table.name not in seals.UNSEALED:
            rows = self.connection.execute(select(table).where(condition)).mappings().all()
            self._unseal(table, rows)

    def _unseal(self, table: Table, rows: Sequence[Stored]) -> None:
        """The log notes each row as it was found, so that an edit hides no earlier alteration."""
        found = seals.compared(self.connection, table, rows)
        for subject, (_, seal) in found.items():
            if subject not in self._seals:
                self._replaced[subject] = seal
            self._seals[subject] = None
        seals.drop(self.connection, list(found))

    def _seal(self, table: Table, rows: Sequence[Stored]) -> None:
        self.keep_seals([seals.made(table, row) for row in rows if seals.is_sealed(table, row)])

    def keep_seals(self, made: Sequence[dict[str, str]]) -> None:
        if made:
            self.connection.execute(t.seals.insert(), made)
            self._seals |= {row["subject"]: row["seal"] for row in made}

    def finish(self) -> None:
        assert not self._seals, f"No log entry follows the change to {list(self._seals)}"

    def log(
        self,
        action: str,
        facts: dict[str, Any],
        *,
        case: int | None = None,
        wording: dict[str, Any] | None = None,
        writer: str | None = None,
        searched: Iterable[str] = (),
    ) -> None:
        """Append an entry. Free text goes in `wording`, which is erased along with `writer`."""
        number, previous = self._head or log.head(self.connection)
        # The salt keeps an erased name from being guessed from its digest.
        words = to_json({**wording, "salt": secrets.token_hex(16)}) if wording else ""
        vouched = {"seals": self._seals, "replaced": self._replaced}
        entry = {
            "number": number + 1,
            "time": self.time,
            "actor": self.actor,
            "action": action,
            "case_id": case,
            "facts": to_json(facts | {name: rows for name, rows in vouched.items() if rows}),
            "wording_digest": words and digest(words),
            "previous": previous,
        }
        self._head = number + 1, log.entry_digest(entry)
        self._seals, self._replaced = {}, {}
        self.connection.execute(t.log.insert(), entry | {"digest": self._head[1]})
        if words:
            row = {"number": number + 1, "writer": writer, "wording": words}
            self.connection.execute(t.log_wording.insert(), row)
        if rows := [{"sha256": sha256, "number": number + 1} for sha256 in set(searched)]:
            self.connection.execute(t.searches.insert(), rows)
