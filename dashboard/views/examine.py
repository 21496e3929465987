"""Study the questioned writing on its own, before any comparison."""

import streamlit as st

from core.casework import gallery
from core.ink.quality import quality
from core.records import CaseItem
from dashboard import state
from dashboard.components.compare import asking
from dashboard.components.current import Current, choose_part, current, heading
from dashboard.components.examine import details, marks, start, tables


def actions(now: Current, item: CaseItem) -> None:
    with st.popover("Files", icon=":material/attach_file:", key=f"files-{len(now.items)}"):
        if now.editable:
            st.caption("Add questioned files to this case.")
            start.take_files(now.case)
        if now.editable and len(now.items) > 1:
            details.offer_pooling(now)
    if st.button("New case", key="new-case", icon=":material/add:"):
        state.go("examine", case=None)
    if st.button(
        "Compare",
        key="compare",
        type="primary",
        icon=":material/arrow_forward:",
        icon_position="right",
        help=f"With {'the named suspect' if now.case.suspect else 'the whole gallery'}.",
    ):
        asking.ask(item, writer=now.case.suspect, unless_answered=True)


def study(now: Current, item: CaseItem) -> None:
    index = choose_part(item.parts, key=f"part-{item.id}")
    part = item.parts[index]
    (sample,) = gallery.load_samples(state.workspace(), [part.sample])
    writing, strokes, points, recording, stated = st.tabs(
        ["Writing", "Strokes", "Points", "Quality", "Details"], key="examine-tab", on_change="rerun"
    )
    if writing.open:
        with writing:
            marks.show(item, index, sample, editable=now.editable)
            for concern in quality(sample).concerns:
                st.caption(f":orange[:material/warning:] {concern}")
    if strokes.open:
        with strokes:
            tables.strokes(sample)
    if points.open:
        with points:
            tables.points(sample, part.file_name)
    if recording.open:
        with recording:
            tables.recording(sample)
    if stated.open:
        with stated:
            details.show(now, item, index, sample)


now = current()
if now is None:
    start.welcome()
elif now.item is None:
    if heading("Examine", now).button("New case", key="new-case", icon=":material/add:"):
        state.go("examine", case=None)
    st.markdown("This case has no questioned writing yet. Add its files here.")
    with st.container(key="welcome"):
        start.take_files(now.case)
else:
    with heading("Examine", now):
        actions(now, now.item)
    study(now, now.item)
