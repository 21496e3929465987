"""Take writing on a pad in the browser."""

import streamlit as st

from dashboard.components.capture import take_population_writing, take_request_samples, take_trial
from dashboard.components.demo import warn_of_joining

PURPOSES = {
    "Request samples": take_request_samples,
    "Population writers": take_population_writing,
    "Trial of your own hand": take_trial,
}

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Capture")
    purpose = st.segmented_control(
        "Purpose",
        list(PURPOSES),
        default="Request samples",
        required=True,
        key="capture-purpose",
        persist_state="session",
        label_visibility="collapsed",
    )
warn_of_joining()
PURPOSES[purpose]()
