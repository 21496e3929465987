"""Tabs of which only the open one is computed."""

from collections.abc import Callable, Mapping

import streamlit as st


def lazy_tabs(
    views: Mapping[str, Callable[[], None]], *, key: str, first: str | None = None
) -> None:
    """`first` names the tab that is open to begin with."""
    if views:
        tabs = st.tabs(list(views), default=first, key=key, on_change="rerun")
        for tab, view in zip(tabs, views.values(), strict=True):
            if tab.open:
                with tab:
                    view()
