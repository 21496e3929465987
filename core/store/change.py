"""One transaction that changes the workspace, together with its entries in the audit log."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from core.store import log
from core.store import tables as t
from core.store.packing import digest, to_json


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Change:
    connection: Connection
    actor: str
    time: str = field(default_factory=now)
    _seals: dict[str, str | None] = field(default_factory=dict)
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

    def seal(self, subject: str, fingerprint: str | None) -> None:
        """Have the next entry vouch for what is stored, or with None for its removal."""
        self._seals[subject] = fingerprint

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
        entry = {
            "number": number + 1,
            "time": self.time,
            "actor": self.actor,
            "action": action,
            "case_id": case,
            "facts": to_json(facts | {"seals": self._seals} if self._seals else facts),
            "wording_digest": words and digest(words),
            "previous": previous,
        }
        self._head = number + 1, log.entry_digest(entry)
        self._seals = {}
        self.connection.execute(t.log.insert(), entry | {"digest": self._head[1]})
        if words:
            row = {"number": number + 1, "writer": writer, "wording": words}
            self.connection.execute(t.log_wording.insert(), row)
        if rows := [{"sha256": sha256, "number": number + 1} for sha256 in set(searched)]:
            self.connection.execute(t.searches.insert(), rows)
