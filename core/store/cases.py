"""Cases and their questioned items."""

import msgspec
from sqlalchemy import ColumnElement, Connection, exists, func, select

from core.errors import ConflictError
from core.records import Case, CaseItem, Examination, Status
from core.store import tables as t
from core.store.change import Change
from core.store.packing import to_json
from core.store.writers import name_key


def get(connection: Connection, case: int) -> Case:
    record = connection.scalar(select(t.cases.c.record).where(t.cases.c.id == case))
    if record is None:
        raise ConflictError(f"This workspace has no case {case}. It may have been discarded.")
    return msgspec.json.decode(record, type=Case)


def started_with(connection: Connection, token: str) -> int | None:
    return connection.scalar(select(t.cases.c.id).where(t.cases.c.token == token))


def page(
    connection: Connection, search: str, status: Status | None, offset: int, limit: int | None
) -> tuple[list[Case], int]:
    """Cases, newest first, and how many match in all. A blind case is not found by its suspect."""
    key, record = name_key(search), t.cases.c.record
    by_suspect = ~record.contains(
        '"blind":true,"revealed_at":""', autoescape=True
    ) & exists().where(
        t.writers.c.name_key.contains(key, autoescape=True),
        record.contains('"suspect":"' + t.writers.c.code + '"'),
    )
    conditions: list[ColumnElement[bool]] = (
        [t.cases.c.search_text.contains(key, autoescape=True) | by_suspect] if key else []
    )
    if status:
        conditions.append(t.cases.c.status == status)
    total = connection.scalar(select(func.count()).select_from(t.cases).where(*conditions))
    query = select(t.cases.c.record).where(*conditions).order_by(t.cases.c.id.desc())
    records = connection.scalars(query.offset(offset).limit(limit))
    return [msgspec.json.decode(record, type=Case) for record in records], total or 0


def with_reference(connection: Connection, reference: str) -> list[Case]:
    """Whatever its letter case and spacing. Release 0.1.0 let several cases share one."""
    named = t.cases.c.search_text.startswith(f"{name_key(reference)}\n", autoescape=True)
    records = connection.scalars(select(t.cases.c.record).where(named).order_by(t.cases.c.id))
    return [msgspec.json.decode(record, type=Case) for record in records]


def save(change: Change, case: Case, *, new: bool = False, token: str | None = None) -> None:
    people = (case.requester, case.examiner, case.reviewer)
    searchable = (case.reference, *people, case.question, case.notes)
    row = {
        "status": case.status,
        "search_text": "\n".join(map(name_key, searchable)).replace("\0", ""),
        "record": to_json(case),
    }
    change.put(t.cases, {"id": case.id, **row} | ({"token": token} if new else {}))


def delete(change: Change, case: int) -> None:
    change.remove(t.cases, t.cases.c.id == case)


def item(connection: Connection, item_id: int) -> CaseItem:
    record = connection.scalar(select(t.items.c.record).where(t.items.c.id == item_id))
    if record is None:
        raise ConflictError("This questioned item is no longer in the workspace.")
    return msgspec.json.decode(record, type=CaseItem)


def items(connection: Connection, case: int) -> list[CaseItem]:
    query = select(t.items.c.record).where(t.items.c.case_id == case).order_by(t.items.c.id)
    return [msgspec.json.decode(record, type=CaseItem) for record in connection.scalars(query)]


def save_item(change: Change, saved: CaseItem) -> None:
    change.put(t.items, {"id": saved.id, "case_id": saved.case, "record": to_json(saved)})


def delete_item(change: Change, item_id: int) -> None:
    """Its examinations go with it."""
    change.remove(t.items, t.items.c.id == item_id)


def has_results(connection: Connection, case: int) -> bool:
    frozen = select(t.examinations.c.id).join(t.items).where(t.items.c.case_id == case)
    return connection.scalar(frozen.limit(1)) is not None


def relying_on(connection: Connection, writer: str, sample: int | None = None) -> list[Case]:
    """Cases that compared or charted this writer's samples, or name them; or used one sample."""
    used = t.samples.c.writer == writer if sample is None else t.samples.c.id == sample
    joined = t.samples.join(t.relied_on).join(t.examinations).join(t.items)
    compared: ColumnElement[bool] = t.cases.c.id.in_(
        select(t.items.c.case_id).select_from(joined).where(used)
    )
    compared |= t.cases.c.id.in_(select(t.charted.c.case_id).join(t.samples).where(used))
    # A grouping lets go of known writing, until an issued report may have named its writer.
    grouped = select(t.grouped_known.c.case_id).join(t.samples).where(used)
    compared |= t.cases.c.id.in_(grouped) & t.cases.c.id.in_(select(t.reports.c.case_id))
    if sample is None:
        compared |= t.cases.c.record.contains(to_json(writer), autoescape=True)
        issued = t.reports.c.facts.contains(to_json(writer), autoescape=True)
        compared |= t.cases.c.id.in_(select(t.reports.c.case_id).where(issued))
        compared |= t.cases.c.id.in_(_with_result_on(connection, writer))
    records = connection.scalars(select(t.cases.c.record).where(compared).order_by(t.cases.c.id))
    return [msgspec.json.decode(record, type=Case) for record in records]


def _with_result_on(connection: Connection, writer: str) -> set[int]:
    """A result goes on naming its writer after the samples were moved to another."""
    mentions = t.examinations.c.record.contains(to_json(writer), autoescape=True)
    records = connection.scalars(select(t.examinations.c.record).where(mentions))
    results = (msgspec.json.decode(record, type=Examination) for record in records)
    return {result.item.case for result in results if result.writer == writer}
