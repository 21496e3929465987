"""The examiner's own opinion, and a second examiner's sign-off."""

from typing import Any

import streamlit as st

from core.casework import cases
from core.records import OPINION_LEVELS, Case
from core.report.wording import OPINION_MEANINGS, minute
from dashboard import state
from dashboard.components.case.form import case_form
from dashboard.components.notices import plain_errors
from dashboard.text import plain

_LEVELS_HELP = "The nine levels of SWGDOC. InkTrace never suggests one.\n\n" + "\n".join(
    f"- **{level}.** {meaning}" for level, meaning in OPINION_MEANINGS.items()
)


def _fields(shown: Case, key: str) -> dict[str, Any]:
    observations = st.text_area(
        "Observations",
        shown.observations,
        key=f"{key}-observations",
        persist_state="session",
        placeholder="Likenesses and differences, against the writer's natural variation.",
    )
    level = st.selectbox(
        "Opinion",
        ("", *OPINION_LEVELS),
        ("", *OPINION_LEVELS).index(shown.opinion_level),
        format_func=lambda level: level or "None yet",
        key=f"{key}-opinion_level",
        persist_state="session",
        help=_LEVELS_HELP,
    )
    opinion = st.text_area(
        "In your own words",
        shown.opinion,
        key=f"{key}-opinion",
        persist_state="session",
        placeholder="On which item and which writer, and why.",
    )
    return {"observations": observations, "opinion_level": level, "opinion": opinion}


def record(case: Case) -> None:
    if case_form(case, "opinion", _fields, label="Save" if case.withheld else "Put in the report"):
        st.rerun()


def offer_reveal(case: Case) -> None:
    ready = bool(case.opinion_level) and case.status != "closed"
    if st.button("Reveal the results", key="reveal", type="primary", disabled=not ready):
        cases.reveal(state.workspace(), case.id)
        st.rerun()


def review(case: Case, last_change: int) -> None:
    if case.reviewer:
        st.markdown(f":green[:material/verified:] Signed off by {plain(case.reviewer)}")
        st.caption(f"{minute(case.reviewed_at)}. Any change to the case withdraws the sign-off.")
        return
    # The form belongs to one state of the case, so nobody signs for a change they have not seen.
    key = f"review-{last_change}"
    with st.form(key, border=False), plain_errors():
        row = st.container(horizontal=True, vertical_alignment="bottom")
        if user := state.user():
            row.caption(plain(f"A second examiner signs here. You are {user}."), width="stretch")
        name = user or row.text_input("Reviewer's name", max_chars=200, key=f"{key}-reviewer")
        closed = case.status == "closed"
        if row.form_submit_button("Sign off", key=f"{key}-sign-off", disabled=closed):
            cases.sign_off(state.workspace(), case.id, name)
            st.rerun()
