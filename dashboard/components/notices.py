"""How a page says that it is empty, or that something went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InkTraceError
from dashboard.text import plain


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a fault's message without a traceback. Dialogs and fragments need their own."""
    try:
        yield
    except InkTraceError as error:
        st.error(plain(str(error)), icon=":material/error:")


def empty_state(title: str, advice: str, icon: str = ":material/info:") -> DeltaGenerator:
    """Say what is missing and what to do next. Returns a row for the buttons that do it."""
    with st.container(border=True, horizontal_alignment="center"):
        st.space("small")
        st.subheader(f"{icon} {title}", anchor=False, text_alignment="center")
        st.markdown(advice, text_alignment="center", width=560)
        actions = st.container(
            horizontal=True, horizontal_alignment="center", vertical_alignment="center"
        )
        st.space("small")
    return actions
