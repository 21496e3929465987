"""What a case asks, whom it concerns, and where it stands."""

from typing import Any

import streamlit as st

from core.casework import cases, reports
from core.casework.cases import examination
from core.records import Case
from dashboard import state
from dashboard.components.case.form import case_form
from dashboard.components.case.listing import BADGES
from dashboard.components.notices import plain_errors
from dashboard.text import plain


def heading(case: Case) -> None:
    workspace, closed = state.workspace(), case.status == "closed"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(f"Case {case.reference}"), anchor=False, width="content")
        st.markdown(BADGES[case.status] + " :violet-badge[Blind]" * case.withheld, width="stretch")
        state.link("examine", "Examine", ":material/search:")
        state.link("report", "Report", ":material/description:")
        label, icon = ("Reopen", "lock_open") if closed else ("Close", "lock")
        if st.button(label, key=f"{label.lower()}-case", icon=f":material/{icon}:"):
            cases.set_closed(workspace, case.id, closed=not closed)
            st.rerun()
        is_draft = case.status == "draft" and not reports.versions(workspace, case.id)
        if is_draft and st.button("Discard", key="discard", icon=":material/delete:"):
            _confirm_discard(case)
    if closed:
        st.caption("This case is closed. Reopen it to change anything.")


@st.dialog("Discard this draft?")
def _confirm_discard(case: Case) -> None:
    st.markdown(
        f"Case {plain(case.reference)} goes, with its files, results and own suspects. This cannot "
        "be undone. Its log entries stay, and its searches still count in later reports."
    )
    with plain_errors():
        if st.button("Discard the draft", key="confirm-discard", type="primary"):
            cases.discard_draft(state.workspace(), case.id)
            state.go("cases", case=None)


def edit(case: Case) -> None:
    has_results = bool(examination.examinations_of(state.workspace(), case.id))

    def fields(shown: Case, key: str) -> dict[str, Any]:
        def line(field: str, label: str) -> str:
            return st.text_input(
                label,
                getattr(shown, field),
                key=f"{key}-{field}",
                persist_state="session",
                max_chars=200,
            )

        def prose(field: str, label: str, hint: str) -> str:
            value = getattr(shown, field)
            return st.text_area(
                label,
                value,
                key=f"{key}-{field}",
                persist_state="session",
                placeholder=hint,
                height=80,
            )

        with st.container(horizontal=True):
            typed: dict[str, Any] = {
                "reference": line("reference", "Reference"),
                "requester": line("requester", "Requested by"),
                "examiner": line("examiner", "Examiner"),
            }
        typed["question"] = prose(
            "question", "Question", "Left empty, the report words it for you."
        )
        for column, order, hint in zip(
            st.columns(2),
            ("first", "second"),
            ("The suspect wrote the questioned item.", "Another person wrote it."),
            strict=True,
        ):
            with column:
                field = f"{order}_proposition"
                typed[field] = prose(field, f"{order.capitalize()} proposition", hint)
        typed["notes"] = prose("notes", "Working notes", "These stay out of reports and bundles.")
        typed["blind"] = st.toggle(
            "Blind case",
            shown.blind,
            key=f"{key}-blind",
            persist_state="session",
            disabled=has_results,
            help="Writers appear under codes, and scores stay hidden until you have recorded an "
            "opinion. It must be chosen before the first comparison.",
        )
        return typed

    if case_form(case, "particulars", fields):
        state.flash("Saved.")
        st.rerun()
