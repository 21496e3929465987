"""The case's writing on one sheet, and the comparison charts that explain an opinion."""

import streamlit as st

from core.records import CaseItem
from dashboard import state
from dashboard.components.charts import kept, over_time, paper_tab, sheet_tab
from dashboard.components.charts.showing import TABS
from dashboard.components.current import Current, current, heading
from dashboard.components.demo import offer_demo
from dashboard.components.notices import empty_state
from dashboard.components.tabs import lazy_tabs


def charts(now: Current, item: CaseItem) -> None:
    heading("Charts", now)
    views = {
        "Sheet": lambda: sheet_tab.show(now, item),
        "Charts": lambda: kept.show(now),
        "Over time": lambda: over_time.show(now, item),
        "Paper": lambda: paper_tab.show(now, item),
    }
    lazy_tabs(views, key=state.widget_key(TABS), first="Charts" if state.place().chart else None)


now = current()
if now and now.item:
    charts(now, now.item)
else:
    st.title("Charts")
    advice = "Add a questioned signature or text first, or open an earlier case."
    with empty_state("Nothing to chart yet", advice, ":material/grid_view:"):
        state.link("examine", "Add questioned writing", ":material/upload:")
        state.link("cases", "Open a case", ":material/folder_open:")
        offer_demo()
