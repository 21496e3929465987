"""The charts that are kept with the case: marking them up, and what each annotation says."""

from dataclasses import replace

import streamlit as st

from core.casework import charts
from core.casework.charts import details, exhibits, paper
from core.records import Annotation, Cell, Chart
from dashboard import state, warm_up
from dashboard.components.charts import proposal
from dashboard.components.charts.board import MARKING
from dashboard.components.charts.requests import edit_for
from dashboard.components.charts.showing import Shown, draw, open_chart, restyled
from dashboard.components.current import Current
from dashboard.components.fields import RecordForm
from dashboard.components.notices import empty_state, plain_errors

_SIDE_HEIGHT = 540
_FINDINGS = {"similarity": "Similarity", "difference": "Difference"}


def show(now: Current) -> None:
    workspace = state.workspace()
    if proposal.pending(now):
        proposal.show(now)
        return
    kept = {chart.id: chart for chart in charts.charts_of(workspace, now.case.id)}
    if not kept:
        advice = (
            "On the sheet, choose **Detail** and drag a box around a letter, a word or any "
            "stretch. Or draw an arrow there, or keep the whole sheet as a chart."
        )
        with empty_state("No chart yet", advice, ":material/grid_view:"):
            if st.button("Go to the sheet", key="to-sheet", type="primary"):
                open_chart(None)
        return
    chart = kept.get(state.place().chart or 0) or list(kept.values())[-1]
    with plain_errors(), st.container(horizontal=True, vertical_alignment="center"):
        _choose(kept, chart)
        styled = restyled(chart, key=f"chart-{hash((chart.id, chart.look, chart.profiles))}")
        if styled != chart and now.editable:
            charts.amend_chart(workspace, chart, styled)
            st.rerun()
        shown = draw(now.case, styled)
        shown.offer_exports()
        if now.editable:
            _offer_samples(now, shown)
            _offer_deletion(chart)
    shown = draw(now.case, styled)
    stage, side = st.columns([3, 1.05])
    with stage, plain_errors():
        _mark_up(now, shown)
    with side, st.container(height=_SIDE_HEIGHT, border=False):
        _describe(now, chart)


def _choose(kept: dict[int, Chart], chart: Chart) -> None:
    titles = {number: each.title for number, each in kept.items()}
    chosen = st.selectbox(
        "Chart",
        titles,
        list(kept).index(chart.id),
        titles.__getitem__,
        key=f"chart-choice-{hash((chart.id, *titles.items()))}",
        label_visibility="collapsed",
    )
    if chosen != chart.id:
        open_chart(chosen)


def _mark_up(now: Current, shown: Shown) -> None:
    chart, changed = shown.chart, False
    tools = ("point", "detail", *MARKING, "erase") if now.editable else ()
    for request in shown.board(f"chart-{chart.id}", tools=tools, changeable=now.editable):
        if request["action"] == "detail":
            proposal.propose(now.case, chart, request)
        charts.change_chart(state.workspace(), chart.id, edit_for(request, shown.contents))
        changed = True
    if changed:
        st.rerun()


def _offer_samples(now: Current, shown: Shown) -> None:
    workspace, chart = state.workspace(), shown.chart
    adding = st.popover(
        "Add", icon=":material/add:", key=state.widget_key("add"), on_change="rerun"
    )
    if not adding.open:
        return
    writers = [*exhibits.writers_involved(workspace, now.case), *shown.contents.names]
    held = [
        *exhibits.questioned(workspace, now.case),
        *exhibits.known(workspace, now.case, writers),
    ]
    offered = {Cell(id=0, label=e.label, sample=e.sample): exhibits.title_of(e) for e in held}
    for scan in paper.scans_of(workspace, now.case.id):
        offered[Cell(id=0, label=scan.label, scan=scan.id)] = f"{scan.label} · {scan.file_name}"
    with adding:
        cells = st.multiselect(
            "Samples and scans", offered, format_func=offered.__getitem__, key="added", width=380
        )
        if st.button("Add to the last row", key="add-cells", type="primary", disabled=not cells):
            warm_up.wait()
            details.add_to_last_row(workspace, now.case, chart, cells)
            state.reset_widget("add")
            st.rerun()


def _offer_deletion(chart: Chart) -> None:
    with st.popover("Delete", key=f"delete-{chart.id}"):
        st.markdown("Delete this chart with its annotations? The log keeps a record of it.")
        if st.button("Delete the chart", key="delete-chart", type="primary"):
            charts.delete_chart(state.workspace(), chart.id)
            state.move(chart=None)
            st.rerun()


def _describe(now: Current, chart: Chart) -> None:
    workspace = state.workspace()
    form = RecordForm(
        f"chart-{chart.id}",
        chart.title,
        load=lambda: charts.get_chart(workspace, chart.id),
        save=lambda seen, edited: charts.amend_chart(workspace, seen, edited),
        disabled=not now.editable,
    )
    form.text("title", "Title", max_chars=200)
    form.switch("in_report", "Show it in the report")
    for number, annotation in reversed(list(enumerate(chart.annotations, 1))):
        with (
            st.container(border=True, gap="xsmall", key=f"annotation-{annotation.id}"),
            plain_errors(),
        ):
            _annotation(now, chart, annotation, number)
    if not chart.annotations and now.editable:
        st.caption(
            "Draw an arrow, a circle, a note, a length or an angle. Then say here what it shows."
        )


def _annotation(now: Current, chart: Chart, annotation: Annotation, number: int) -> None:
    workspace = state.workspace()
    form = RecordForm(
        f"chart-{chart.id}-annotation-{annotation.id}",
        chart.title,
        load=lambda: charts.annotation_of(charts.get_chart(workspace, chart.id), annotation.id),
        save=lambda seen, edited: charts.amend_annotation(workspace, chart.id, seen, edited),
        disabled=not now.editable,
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{number}**", width="content")
        form.choice("finding", f"Finding {number}", _FINDINGS, label_visibility="collapsed")
    form.prose(
        "text",
        f"Annotation {number}",
        placeholder="What does it show?",
        label_visibility="collapsed",
        height=68,
        max_chars=charts.LONGEST_TEXT,
    )
    if not now.editable:
        return
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        meaning = "Put this mark at the matching place of every other sample in its row."
        if st.button("Mark in all", key=f"repeat-{annotation.id}", type="tertiary", help=meaning):
            warm_up.wait()
            details.mark_in_all(workspace, now.case, chart, annotation)
            state.flash("Check each new mark, and with Point drag any that is out of place.")
            st.rerun()
        if st.button("Remove", key=f"remove-{annotation.id}", type="tertiary"):
            charts.amend_annotation(workspace, chart.id, annotation, replace(annotation, marks=()))
            st.rerun()
