"""Every questioned and known sample of a case on one sheet, with profiles and measurements."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.casework import charts, gallery
from core.charts.counterparts import by_likeness
from core.charts.curves import PROFILES
from core.charts.sheet import Sheet
from core.features.catalogue import MEASUREMENTS
from core.records import CaseItem, Chart, NumberedSample
from dashboard import state, warm_up
from dashboard.components.charts import proposal
from dashboard.components.charts.board import MARKING
from dashboard.components.charts.gathering import cells_of, gather
from dashboard.components.charts.requests import edit_for
from dashboard.components.charts.showing import draw, open_chart, restyled
from dashboard.components.current import Current
from dashboard.components.notices import plain_errors
from dashboard.components.paging import page_offset

_MOST_QUESTIONED, _MOST_KNOWN = 60, 120


def show(now: Current, item: CaseItem) -> None:
    if proposal.pending(now):
        proposal.show(now)
        return
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        held = gather(now.case, item)
        known = _ordered(now, item, held.known)
    stage = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        questioned = _page(held.questioned, _MOST_QUESTIONED, "Questioned")
        cells = cells_of([*questioned, *_page(known, _MOST_KNOWN, "Known")])
    blank = Chart(id=0, case=now.case.id, title="", cells=cells, profiles=tuple(PROFILES))
    with row:
        draft = restyled(blank, key="sheet")
        shown = draw(now.case, draft)
        shown.offer_exports()
        keeps = now.editable and st.button("Keep as a chart", key="keep-sheet")
    with stage, plain_errors():
        if keeps:
            open_chart(charts.keep_chart(state.workspace(), draft).id)
        tools = ("point", "detail", *MARKING) if now.editable else ()
        marked = None
        for request in shown.board(f"sheet-{hash(cells)}", tools=tools):
            if request["action"] == "detail":
                texts = cells_of([*questioned, *known])
                proposal.propose(now.case, draft, request, texts)
            marked = edit_for(request, shown.contents)(marked or replace(draft, profiles=()))
        if marked:
            open_chart(charts.keep_chart(state.workspace(), marked).id)
    if not known:
        st.caption("To add known writing, name a suspect under Cases, or search on Compare.")
    _measurements(shown.sheet)


def _ordered(now: Current, item: CaseItem, known: list[NumberedSample]) -> list[NumberedSample]:
    """Likeness would rank the writers, so a blind case does not offer it."""
    orders = {"number": "By number", "date": "By date"}
    if not now.case.withheld:
        orders["likeness"] = f"By likeness to {item.label}"
    order = st.selectbox(
        "Order",
        orders,
        format_func=orders.__getitem__,
        key=f"sheet-order-{now.case.withheld}",
        label_visibility="collapsed",
        persist_state="session",
        width=170,
    )
    if order == "date":
        return sorted(known, key=lambda each: (not each.details.date, each.details.date))
    if order == "number":
        return known
    ids = [item.parts[0].sample, *(each.sample for each in known)]

    def ranked() -> list[int]:
        warm_up.wait()
        questioned, *others = gallery.load_samples(state.workspace(), ids)
        return by_likeness(questioned, dict(zip(ids[1:], others, strict=True)))

    ranks = state.memo("likeness", tuple(ids), ranked)
    return sorted(known, key=lambda each: ranks.index(each.sample))


def _page(some: list[NumberedSample], size: int, side: str) -> list[NumberedSample]:
    if len(some) > size:
        st.caption(f"{side}, {size} at a time", width="content")
    start = page_offset(len(some), size, key=f"sheet-{side}-{len(some)}")
    return some[start : start + size]


def _measurements(sheet: Sheet) -> None:
    units = {panel.unit for panel in sheet.panels}
    length = next(iter(units)) if len(units) == 1 else "its unit"
    table = pd.DataFrame(
        [panel.measurements for panel in sheet.panels],
        pd.Index([panel.label for panel in sheet.panels], name="Exhibit"),
    ).dropna(axis="columns", how="all")
    columns = {
        each.name: st.column_config.NumberColumn(
            each.label + f" ({each.unit.format(length=length)})" * bool(each.unit),
            help=each.meaning,
            format="%.0f" if _is_whole(table[each.name].dropna()) else "%.2f",
        )
        for each in MEASUREMENTS
        if each.name in table
    }
    if len(units) > 1:
        table.insert(0, "Its unit", [panel.unit for panel in sheet.panels])
    if any(panel.date for panel in sheet.panels):
        table.insert(0, "Date", [panel.date for panel in sheet.panels])
    st.subheader("Measurements", anchor=False)
    st.dataframe(table, column_config=columns, key="sheet-measurements", placeholder="–")


def _is_whole(values: pd.Series) -> bool:
    return bool(values.abs().median() >= 100 or (values % 1 == 0).all())
