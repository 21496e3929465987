"""What a case asks, whom it concerns, and where it stands."""

from functools import partial

import streamlit as st

from core.casework import cases, reports
from core.casework.cases import examination
from core.records import Case
from dashboard import state
from dashboard.components.case.listing import BADGES
from dashboard.components.fields import RecordForm, refuse_unsaved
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
        pressed = st.button(label, key=f"{label.lower()}-case", icon=f":material/{icon}:")
        is_draft = case.status == "draft" and not reports.versions(workspace, case.id)
        if is_draft and st.button("Discard", key="discard", icon=":material/delete:"):
            _confirm_discard(case)
    if pressed:
        with plain_errors():
            if not closed:
                refuse_unsaved()
            cases.set_closed(workspace, case.id, closed=not closed)
            st.rerun()
    if closed:
        st.caption("This case is closed. Reopen it to change anything.")


@st.dialog("Discard this draft?")
def _confirm_discard(case: Case) -> None:
    st.markdown(
        f"Case {plain(case.reference)} will be deleted, with its files, its results and any known "
        "writing added to it alone. This cannot be undone. Its log entries stay, and its searches "
        "still count in later reports."
    )
    with plain_errors():
        if st.button("Discard the draft", key="confirm-discard", type="primary"):
            cases.discard_draft(state.workspace(), case.id)
            state.go("cases", case=None)


def case_form(case: Case) -> RecordForm[Case]:
    """The case's own fields, each saved as it is left."""
    workspace = state.workspace()
    return RecordForm(
        f"case-{case.id}",
        f"Case {case.reference}",
        partial(cases.get_case, workspace, case.id),
        partial(cases.amend_case, workspace),
        disabled=case.status == "closed",
    )


def edit(case: Case) -> None:
    form = case_form(case)
    with st.container(horizontal=True):
        form.text("reference", "Reference", max_chars=200)
        form.text("requester", "Requested by", max_chars=200)
        form.text("examiner", "Examiner", max_chars=200, placeholder="Your name, as you sign it")
    form.prose(
        "question",
        "Question",
        height=80,
        placeholder="If you leave this empty, the report words it from what was compared.",
    )
    first, second = st.columns(2)
    typed = (
        "The report prints these words, and says that no ratio was calculated for them. Each "
        "ratio is printed with the two propositions that the software tested."
    )
    with first:
        form.prose("first_proposition", "First proposition", height=80, help=typed)
        form.prose(
            "receipt",
            "Receipt of the exhibits",
            height=80,
            placeholder="How, when and from whom they were received.",
        )
    with second:
        form.prose("second_proposition", "Second proposition", height=80, help=typed)
        form.prose(
            "qualifications",
            "The examiner's qualifications",
            height=80,
            help="Once you have named the examiner, these are taken from their latest case.",
        )
    form.prose(
        "notes", "Working notes", height=80, placeholder="These stay out of reports and bundles."
    )
    with st.container(horizontal=True, gap="large"):
        form.switch(
            "disguise",
            "Disguise is a proposition",
            help="Switch this on when a signer denies their own signature. The report then "
            "says that no ratio tests for disguise.",
        )
        form.switch(
            "blind",
            "Blind case",
            disabled=bool(examination.examinations_of(state.workspace(), case.id)),
            help="Writers appear under codes, and scores stay hidden until you have recorded an "
            "opinion. It must be chosen before the first comparison.",
        )
    form.status()
