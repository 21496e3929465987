import streamlit as st

from dashboard import state
from dashboard.components.capture import take_request_samples, take_trial

PURPOSES = {"Request samples": take_request_samples, "Trial of your own hand": take_trial}

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Capture")
    purpose = st.segmented_control(
        "Purpose",
        list(PURPOSES),
        default="Request samples",
        required=True,
        key="capture-purpose",
        label_visibility="collapsed",
    )
if state.in_demo():
    st.caption("What you add here joins the synthetic demo. Leave the demo for real casework.")
PURPOSES[purpose]()
