"""What holds for the whole laboratory."""

import streamlit as st

from dashboard.components import settings
from dashboard.components.case import record

st.title("Settings")
left, right = st.columns(2, border=True)
with left:
    st.subheader("Letterhead and declaration", anchor=False)
    st.caption("These apply to every draft from now on. Issued reports stay as they are.")
    settings.letterhead_form()
with right:
    st.subheader("Verbal scale", anchor=False)
    st.caption(
        "These words describe a likelihood ratio. A ratio of 1/100 gets the same word as 100, in "
        "favour of the other proposition. Below the first step, a ratio supports neither. An "
        "earlier result keeps the scale that it was run with."
    )
    settings.verbal_scale()
    st.subheader("Scale of opinions", anchor=False)
    st.caption(
        "The levels that examiners choose from. “Unsuitable for comparison” is always among them. "
        "A recorded opinion keeps the words that it was given with."
    )
    settings.opinion_scale()
with st.container(border=True):
    st.subheader("Audit", anchor=False)
    st.caption(
        "This checks that no entry of the log, and nothing that is stored, has been altered."
    )
    settings.audit()
    if (log := st.expander("The workspace's log", key="whole-log", on_change="rerun")).open:
        with log:
            record.log(None)
