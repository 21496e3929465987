"""Many questioned items at once: which are copies, and which may be by one hand."""

import streamlit as st

from core.casework import gallery
from core.casework.cases import case_grouping
from core.grouping.frozen import CaseFindings
from core.ink.details import Kind
from dashboard import state
from dashboard.components.current import Current, current, heading
from dashboard.components.groups import copies, pairs, sheets, threshold
from dashboard.components.groups.shown import ShownGrouping
from dashboard.components.kind import KIND_TITLES, choose_kind
from dashboard.components.notices import empty_state, plain_errors
from dashboard.components.progress import progress_bar
from dashboard.components.tabs import lazy_tabs
from dashboard.text import plain


def run(now: Current, kind: Kind) -> None:
    with plain_errors(), progress_bar() as progress:
        case_grouping.group_case(state.workspace(), now.case.id, kind, progress)
        st.rerun()


def offer(now: Current, kind: Kind) -> None:
    count = len(case_grouping.exhibits_of(now.items, kind))
    advice = (
        "Every item is searched for copies among the others and in the known writing, and then "
        "compared with every other. "
        + ("No gallery is needed." if kind == "signature" else "Grouping text needs a population.")
    )
    title = f"Compare all {count:,} as {KIND_TITLES[kind].lower()}"
    with empty_state(title, advice, ":material/hub:"):
        asked = st.button(
            "Find copies and groups", key="group", type="primary", disabled=not now.editable
        )
    if asked:
        run(now, kind)


def show(now: Current, found: CaseFindings) -> None:
    grouping = found.frozen.grouping
    if found.outdated:
        st.warning(found.outdated, icon=":material/history:")
        if now.editable and st.button("Group them again", key="group", type="primary"):
            run(now, grouping.kind)
    summary = st.container()
    findings = found.at(threshold.choose(found, editable=now.editable))
    summary.markdown(f"**{plain(' '.join(findings.summary()))}**")
    for limit in findings.limits():
        summary.info(plain(limit))
    if now.case.withheld and found.frozen.known_searched:
        summary.caption("The case is blind, so what was found in the known writing stays hidden.")
    shown = ShownGrouping(now, found.frozen, findings, now.editable and not found.outdated)
    views = {
        "Groups": lambda: sheets.show(shown),
        "Copies": lambda: copies.show(shown),
        "Matrix, tree and pairs": lambda: pairs.show(shown),
    }
    lazy_tabs(views, key=shown.key("groups-tab"))


now = current()
kinds = [k for k in KIND_TITLES if now and len(case_grouping.exhibits_of(now.items, k)) > 1]
if now is None or not kinds:
    st.title("Groups")
    advice = (
        "Give a case two or more questioned files, or a ZIP archive of hundreds. This page then "
        "finds the copies among them, and groups those that may be by one hand."
    )
    with empty_state("There is nothing to group yet", advice, ":material/hub:"):
        state.link("examine", "Add questioned files", ":material/search:")
else:
    workspace = state.workspace()
    stored = case_grouping.findings_of(workspace, now.case)
    likely = list(stored) or gallery.kinds(workspace, now.case.id)
    with heading("Groups", Current(now.case, now.items, None)):
        default = next((kind for kind in likely if kind in kinds), None)
        kind = choose_kind(kinds, key=f"group-kind-{now.case.id}", default=default)
    if found := stored.get(kind):
        show(now, found)
    else:
        offer(now, kind)
