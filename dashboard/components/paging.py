"""Long lists, a page at a time."""

import math

import streamlit as st

_BUTTON_PIXELS = 42


def page_offset(total: int, size: int, *, key: str) -> int:
    """Draw page buttons where they are needed, and say how many entries precede the page."""
    pages = math.ceil(total / size)
    if pages < 2:
        return 0
    # Left to find its own width in a row, it hides all but the current page.
    width = _BUTTON_PIXELS * (min(pages, 7) + 2)
    return (st.pagination(pages, key=key, width=width, persist_state="session") - 1) * size
