"""Every case: its question, its suspect, its results and its log."""

import streamlit as st

from core.casework import cases
from dashboard import state
from dashboard.components.case import listing, particulars, record, suspect
from dashboard.components.current import Current, current
from dashboard.components.demo import offer_demo
from dashboard.components.notices import empty_state


def show_case(now: Current) -> None:
    particulars.heading(now.case)
    tabs = st.tabs(["Question and notes", "Suspect", "Items and results", "Log"])
    with tabs[0]:
        particulars.edit(now.case)
    with tabs[1]:
        suspect.show(now.case)
    with tabs[2]:
        record.results(now)
    with tabs[3]:
        record.log(now.case.id, withheld=now.case.withheld)


now = current()
row = st.container(horizontal=True, vertical_alignment="center")
row.title("Cases", width="stretch")
if not cases.list_cases(state.workspace(), limit=0)[1]:
    advice = "Uploading questioned writing starts a draft case. Or record the question first."
    with empty_state("No cases yet", advice, ":material/folder_open:"):
        state.link("examine", "Add questioned writing", ":material/upload:")
        listing.new_case_button()
        offer_demo()
else:
    with row:
        listing.new_case_button()
    left, right = st.columns([1, 2.7], gap="large")
    with left:
        listing.show()
    with right:
        if now:
            show_case(now)
        else:
            empty_state("Choose a case", "Pick one from the list, or start a new one.")
