"""The frame around every page: access, the menu, the demo's banner and error messages."""

from pathlib import Path

import streamlit as st

from dashboard import state, warm_up
from dashboard.access import require_access
from dashboard.components import demo
from dashboard.components.notices import plain_errors
from dashboard.text import plain

ASSETS = Path(__file__).parent / "assets"

MENU = {
    "Casework": (
        ("examine", "Examine", "search"),
        ("compare", "Compare", "compare_arrows"),
        ("report", "Report", "description"),
        ("cases", "Cases", "folder_open"),
    ),
    "Known writing": (
        ("gallery", "Gallery", "groups"),
        ("enrol", "Enrol", "person_add"),
        ("capture", "Capture", "stylus"),
    ),
    "Laboratory": (
        ("validation", "Validation", "fact_check"),
        ("method_lab", "Method lab", "science"),
        ("settings", "Settings", "settings"),
    ),
}
REACHED_BY_LINK = (("writer", "Writer", "person"),)


def run() -> None:
    menu = {section: _pages(entries) for section, entries in MENU.items()}
    # Streamlit's own menu would drop the case from the address at every click.
    page = st.navigation({**menu, "": _pages(REACHED_BY_LINK)}, position="hidden")
    # Left to itself, Streamlit would fetch each page's icon from Google for the browser's tab.
    st.set_page_config(
        page_title=f"{page.title} · InkTrace",
        page_icon=ASSETS / "icon.svg",
        layout="wide",
        initial_sidebar_state=200,
    )
    st.html(ASSETS / "app.css")
    state.begin(require_access())
    _sidebar(menu)
    with plain_errors():
        demo.frame()
        page.run()
    if st.context.url:  # a script run without a browser has nobody to prepare for
        warm_up.start()


def _pages(entries: tuple[tuple[str, str, str], ...]) -> list[st.Page]:
    return [
        st.Page(state.VIEWS / f"{name}.py", title=title, icon=f":material/{icon}:")
        for name, title, icon in entries
        if (state.VIEWS / f"{name}.py").exists()
    ]


def _sidebar(menu: dict[str, list[st.Page]]) -> None:
    st.logo(ASSETS / "icon.svg")
    with st.sidebar.container(key="menu", gap=None):
        for section, pages in menu.items():
            st.caption(section)
            for page in pages:
                st.page_link(page, query_params=state.place().query(), width="stretch")
        if user := state.user():
            st.caption(plain(user))
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")
