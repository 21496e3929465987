"""How the known writing changed over the years, and comparing within a period."""

from dataclasses import replace

import streamlit as st

from core.casework import charts
from core.casework.cases import periods
from core.casework.charts import exhibits
from core.features.catalogue import MEASUREMENTS
from core.records import CaseItem, Chart, Period
from dashboard import state
from dashboard.components.charts.gathering import Gathered, cells_of, gather
from dashboard.components.charts.showing import draw, open_chart
from dashboard.components.compare.asking import ask
from dashboard.components.current import Current
from dashboard.components.notices import empty_state, plain_errors
from dashboard.text import plain

_LABELS = {measurement.name: measurement.label for measurement in MEASUREMENTS}
_MOST_QUESTIONED = 10


def show(now: Current, item: CaseItem) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        held = gather(now.case, item)
    dated = sorted((e for e in held.known if e.details.date), key=lambda each: each.details.date)
    if not dated:
        advice = (
            "This needs a writer whose samples have dates. Name the writer as the case's suspect, "
            "or search the gallery first. A date can be given in the manifest when enrolling, or "
            "for each sample in the gallery."
        )
        with empty_state("No dated known writing", advice, ":material/event:"):
            state.link("cases", "Name a suspect", ":material/person:")
            state.link("compare", "Search the gallery", ":material/search:")
        return
    questioned = held.questioned
    if len(questioned) > _MOST_QUESTIONED:
        questioned = exhibits.parts_of(item)[:_MOST_QUESTIONED]
    with row:
        name = st.selectbox(
            "Measurement",
            _LABELS,
            format_func=_LABELS.__getitem__,
            key="trend",
            label_visibility="collapsed",
            persist_state="session",
            width=230,
        )
        cells = cells_of([*questioned, *dated])
        draft = Chart(id=0, case=now.case.id, title="", cells=cells, trends=(name,))
        shown = draw(now.case, draft)
        shown.offer_exports()
        keeps = now.editable and st.button("Keep as a chart", key="keep-trend")
    with plain_errors():
        if keeps:
            titled = replace(draft, title=f"{_LABELS[name]} over time")
            open_chart(charts.keep_chart(state.workspace(), titled).id)
        if len(held.names) == 1 and now.editable:
            _period(item, held, sorted({each.details.date for each in dated}))
    meaning = next(each.meaning for each in MEASUREMENTS if each.name == name)
    list(shown.board(f"trend-{hash(cells)}", hint=f"{_LABELS[name]}: {meaning}"))
    if undated := len(held.known) - len(dated):
        st.caption(f"Known samples without a date are not shown: {undated} of {len(held.known)}.")


def _period(item: CaseItem, held: Gathered, dates: list[str]) -> None:
    ((writer, name),) = held.names.items()
    current = item.period if item.period and item.period.writer == writer else None
    ends = (current.first, current.last) if current else (dates[0], dates[-1])
    dates = sorted({*dates, *ends})
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if len(dates) > 1:
            key = f"period-{item.id}-{writer}-{ends}"
            ends = st.select_slider("Period", dates, ends, key=key, label_visibility="collapsed")
        count = sum(ends[0] <= each.details.date <= ends[1] for each in held.known)
        label = f"Compare {item.label} with these {count} of {len(held.known)}"
        meaning = plain(f"Leaves out the other known writing of {name}. The result says so.")
        if st.button(label, key="compare-period", help=meaning):
            ask(periods.set_period(state.workspace(), item, Period(writer, *ends)), writer=writer)
        if item.period and st.button("Use all dates again", key="no-period", type="tertiary"):
            periods.set_period(state.workspace(), item, None)
            st.rerun()
