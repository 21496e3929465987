"""Finding a case."""

import secrets
from typing import get_args

import streamlit as st

from core.casework import cases
from core.plurals import counted
from core.records import Case, Status
from core.report.wording import day
from dashboard import state
from dashboard.components.paging import page_offset
from dashboard.text import plain

PAGE_SIZE = 10
BADGES: dict[Status, str] = {
    "draft": ":gray-badge[Draft]",
    "open": ":blue-badge[Open]",
    "closed": ":green-badge[Closed]",
}


def new_case_button() -> None:
    # A double click repeats the token, and so starts one case.
    token = state.memo("new-case", state.place().case, lambda: secrets.token_hex(16))
    if st.button("New case", key="new-case", icon=":material/add:"):
        state.go("cases", case=cases.start_case(state.workspace(), token=token).id)


def show() -> None:
    workspace = state.workspace()
    search = st.text_input(
        "Search cases",
        key="case-search",
        type="search",
        live=True,
        placeholder="Reference, people, suspect, notes",
        label_visibility="collapsed",
    )
    status = st.segmented_control(
        "Status",
        get_args(Status),
        format_func=str.capitalize,
        key="case-status",
        label_visibility="collapsed",
        width="stretch",
    )
    _, total = cases.list_cases(workspace, search=search, status=status, limit=0)
    st.caption(counted(total, "case") if total else "No case matches. Try fewer words.")
    rows = st.container(gap="xsmall")
    offset = page_offset(total, PAGE_SIZE, key=f"case-page-{status}-{search}")
    found, _ = cases.list_cases(
        workspace, search=search, status=status, offset=offset, limit=PAGE_SIZE
    )
    for case in found:
        with rows:
            _row(case)


def _row(case: Case) -> None:
    chosen = case.id == state.place().case
    with st.container(border=True, gap=None):
        with st.container(
            horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
        ):
            if st.button(
                f"**{plain(case.reference)}**",
                key=f"open-case-{case.id}",
                type="tertiary",
                icon=":material/folder_open:" if chosen else ":material/folder:",
            ):
                state.go("cases", case=case.id)
            st.markdown(BADGES[case.status], width="content")
        about = (day(case.opened_at), case.examiner, case.question[:100])
        st.caption(plain(" · ".join(filter(None, about))), wrap=False)
