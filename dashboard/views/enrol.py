"""Add known writing from files, after a look at what they hold."""

import streamlit as st

from dashboard import state
from dashboard.components.demo import warn_of_joining
from dashboard.components.enrol.choice import choose_files, start_afresh
from dashboard.components.enrol.preview import preview
from dashboard.components.enrol.run import Enrolment
from dashboard.components.notices import empty_state, plain_errors

st.title("Enrol")
warn_of_joining()
enrolment: Enrolment | None = state.recall("enrolment")
outcome = st.container()
if enrolment:
    with outcome:
        enrolment.wait()

uploads, writer = choose_files()
if uploads:
    state.forget("enrolment")
    if confirmed := preview(uploads, writer):
        state.remember("enrolment", Enrolment(state.workspace(), *confirmed))
        start_afresh()
        st.rerun()
elif enrolment:
    with outcome, plain_errors():
        enrolment.show()
else:
    with empty_state(
        "Add known writing",
        "Choose files whose writer is not in dispute: 10 to 20 signatures a writer, or several "
        "lines of text, from more than one day if you can. You will see what was found before "
        "anything is stored.",
        ":material/person_add:",
    ):
        state.link("capture", "Or capture it on the pad", ":material/stylus:")
