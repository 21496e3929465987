"""The dashboard's frame: access, navigation, the demo's banner and error messages."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
# `streamlit run` finds only this folder, and a checkout need not be installed.
if str(HERE.parent) not in sys.path:
    sys.path.insert(0, str(HERE.parent))

from dashboard import state, warm_up  # noqa: E402
from dashboard.access import require_access  # noqa: E402
from dashboard.components import demo  # noqa: E402
from dashboard.components.notices import plain_errors  # noqa: E402

SECTIONS = {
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


def pages(entries: tuple[tuple[str, str, str], ...]) -> list[st.Page]:
    return [
        st.Page(state.VIEWS / f"{name}.py", title=title, icon=f":material/{icon}:")
        for name, title, icon in entries
        if (state.VIEWS / f"{name}.py").exists()
    ]


menu = {section: pages(entries) for section, entries in SECTIONS.items()}
# Streamlit's own menu would drop the case from the address at every click.
page = st.navigation({**menu, "": pages(REACHED_BY_LINK)}, position="hidden")
# Left to itself, Streamlit would fetch each page's icon from Google for the browser's tab.
st.set_page_config(
    page_title=f"{page.title} · InkTrace",
    page_icon=HERE / "assets" / "icon.svg",
    layout="wide",
    initial_sidebar_state=200,
)
st.html(HERE / "assets" / "app.css")
state.begin(require_access())

with st.sidebar:
    st.logo(HERE / "assets" / "icon.svg")
    with st.container(key="menu", gap=None):
        for section, entries in menu.items():
            st.caption(section)
            for entry in entries:
                st.page_link(entry, query_params=state.place().query(), width="stretch")

with plain_errors():
    demo.frame()
    page.run()

if st.context.url:  # a script run without a browser has nobody to prepare for
    warm_up.start()
