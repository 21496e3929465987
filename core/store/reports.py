"""Issued reports. A correction is a further version."""

from sqlalchemy import Connection, select

from core.records import IssuedReport
from core.store import tables as t
from core.store.change import Change
from core.store.packing import digest


def versions(connection: Connection, case: int) -> list[IssuedReport]:
    """Oldest first."""
    columns = t.reports.c["version", "issued_at", "issued_by", "sha256", "facts"]
    query = select(*columns).where(t.reports.c.case_id == case).order_by(t.reports.c.version)
    return [IssuedReport(case=case, **row) for row in connection.execute(query).mappings()]


def pdf(connection: Connection, case: int, version: int) -> bytes:
    wanted = (t.reports.c.case_id == case) & (t.reports.c.version == version)
    return connection.execute(select(t.reports.c.pdf).where(wanted)).scalar_one()


def add(change: Change, case: int, version: int, data: bytes, facts: str) -> IssuedReport:
    """Store and log a version."""
    row = {"issued_at": change.time, "issued_by": change.actor, "sha256": digest(data)}
    change.put(t.reports, {"case_id": case, "version": version, "pdf": data, "facts": facts, **row})
    change.log("issued report", {"version": version, "sha256": row["sha256"]}, case=case)
    return IssuedReport(case=case, version=version, facts=facts, **row)
