"""The frame around every page: access, the menu, the demo's banner and error messages."""

from pathlib import Path

import streamlit as st

from dashboard import state, warm_up
from dashboard.access import require_access
from dashboard.components import demo, fields
from dashboard.components.notices import plain_errors
from dashboard.text import plain

ASSETS = Path(__file__).parent / "assets"
_LEAVING = (ASSETS / "leaving.js").read_text(encoding="utf-8")

MENU = {
    "Casework": {
        "examine": "search",
        "compare": "compare_arrows",
        "charts": "grid_view",
        "groups": "hub",
        "report": "description",
        "cases": "folder_open",
    },
    "Known writing": {"gallery": "groups", "enrol": "person_add", "capture": "stylus"},
    "Laboratory": {"validation": "fact_check", "method_lab": "science", "settings": "settings"},
}
"""Each section's pages, with their icons."""
REACHED_BY_LINK = ("writer",)


def run() -> None:
    names = [*(name for section in MENU.values() for name in section), *REACHED_BY_LINK]
    # A page with an icon of its own would make the browser fetch it from Google, for its tab.
    pages = {
        name: st.Page(state.VIEWS / f"{name}.py", title=name.replace("_", " ").capitalize())
        for name in names
    }
    # Streamlit's own menu would drop the case from the address at every click.
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(
        page_title=f"{page.title} · InkTrace",
        page_icon=ASSETS / "icon.svg",
        layout="wide",
        initial_sidebar_state=200,
    )
    st.html(ASSETS / "app.css")
    user = require_access()
    fields.save_typed()  # Before the place changes, and with it perhaps the workspace.
    state.begin(user)
    _sidebar(pages)
    fields.show_unsaved()
    with plain_errors():
        demo.frame()
        page.run()
        warm_up.start()


def _sidebar(pages: dict[str, st.Page]) -> None:
    st.logo(ASSETS / "icon.svg")
    query = state.place().query()
    with st.sidebar.container(key="menu", gap=None):
        for section, icons in MENU.items():
            st.caption(section)
            for name, icon in icons.items():
                st.page_link(
                    pages[name], icon=f":material/{icon}:", query_params=query, width="stretch"
                )
        if user := state.user():
            st.caption(plain(user))
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")
        st.html(f"<script>{_LEAVING}</script>", unsafe_allow_javascript=True)
