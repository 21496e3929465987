"""A case's comparison charts, and its scans of paper."""

import msgspec
from sqlalchemy import Connection, select

from core.errors import ConflictError
from core.records import Chart, Scan
from core.store import tables as t
from core.store.change import Change
from core.store.packing import to_json


def get(connection: Connection, chart: int) -> Chart:
    record = connection.scalar(select(t.charts.c.record).where(t.charts.c.id == chart))
    if record is None:
        raise ConflictError("This chart has been deleted.")
    return msgspec.json.decode(record, type=Chart)


def of_case(connection: Connection, case: int) -> list[Chart]:
    query = select(t.charts.c.record).where(t.charts.c.case_id == case).order_by(t.charts.c.id)
    return [msgspec.json.decode(record, type=Chart) for record in connection.scalars(query)]


def save(change: Change, chart: Chart, known: set[int]) -> None:
    """From now on the case relies on the `known` samples, so they cannot be erased."""
    change.put(t.charts, {"id": chart.id, "case_id": chart.case, "record": to_json(chart)})
    relied_on = select(t.charted.c.sample_id).where(t.charted.c.case_id == chart.case)
    new = known.difference(change.connection.scalars(relied_on))
    change.add(t.charted, [{"case_id": chart.case, "sample_id": each} for each in sorted(new)])


def delete(change: Change, chart: int) -> None:
    change.remove(t.charts, t.charts.c.id == chart)


def scan(connection: Connection, scan_id: int) -> Scan:
    record = connection.scalar(select(t.scans.c.record).where(t.scans.c.id == scan_id))
    if record is None:
        raise ConflictError("This scan has been removed.")
    return msgspec.json.decode(record, type=Scan)


def scans(connection: Connection, case: int) -> list[Scan]:
    query = select(t.scans.c.record).where(t.scans.c.case_id == case).order_by(t.scans.c.id)
    return [msgspec.json.decode(record, type=Scan) for record in connection.scalars(query)]


def save_scan(change: Change, saved: Scan, data: bytes | None = None) -> None:
    """A new scan comes with its file."""
    change.put(t.scans, {"id": saved.id, "case_id": saved.case, "record": to_json(saved)})
    if data is not None:
        change.add(t.scan_files, [{"scan_id": saved.id, "data": data}])


def scan_file(connection: Connection, scan_id: int) -> bytes:
    data = connection.scalar(select(t.scan_files.c.data).where(t.scan_files.c.scan_id == scan_id))
    if data is None:
        raise ConflictError("This scan has been removed.")
    return data


def delete_scan(change: Change, scan_id: int) -> None:
    change.remove(t.scans, t.scans.c.id == scan_id)
