"""Samples, each with its original file byte for byte."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, select

from core.errors import ConflictError
from core.ink.details import Details, Kind
from core.ink.sample import Sample
from core.records import SampleRecord
from core.store import seals
from core.store import tables as t
from core.store.change import Change
from core.store.packing import pack_sample, unpack_sample

_DETAILS = tuple(field.name for field in fields(Details))
_GONE = "A sample that this step needs has been erased. Run it again."


@dataclass(frozen=True, kw_only=True)
class ReadSample:
    """A sample fresh from its file."""

    sample: Sample
    original: bytes
    file_name: str
    part: int
    read_options: str
    details: Details
    kind: Kind | None
    simulation: bool = False


def _batches(ids: Sequence[int]) -> Iterator[list[int]]:
    """Databases limit the number of values in one statement."""
    return ([int(i) for i in ids[start : start + 500]] for start in range(0, len(ids), 500))


def add(
    change: Change, reads: Sequence[ReadSample], writers: Sequence[str | None], case: int | None
) -> range:
    connection = change.connection
    originals = {read.sample.sha256: read.original for read in reads}
    held = select(t.originals.c.sha256).where(t.originals.c.sha256.in_(originals))
    for sha256 in connection.scalars(held):
        del originals[sha256]
    change.add(t.originals, ({"sha256": key, "data": data} for key, data in originals.items()))
    ids = change.new_ids("sample", len(reads))
    rows, points = [], []
    for sample_id, read, writer in zip(ids, reads, writers, strict=True):
        rows.append(
            {
                "id": sample_id,
                "writer": writer,
                "case_id": case,
                "kind": read.kind,
                "simulation": read.simulation,
                "sha256": read.sample.sha256,
                "part": read.part,
                "file_name": read.file_name,
                "read_options": read.read_options,
                "added_at": change.time,
                **vars(read.details),
            }
        )
        points.append({"sample_id": sample_id, "data": pack_sample(read.sample)})
    change.add(t.samples, rows)
    change.add(t.points, points)
    return ids


def _records(connection: Connection, *conditions: ColumnElement[bool]) -> list[SampleRecord]:
    found = []
    for row in connection.execute(select(t.samples).where(*conditions).order_by(t.samples.c.id)):
        values = row._asdict()
        del values["case_id"]
        details = Details(**{name: values.pop(name) for name in _DETAILS})
        found.append(SampleRecord(details=details, **values))
    return found


def records(connection: Connection, ids: Sequence[int]) -> list[SampleRecord]:
    found = {r.id: r for b in _batches(ids) for r in _records(connection, t.samples.c.id.in_(b))}
    if len(found) < len(set(ids)):
        raise ConflictError(_GONE)
    return [found[sample_id] for sample_id in ids]


def of_writer(connection: Connection, writer: str) -> list[SampleRecord]:
    return _records(connection, t.samples.c.writer == writer)


def of_case(connection: Connection, case: int) -> list[SampleRecord]:
    return _records(connection, t.samples.c.case_id == case)


def enrolled(
    connection: Connection, hashes: Collection[str], case: int | None
) -> list[SampleRecord]:
    """The known samples, in the shared gallery or in one case, that came from these files."""
    from_files = t.samples.c.sha256.in_(hashes) & t.samples.c.writer.is_not(None)
    # Stated so that no index on the case applies: nearly every row has none.
    in_scope = t.samples.c.case_id + 0 == case
    return _records(connection, from_files, in_scope)


def load(connection: Connection, ids: Sequence[int]) -> list[Sample]:
    found: dict[int, Sample] = {}
    for batch in _batches(ids):
        query = select(t.points).where(t.points.c.sample_id.in_(batch))
        rows = connection.execute(query).mappings().all()
        seals.require_intact(connection, t.points, rows)
        found |= {row.sample_id: unpack_sample(row.data) for row in rows}
    if len(found) < len(set(ids)):
        raise ConflictError(_GONE)
    return [found[sample_id] for sample_id in ids]


def original(connection: Connection, sha256: str) -> bytes:
    data = connection.scalar(select(t.originals.c.data).where(t.originals.c.sha256 == sha256))
    if data is None:
        raise ConflictError(_GONE)
    return data


def _known(kind: Kind, case: int | None) -> ColumnElement[bool]:
    scope = (t.samples.c.kind == kind) & (t.samples.c.case_id == case)
    return scope & t.samples.c.writer.is_not(None)


def any_known(connection: Connection, kind: Kind, case: int | None) -> bool:
    return bool(connection.scalar(select(exists().where(_known(kind, case)))))


def gallery_rows(
    connection: Connection, kind: Kind, case: int | None, columns: Sequence[str], after: int
) -> Sequence[Row[Any]]:
    """The id and these columns of the known samples above an id, shared or of one case."""
    chosen = [t.writers.c.population if c == "population" else t.samples.c[c] for c in columns]
    query = select(t.samples.c.id, *chosen).join_from(t.samples, t.writers)
    return connection.execute(query.where(_known(kind, case), t.samples.c.id > after)).all()


def update(change: Change, record: SampleRecord) -> None:
    labels = {"writer": record.writer, "kind": record.kind, "simulation": record.simulation}
    change.put(t.samples, {"id": record.id, **labels, **asdict(record.details)})


def delete(change: Change, doomed: Sequence[SampleRecord]) -> None:
    """Remove samples, and those of their originals that nothing else came from."""
    for batch in _batches([record.id for record in doomed]):
        change.remove(t.samples, t.samples.c.id.in_(batch))
    for sha256 in {record.sha256 for record in doomed}:
        unused = ~exists().where(t.samples.c.sha256 == sha256)
        change.remove(t.originals, (t.originals.c.sha256 == sha256) & unused)
