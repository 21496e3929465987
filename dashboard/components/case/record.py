"""A case's items with their frozen results, and its entries in the audit log."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.casework import cases, gallery
from core.casework.cases import examination, items
from core.records import Case, CaseItem, Examination, LogEntry
from core.report import wording
from core.report.content import names_writer, standing
from dashboard import state
from dashboard.components.current import Current, item_title
from dashboard.components.fields import RecordForm
from dashboard.components.notices import empty_state
from dashboard.components.paging import page_offset
from dashboard.text import plain

ITEMS_A_PAGE = 10
NAMES_LISTED = 200
LOG_SHOWN = 500


def results(now: Current) -> None:
    if not now.items:
        with empty_state("No questioned writing yet", "Add the files that are in dispute."):
            state.link("examine", "Add questioned writing", ":material/upload:")
        return
    everything = examination.examinations_of(state.workspace(), now.case.id)
    latest = {result.id for result in standing(everything)}
    offset = page_offset(len(now.items), ITEMS_A_PAGE, key=f"items-page-{now.case.id}")
    signers = _signers(now.case)
    for item in now.items[offset : offset + ITEMS_A_PAGE]:
        with st.container(border=True, gap="xsmall"):
            own = [result for result in everything if result.item.id == item.id]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{plain(item_title(item))}**", width="stretch")
                state.link("examine", "Examine", ":material/search:", item=item.id)
                if not own:
                    state.link("compare", "Compare", ":material/compare_arrows:", item=item.id)
            _exhibit(now, item, signers)
            for result in reversed(own):
                _result(now.case, result, superseded=result.id not in latest)


def _signers(case: Case) -> dict[str, str]:
    """Names to choose from, which saves typing one in another spelling than the gallery's."""
    workspace, scopes = state.workspace(), () if case.withheld else (case.id, None)
    held = (gallery.list_writers(workspace, case=scope, limit=NAMES_LISTED)[0] for scope in scopes)
    names = [writer.name for writers in held for writer in writers]
    return {"": "Not stated"} | {name: name for name in names}


def _exhibit(now: Current, item: CaseItem, signers: dict[str, str]) -> None:
    workspace = state.workspace()
    form = RecordForm(
        f"exhibit-{item.id}",
        item.label,
        partial(items.get_item, workspace, item.id),
        partial(items.amend_item, workspace),
        disabled=not now.editable,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.text("exhibit", "The requester's exhibit number", max_chars=60)
        if item.kind == "text":
            return
        form.choice(
            "signed_as",
            "Purports to be the signature of",
            signers,
            accept_new_options=True,
            help="Choose a writer, or type a name. Anyone else's own signatures are then not "
            "compared with it, since signatures in different names say nothing about each other.",
        )
        rest = [other for other in now.items if other.kind != "text" and not other.signed_as]
        offered = item.signed_as and rest and now.editable
        if offered and st.button("The same for the rest", key=f"signed-as-{item.id}"):
            for other in rest:
                items.amend_item(workspace, other, replace(other, signed_as=item.signed_as))
            st.rerun()


def _result(case: Case, result: Examination, *, superseded: bool) -> None:
    workspace, code = state.workspace(), result.writer or ""
    name = cases.writer_names(workspace, case, [code])[code]
    leader = f", {name}" * (result.mode == "search" and names_writer(result))
    summary = "withheld" if case.withheld else wording.finding(result) + leader
    if superseded:
        badge = " :gray-badge[Superseded]"
    elif examination.item_has_changed(workspace, result):
        badge = " :orange-badge[Older than the item]"
    else:
        older = examination.gallery_has_changed(workspace, result)
        badge = " :orange-badge[Older than the gallery]" * older
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(f"{wording.task(result, name)}: {summary}") + badge, width="stretch")
        st.caption(wording.minute(result.run_at), width="content")
        state.link(
            "compare",
            f"Result {result.id}",
            ":material/compare_arrows:",
            item=result.item.id,
            examination=result.id,
        )


def log(case: int | None, *, withheld: bool = False) -> None:
    """Newest first: of one case, or with None of the whole workspace."""
    entries = cases.log_entries(state.workspace(), case, LOG_SHOWN)[::-1]
    columns: dict[str, Sequence[object]] = {
        "Entry": [entry.number for entry in entries],
        "Time, UTC": [entry.time[:19].replace("T", " ") for entry in entries],
        "Who": [entry.actor for entry in entries],
        "What": [entry.action for entry in entries],
    }
    # Details name a search's leader, which a blind case must not show, here or in the whole log.
    if case and not withheld:
        columns["Details"] = [_details(entry) for entry in entries]
    st.dataframe(columns, hide_index=True, key=f"log-{case}")
    if len(entries) == LOG_SHOWN:
        st.caption(f"The latest {LOG_SHOWN} entries.")


def _details(entry: LogEntry) -> str:
    changes = [
        line
        for field, versions in json.loads(entry.wording or "{}").items()
        if isinstance(versions, dict)
        for line in _changes(field, versions["before"], versions["after"])
    ]
    facts = json.loads(entry.facts).items()
    return "; ".join(
        changes or [f"{k} {_shown(v)}" for k, v in facts if v and k not in ("seals", "replaced")]
    )


def _changes(field: str, before: Any, after: Any) -> Iterator[str]:
    """The innermost values that differ, each with both its versions."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before:
            yield from _changes(key, before[key], after.get(key))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for old, new in zip(before, after, strict=True):
            yield from _changes(field, old, new)
    elif before != after:
        yield f"{field.replace('_', ' ')}: “{_shown(before)}” → “{_shown(after)}”"


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key} {_shown(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(dict.fromkeys(map(_shown, value)))
    return "" if value is None else str(value)
