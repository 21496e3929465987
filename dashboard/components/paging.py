"""Long lists, a page at a time."""

import math

import streamlit as st


def page_offset(total: int, size: int, *, key: str) -> int:
    """Draw page buttons where they are needed, and say how many entries precede the page."""
    pages = math.ceil(total / size)
    if pages < 2:
        return 0
    return (st.pagination(pages, key=key, persist_state="session") - 1) * size
