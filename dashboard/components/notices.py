"""How a page says that it is empty, or that something went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InkTraceError
from dashboard.text import plain

_UNEXPECTED = (
    "InkTrace met a fault of its own. Your saved work is safe. Reload the page; if it happens "
    "again, the window that started InkTrace shows the details."
)


def show_fault(error: Exception) -> bool:
    """Say what went wrong, without a traceback. True tells Streamlit to add nothing."""
    message = plain(str(error)) if isinstance(error, InkTraceError) else _UNEXPECTED
    st.error(message, icon=":material/error:")
    return True


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a refusal where it happened, and carry on with the rest of the page."""
    try:
        yield
    except InkTraceError as error:
        show_fault(error)


def empty_state(title: str, advice: str, icon: str = ":material/info:") -> DeltaGenerator:
    """Say what is missing and what to do next. Returns a row for the buttons that do it."""
    with st.container(border=True, horizontal_alignment="center", key=f"empty-{title}"):
        st.space("small")
        st.subheader(f"{icon} {title}", anchor=False, text_alignment="center")
        st.markdown(advice, text_alignment="center", width=560)
        actions = st.container(
            horizontal=True, horizontal_alignment="center", vertical_alignment="center"
        )
        st.space("small")
    return actions
