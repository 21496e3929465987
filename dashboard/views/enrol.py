"""Add known writing from files, after a look at what they hold."""

import streamlit as st

from dashboard import state
from dashboard.components.demo import warn_of_joining
from dashboard.components.enrol.choice import choose_files, start_afresh
from dashboard.components.enrol.preview import preview
from dashboard.components.enrol.run import (
    finished_enrolment,
    forget_enrolment,
    show_enrolment,
    start_enrolment,
)
from dashboard.components.notices import empty_state, plain_errors

st.title("Enrol")
warn_of_joining()
outcome = st.container()
with outcome:
    enrolment = finished_enrolment()

uploads, writer = choose_files()
if uploads:
    forget_enrolment()
    if confirmed := preview(uploads, writer):
        start_enrolment(*confirmed)
        start_afresh()
        st.rerun()
elif enrolment:
    with outcome, plain_errors():
        show_enrolment(enrolment)
else:
    with empty_state(
        "Add known writing",
        "Choose files whose writer is not in dispute: 10 to 20 signatures a writer, or several "
        "lines of text, from more than one day if you can. You will see what was found before "
        "anything is stored.",
        ":material/person_add:",
    ):
        state.link("capture", "Or capture it on the pad", ":material/stylus:")
