"""Checking the log's chain, and everything stored against what the log says of it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from core.progress import Progress
from core.store import log
from core.store import tables as t
from core.store.packing import digest

# What the log seals: each row's identifying columns, and those that its fingerprint covers.
_SEALED = {
    "sample": (
        [t.samples.c.id],
        [t.samples.c.sha256, t.points.c.data],
        t.samples.join(t.points),
    ),
    "case": ([t.cases.c.id], [t.cases.c.record], t.cases),
    "item": ([t.items.c.id], [t.items.c.record], t.items),
    "examination": (
        [t.examinations.c.id],
        [t.examinations.c.record, t.examinations.c.background],
        t.examinations,
    ),
    "explanation": ([t.explanations.c.examination_id], [t.explanations.c.record], t.explanations),
    "report": (
        [t.reports.c.case_id, t.reports.c.version],
        [t.reports.c.facts, t.reports.c.pdf],
        t.reports,
    ),
}
_STREAM = {"yield_per": 50}


@dataclass(frozen=True)
class Audit:
    entries: int
    originals: int
    head: str
    faults: tuple[str, ...]


def _chain_faults(connection: Connection, seals: dict[str, str | None]) -> Iterator[str]:
    """Walks the log, leaving the latest seal of each subject in `seals`."""
    number, previous = 0, log.GENESIS
    lost_wording: set[int] = set()
    query = select(t.log, t.log_wording.c.wording).outerjoin(t.log_wording).order_by(t.log.c.number)
    for entry in connection.execute(query, execution_options=_STREAM).mappings():
        if entry.number != number + 1 or entry.previous != previous:
            yield f"The chain is broken between log entries {number} and {entry.number}."
        number, previous = entry.number, entry.digest
        if log.entry_digest(entry) != entry.digest:
            yield f"Log entry {number} was changed."
            continue
        if entry.wording is None and entry.wording_digest:
            lost_wording.add(number)
        elif entry.wording is not None and digest(entry.wording) != entry.wording_digest:
            yield f"The wording of log entry {number} was changed."
        facts = json.loads(entry.facts)
        seals.update(facts.get("seals", {}))
        lost_wording.difference_update(facts.get("erased_wording", ()))
    yield from (f"The wording of log entry {lost} is missing." for lost in sorted(lost_wording))


def _seal_faults(connection: Connection, seals: dict[str, str | None]) -> Iterator[str]:
    for noun, (keys, contents, source) in _SEALED.items():
        query = select(*keys, *contents).select_from(source)
        for row in connection.execute(query, execution_options=_STREAM):
            subject = f"{noun} {'.'.join(map(str, row[: len(keys)]))}"
            sealed = seals.pop(subject, None)
            if sealed is None:
                yield f"The log holds no sound record of {subject}."
            elif sealed != digest(*row[len(keys) :]):
                yield f"The stored {subject} differs from what the log recorded."
    yield from (f"The stored {subject} is missing." for subject, seal in seals.items() if seal)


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
    seals: dict[str, str | None] = {}
    faults = (
        *_original_faults(connection, originals, progress),
        *_chain_faults(connection, seals),
        *_seal_faults(connection, seals),
        *_model_faults(connection),
    )
    entries, head = log.head(connection)
    return Audit(entries, originals, head, faults)
