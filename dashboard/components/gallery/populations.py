"""For each kind of recording, how far the gallery is from supporting a ratio for text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.casework.gallery import overview
from core.ink.details import Kind
from core.matching.text.parameters import FEWEST_OTHER_WRITERS, FEWEST_TESTED_WRITERS
from core.plurals import counted
from dashboard import state
from dashboard.components.progress import progress_bar

if TYPE_CHECKING:
    from core.evidence.text.census import WriterGroup

_WANTED = FEWEST_OTHER_WRITERS + 1
_MOST_SHOWN = 30


def populations(kinds: Sequence[Kind]) -> None:
    st.markdown(
        f"A ratio for text needs {_WANTED} writers who were recorded alike: the suspect and "
        f"{FEWEST_OTHER_WRITERS} others, on one kind of device and in one script. "
        f"{FEWEST_TESTED_WRITERS} of them must have two or more samples. Writers are grouped by "
        "the names of their devices and by their recordings themselves."
    )
    with progress_bar() as progress:
        groups, further = overview.writer_groups(state.workspace(), _MOST_SHOWN, progress)
    table = pd.DataFrame(
        [
            (recorded[:1].upper() + recorded[1:], len(g.writers), _state(g))
            for recorded, g in groups
        ],
        columns=["Recorded in", "Writers", "Ratio"],
    )
    st.dataframe(
        table,
        hide_index=True,
        column_config={
            "Recorded in": st.column_config.TextColumn(width="large"),
            "Writers": st.column_config.ProgressColumn(
                format="%d", min_value=0, max_value=_WANTED, width="small"
            ),
            "Ratio": st.column_config.TextColumn(width="large"),
        },
    )
    if further:
        st.caption(f"{counted(further, 'further writer')} are in smaller groups.")
    if not all(group.is_population for _, group in groups):
        with st.container(horizontal=True):
            state.link("capture", "Capture population writers", ":material/stylus:")
            state.link("enrol", "Enrol their files", ":material/person_add:")


def _state(group: "WriterGroup") -> str:
    if group.is_population:
        return "Supports a ratio"
    needs = [counted(group.writers_missing, "more writer")] if group.writers_missing else []
    if group.testable_missing > group.writers_missing:
        needs.append(f"a second sample from {group.testable_missing - group.writers_missing}")
    return f"Needs {', and '.join(needs)}"
