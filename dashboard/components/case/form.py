"""Editing a case's fields while somebody else may be editing them too."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.casework import cases
from core.casework.cases.amendment import differences
from core.errors import ConflictError
from core.records import Case
from dashboard import state
from dashboard.components.notices import plain_errors
from dashboard.text import plain

Fields = Callable[[Case, str], dict[str, Any]]
"""Draws widgets for the case as first seen, keyed by a prefix and the field's name.

They persist for the session, so that unsaved text outlasts a visit to another page.
"""

_PROSE = ("question", "first_proposition", "second_proposition", "notes", "observations", "opinion")


@dataclass
class _Edit:
    shown: Case
    """What the widgets started from."""
    seen: Case
    """What the editor knows to be stored: as `shown`, plus what a conflict has told them."""
    fields: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()

    def is_outdated(self, stored: Case, prefix: str) -> bool:
        began = {field: getattr(self.shown, field) for field in self.fields}
        on_screen = state.recall(f"{prefix}-save") is not None
        unsaved = any(state.recall(f"{prefix}-{f}", value) != value for f, value in began.items())
        changed = differences(self.shown, stored).keys() & began.keys()
        return bool(changed) and not (on_screen or unsaved)


def case_form(case: Case, name: str, fields: Fields, *, label: str = "Save") -> bool:
    """True once saved. After a conflict the editor's text stays in its box, beside the other's."""
    name = f"{name}-{case.id}"
    edit = _edit_under_way(case, name)
    prefix, closed = state.widget_key(name), case.status == "closed"
    with st.container():
        typed = fields(edit.shown, prefix)
        edit.fields = tuple(typed)
        _show_clashes(edit)
        with st.container(horizontal=True):
            both = bool(set(edit.clashes) & set(_PROSE)) and st.button(
                "Keep both texts", key=f"{prefix}-both", type="primary"
            )
            save = st.button(
                "Save mine instead" if edit.clashes else label,
                key=f"{prefix}-save",
                disabled=closed,
            )
    if not (save or both):
        return False
    mine = {field: value for field, value in typed.items() if value != getattr(edit.shown, field)}
    for field in set(edit.clashes) & set(_PROSE) & set(mine) if both else ():
        mine[field] = f"{getattr(edit.seen, field)}\n\n{mine[field]}".strip()
    with plain_errors():
        _save(edit, mine)
        state.forget(f"{name}-edit")
        return True
    return False


def _edit_under_way(case: Case, name: str) -> _Edit:
    """A form on screen or with unsaved text stays as it is. Any other follows what is stored."""
    edit: _Edit | None = state.recall(f"{name}-edit")
    if edit is None or edit.is_outdated(case, state.widget_key(name)):
        # New widgets too: old text left in the browser would pass for an edit of the new.
        state.reset_widget(name)
        state.remember(f"{name}-edit", edit := _Edit(case, case))
    return edit


def _save(edit: _Edit, mine: dict[str, Any]) -> None:
    workspace = state.workspace()
    try:
        cases.amend_case(workspace, edit.seen, replace(edit.seen, **mine))
    except ConflictError:
        stored = cases.get_case(workspace, edit.seen.id)
        theirs = differences(edit.seen, stored)
        clashes = tuple(f for f in mine if f in theirs and getattr(stored, f) != mine[f])
        if not clashes or stored.status == "closed":
            raise
        edit.seen = replace(edit.seen, **{field: getattr(stored, field) for field in clashes})
        edit.clashes = tuple(dict.fromkeys(edit.clashes + clashes))
        st.rerun()


def _show_clashes(edit: _Edit) -> None:
    if edit.clashes:
        st.warning(
            "Someone else changed this while you were editing, so yours is not saved yet. It is "
            "still above, and theirs is below.",
            icon=":material/group:",
        )
    for field in edit.clashes:
        with st.container(border=True, gap="xsmall"):
            st.caption(plain(f"Their {field.replace('_', ' ')}"))
            st.text(str(getattr(edit.seen, field)) or "(empty)")
