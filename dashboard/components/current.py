"""The case and the item that this tab is working on, and the heading that names them."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.casework import cases
from core.casework.cases import items
from core.errors import ConflictError
from core.plurals import counted
from core.records import Case, CaseItem, Part
from dashboard import state
from dashboard.text import plain

_MOST_PILLS = 6


@dataclass(frozen=True)
class Current:
    case: Case
    items: list[CaseItem]
    item: CaseItem | None
    """None while the case has no questioned writing."""

    @property
    def editable(self) -> bool:
        return self.case.status != "closed"


def current() -> Current | None:
    """None where the address names no case, or one that is gone."""
    place, workspace = state.place(), state.workspace()
    if place.case is None:
        return None
    try:
        case = cases.get_case(workspace, place.case)
    except ConflictError as gone:
        state.flash(plain(str(gone)))
        state.move(case=None)
        st.rerun()
    held = items.items_of(workspace, case.id)
    return Current(
        case, held, next((i for i in held if i.id == place.item), held[0] if held else None)
    )


def item_title(item: CaseItem) -> str:
    files = item.parts[0].file_name if len(item.parts) == 1 else counted(len(item.parts), "part")
    return f"{item.label} · {files}"


def heading(title: str, now: Current) -> DeltaGenerator:
    """The page's title with the case and the choice of item. Returns the row for its actions."""
    row = st.container(horizontal=True, vertical_alignment="center", key="heading")
    row.title(title, width="content")
    notes = ["blind"] * now.case.withheld + ["closed"] * (not now.editable)
    names = [f"Case {now.case.reference}", *notes, *([item_title(now.item)] if now.item else [])]
    row.caption(plain(" · ".join(names)), width="stretch", wrap=False)
    if now.item and len(now.items) > 1:
        _choose_item(row, now.items, now.item)
    return row


def _choose_item(row: DeltaGenerator, held: list[CaseItem], shown: CaseItem) -> None:
    labels = {item.id: item.label for item in held}
    key = f"item-{shown.id}"
    if len(held) <= _MOST_PILLS:
        chosen = row.segmented_control(
            "Item",
            labels,
            default=shown.id,
            required=True,
            format_func=labels.__getitem__,
            key=key,
            label_visibility="collapsed",
        )
    else:
        chosen = row.selectbox(
            "Item",
            labels,
            list(labels).index(shown.id),
            labels.__getitem__,
            key=key,
            label_visibility="collapsed",
            width=90,
        )
    if chosen != shown.id:
        state.move(item=chosen)
        st.rerun()


def choose_part(parts: Sequence[Part], *, key: str, label: str = "Part") -> int:
    """The position of one of a pooled item's parts. A single part needs no choosing."""
    if len(parts) == 1:
        return 0
    return st.selectbox(
        label,
        range(len(parts)),
        format_func=lambda index: f"{label} {index + 1} of {len(parts)}: {parts[index].file_name}",
        key=key,
        label_visibility="collapsed",
        width=340,
    )


def save_item(seen: CaseItem, edited: CaseItem) -> None:
    """Keep a change to the item with its case, and draw the page anew."""
    items.amend_item(state.workspace(), seen, edited)
    st.rerun()
