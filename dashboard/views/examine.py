"""Study the questioned writing on its own, before any comparison."""

import streamlit as st

from core.casework import gallery
from core.records import CaseItem
from dashboard import state
from dashboard.components import exhibits
from dashboard.components.compare import asking
from dashboard.components.current import Current, choose_part, current, heading
from dashboard.components.examine import details, marks, start, tables
from dashboard.components.tabs import lazy_tabs


def only_candidate(item: CaseItem) -> str | None:
    """With one writer to choose from, nothing is searched: that writer is weighed."""
    found, total = gallery.list_writers(
        state.workspace(), kind=item.kind, population=False, limit=1
    )
    _, own = gallery.list_writers(state.workspace(), case=item.case, limit=1)
    return found[0].code if total == 1 and not own else None


def actions(now: Current, item: CaseItem) -> None:
    afresh = "Other examples" if state.in_demo() else "New case"
    if st.button(afresh, key="new-case", icon=":material/add:"):
        state.go("examine", case=None)
    writer = now.case.suspect or only_candidate(item)
    if st.button(
        "Compare",
        key="compare",
        type="primary",
        icon=":material/arrow_forward:",
        icon_position="right",
        help="With the suspect's known writing." if writer else "With the whole gallery.",
    ):
        asking.ask(item, writer=writer, unless_answered=True)


def more_files(now: Current) -> None:
    with st.container(key="welcome"):
        start.take_files(now.case)
    if len(now.items) > 1:
        with st.container(width=640):
            details.offer_pooling(now)


def study(now: Current, item: CaseItem) -> None:
    index = choose_part(item.parts, key=f"part-{item.id}")
    part = item.parts[index]
    (sample,) = gallery.load_samples(state.workspace(), [part.sample])
    views = {
        "Writing": lambda: marks.show(item, index, sample, editable=now.editable),
        "Strokes": lambda: tables.strokes(sample),
        "Points": lambda: tables.points(sample, part.file_name),
        "Quality": lambda: tables.recording(sample),
        "Details": lambda: details.show(now, item, index, sample),
    }
    if len(now.items) > 1:
        views[f"All {len(now.items):,} items"] = lambda: exhibits.browse(now)
    if now.editable:
        views["Add or pool files"] = lambda: more_files(now)
    lazy_tabs(views, key=exhibits.tabs_key(now))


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
    exhibits.tell_of_identical(now)
    study(now, now.item)
