"""The groups as sheets of writing, with the known writing that falls in each."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.casework.cases import items
from core.grouping.findings import LEAD, NAMES
from core.grouping.result import Group
from core.plurals import counted, listed
from dashboard import state
from dashboard.components.groups.shown import ShownGrouping, draw
from dashboard.components.notices import plain_errors
from dashboard.components.paging import page_offset
from dashboard.text import plain

GROUPS_A_PAGE = 5
MEMBERS_A_PAGE = 18


def show(shown: ShownGrouping) -> None:
    findings = shown.findings
    signatures = findings.grouping.kind == "signature"
    st.caption(f"{LEAD} {NAMES}" if signatures else LEAD)
    if unplaced := findings.unplaced_sentence():
        st.info(plain(unplaced))
    bar = st.container(horizontal=True, vertical_alignment="center")
    wanted = bar.text_input(
        "Find an item",
        key=shown.key("group-search"),
        type="search",
        placeholder="Find an item's group by its label or file name",
        label_visibility="collapsed",
        persist_state="session",
    )
    found = _members_called(shown, wanted.strip().casefold())
    groups = [group for group in findings.of_note if found.intersection(group.members)]
    with bar:
        key = shown.key(f"groups-page-{findings.threshold}-{wanted}")
        offset = page_offset(len(groups), GROUPS_A_PAGE, key=key)
    for group in groups[offset : offset + GROUPS_A_PAGE]:
        _group(shown, group)
    alone = [member for member in findings.alone if member in found]
    if alone and offset + GROUPS_A_PAGE >= len(groups):
        with st.container(border=True):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.markdown(f"**On their own** · {counted(len(alone), 'item')}", width="stretch")
            _sheet(shown, alone, row, f"alone-{wanted}")
    if not found:
        st.markdown("No item has that label or file name.")


def _members_called(shown: ShownGrouping, wanted: str) -> set[int]:
    exhibits = list(enumerate(shown.frozen.exhibits))
    labelled = {member for member, exhibit in exhibits if exhibit.label.casefold() == wanted}
    return labelled or {m for m, e in exhibits if wanted in e.part.file_name.casefold()}


def _group(shown: ShownGrouping, group: Group) -> None:
    findings = shown.findings
    facts = [counted(len(group.members), "item")]
    if group.recordings < len(group.members):
        facts.append(counted(group.recordings, "recording"))
    if letter := findings.signature_of(group.tree):
        facts.append(f"signature {letter}")
    title = f"Group {group.number}" if group.number else findings.labels[group.members[0]]
    with st.container(border=True):
        row = st.container(horizontal=True, vertical_alignment="center")
        row.markdown(f"**{title}** · {' · '.join(facts)}", width="stretch")
        if writers := findings.writers.get(group):
            st.markdown(f":blue[The known writing of {plain(listed(writers))} falls here.]")
        _sheet(shown, list(group.members), row, f"group-{group.members[0]}")
        if shown.can_act and group.recordings > 1:
            _offer_pooling(shown, group, row)


def _sheet(shown: ShownGrouping, members: list[int], row: DeltaGenerator, name: str) -> None:
    with row:
        key = shown.key(f"{name}-{len(members)}-page")
        offset = page_offset(len(members), MEMBERS_A_PAGE, key=key)
    columns = 6 if shown.frozen.grouping.kind == "signature" else 2
    draw(
        shown.panels(members[offset : offset + MEMBERS_A_PAGE]),
        columns=columns,
        alt="A sheet of questioned writing",
    )


def _offer_pooling(shown: ShownGrouping, group: Group, row: DeltaGenerator) -> None:
    if row.button(
        "Pool as one item",
        key=f"pool-group-{group.members[0]}-{len(group.members)}",
        help="Adds an item made of this group's distinct recordings, to compare with known "
        "writers. Do so only if you judge that they have one author. The items stay as they are.",
    ):
        frozen = shown.frozen
        parts = [frozen.exhibits[m].part for m in group.members if m not in frozen.grouping.copy_of]
        with plain_errors():
            pool = items.pool_beside(state.workspace(), frozen.case, frozen.grouping.kind, parts)
            state.flash(f"Group {group.number} is pooled as {pool.label}.")
            state.go("examine", item=pool.id)
