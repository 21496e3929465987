"""A case's one opinion becomes an opinion on the whole case, and the case gets its own codes."""

import json
import secrets
import unicodedata
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "opinions"
down_revision = "charts_and_scans"


def upgrade() -> None:
    connection = op.get_bind()
    for number, record in connection.execute(sa.text("SELECT id, record FROM cases")).all():
        case = _upgraded(connection, json.loads(record))
        fields = ("reference", "requester", "examiner", "reviewer", "question", "notes")
        words = (unicodedata.normalize("NFC", case[name]).casefold().split() for name in fields)
        connection.execute(
            sa.text("UPDATE cases SET record = :record, search_text = :text WHERE id = :id"),
            {
                "id": number,
                "record": json.dumps(case, ensure_ascii=False, separators=(",", ":")),
                "text": "\n".join(map(" ".join, words)).replace("\0", ""),
            },
        )


def _upgraded(connection: sa.Connection, case: dict[str, Any]) -> dict[str, Any]:
    level, reasons, author = (case.pop(name) for name in ("opinion_level", "opinion", "opinion_by"))
    case |= {"opinions": _on_whole_case(level, reasons, author), "code_key": secrets.token_hex(16)}
    if case["examiner"] == case["opened_by"]:  # The computer's account, which was the default.
        case["examiner"] = ""
    if case["revealed_at"]:
        blind = _at_reveal(connection, case["id"])
        then = (blind.get(name, "") for name in ("opinion_level", "opinion", "opinion_by"))
        case["blind_opinions"] = _on_whole_case(*then)
        case["blind_observations"] = blind.get("observations", "")
    if case["reviewer"] or case["status"] == "closed":
        case["kept_names"] = _names(connection, case)
    return case


def _on_whole_case(level: str, reasons: str, author: str) -> list[dict[str, Any]]:
    opinion = {"topic": {"item": None}, "level": level, "reasons": reasons, "recorded_by": author}
    return [opinion | {"scale": "the nine-level scale of SWGDOC"}] if level or reasons else []


def _at_reveal(connection: sa.Connection, case: int) -> dict[str, str]:
    """The amended fields as they stood when the case was revealed, from its log."""
    query = (
        "SELECT action, wording FROM log LEFT JOIN log_wording ON log.number = log_wording.number "
        "WHERE case_id = :case ORDER BY log.number"
    )
    fields: dict[str, str] = {}
    for action, wording in connection.execute(sa.text(query), {"case": case}).all():
        if action == "revealed scores":
            break
        if action == "amended case":
            changes = json.loads(wording or "{}")
            fields |= {name: both["after"] for name, both in changes.items() if name != "salt"}
    return fields


def _names(connection: sa.Connection, case: dict[str, Any]) -> list[list[str]]:
    results = (
        "SELECT examinations.record FROM examinations JOIN items ON items.id = item_id "
        "WHERE case_id = :case"
    )
    records = connection.scalars(sa.text(results), {"case": case["id"]})
    codes = {case["suspect"], *(json.loads(record)["writer"] for record in records)} - {None}
    query = sa.text("SELECT code, name FROM writers WHERE code IN :codes ORDER BY code")
    named = query.bindparams(sa.bindparam("codes", list(codes), type_=sa.Text, expanding=True))
    return [list(row) for row in connection.execute(named)]
