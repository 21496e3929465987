"""The threshold at which items are joined, with its measured error."""

import streamlit as st

from core.casework.cases import case_grouping
from core.grouping.frozen import CaseFindings
from dashboard import state
from dashboard.components.notices import plain_errors
from dashboard.text import plain


def choose(found: CaseFindings, *, editable: bool) -> float:
    """Draw the slider, and return its value. Only a kept threshold reaches the report."""
    frozen = found.frozen
    if not frozen.grouping.errors:
        return frozen.threshold
    slider, errors = st.container(border=True).columns([2, 3], gap="large")
    threshold = slider.select_slider(
        "Threshold: a lower one puts more items together",
        [counts.threshold for counts in frozen.grouping.errors],
        frozen.threshold,
        format_func=lambda value: f"{value:+g}" if value else "Default",
        key=f"threshold-{frozen.case}-{frozen.grouping.kind}-{frozen.run_at}",
        persist_state="session",
    )
    if (
        editable
        and threshold != frozen.threshold
        and slider.button("Use it in the report", key="keep-threshold")
    ):
        with plain_errors():
            case_grouping.keep_threshold(state.workspace(), frozen, threshold)
            st.rerun()
    errors.caption(plain(" ".join(found.at(threshold).error_sentences())))
    return threshold
