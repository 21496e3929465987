"""Checking the log's chain, and everything stored against what the log says of it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, MetaData, func, select

from core.progress import Progress
from core.store import log, seals
from core.store import tables as t
from core.store.packing import digest

UPGRADED = "upgraded workspace"
"""The entry after which all rows are sealed afresh."""

_STREAM = {"yield_per": 50}


@dataclass(frozen=True)
class Audit:
    entries: int
    originals: int
    head: str
    faults: tuple[str, ...]


def walk_chain(connection: Connection) -> tuple[list[str], dict[str, str | None]]:
    """The log's faults, and its latest seal of each subject: None for one that was removed."""
    faults: list[str] = []
    sealed: dict[str, str | None] = {}
    number, previous = 0, log.GENESIS
    lost_wording: set[int] = set()
    query = select(t.log, t.log_wording.c.wording).outerjoin(t.log_wording).order_by(t.log.c.number)
    for entry in connection.execute(query, execution_options=_STREAM).mappings():
        if entry.number != number + 1 or entry.previous != previous:
            faults.append(f"The chain is broken between log entries {number} and {entry.number}.")
        number, previous = entry.number, entry.digest
        if log.entry_digest(entry) != entry.digest:
            faults.append(f"Log entry {number} was changed.")
            continue
        if entry.wording is None and entry.wording_digest:
            lost_wording.add(number)
        elif entry.wording is not None and digest(entry.wording) != entry.wording_digest:
            faults.append(f"The wording of log entry {number} was changed.")
        facts = json.loads(entry.facts)
        if entry.action == UPGRADED:
            sealed.clear()
            faults += [f"{fault} That was before log entry {number}." for fault in facts["faults"]]
        faults += [
            f"The stored {subject} was altered before log entry {number} replaced it."
            for subject, seal in facts.get("replaced", {}).items()
            if sealed.get(subject) != seal
        ]
        sealed.update(facts.get("seals", {}))
        lost_wording.difference_update(facts.get("erased_wording", ()))
    faults += [f"The wording of log entry {lost} is missing." for lost in sorted(lost_wording)]
    return faults, sealed


def fingerprints(connection: Connection, schema: MetaData) -> Iterator[tuple[str, str]]:
    """Each sealed row's subject, and its seal as it comes out now."""
    salts = {row.subject: row.salt for row in connection.execute(select(t.seals))}
    for table, row in seals.sealed_rows(connection, schema):
        subject = seals.subject(table, row)
        yield subject, seals.fingerprint(salts.get(subject, ""), row)


def seal_faults(stored: Iterable[tuple[str, str]], sealed: dict[str, str | None]) -> Iterator[str]:
    for subject, seal in stored:
        if (logged := sealed.pop(subject, None)) is None:
            yield f"The log holds no sound record of {subject}."
        elif logged != seal:
            yield f"The stored {subject} differs from what the log recorded."
    yield from (f"The stored {subject} is missing." for subject, seal in sealed.items() if seal)


def _original_faults(connection: Connection, total: int, progress: Progress) -> Iterator[str]:
    changed = []
    rows = connection.execute(select(t.originals), execution_options=_STREAM)
    for done, (sha256, data) in enumerate(rows, 1):
        if digest(data) != sha256:
            changed.append(sha256)
        if done % 500 == 0:
            progress("Checking originals", done, total)
    files = select(t.samples.c.file_name, t.samples.c.sha256).distinct()
    for name, sha256 in connection.execute(files.where(t.samples.c.sha256.in_(changed))):
        yield f"The original {name} no longer has its SHA-256, {sha256}."
    absent = files.outerjoin_from(t.samples, t.originals).where(t.originals.c.sha256.is_(None))
    for name, sha256 in connection.execute(absent):
        yield f"The original {name} (SHA-256 {sha256}) is missing."


def _model_faults(connection: Connection) -> Iterator[str]:
    query = select(t.models.c.id, t.models.c.data)
    for model, data in connection.execute(query, execution_options={"yield_per": 1}):
        if not digest(data).startswith(model):
            yield f"The stored model {model} was changed."


def audit(connection: Connection, progress: Progress) -> Audit:
    originals = connection.scalar(select(func.count()).select_from(t.originals)) or 0
    chain_faults, sealed = walk_chain(connection)
    faults = (
        *_original_faults(connection, originals, progress),
        *chain_faults,
        *seal_faults(fingerprints(connection, t.metadata), sealed),
        *_model_faults(connection),
    )
    entries, head = log.head(connection)
    return Audit(entries, originals, head, faults)
