"""What a page says before an erasure, and after one that could not be finished."""

from collections.abc import Callable, Sequence

import streamlit as st

from core.casework.gallery import erasure
from core.plurals import listed
from core.progress import Progress
from core.records import SampleRecord
from dashboard import state
from dashboard.components.progress import progress_bar
from dashboard.text import plain

_CAUSE = "unfinished erasure"


def say_what_else_goes(erased: Sequence[SampleRecord], writer: str | None = None) -> None:
    if others := erasure.also_removed(state.workspace(), erased, writer):
        st.markdown(plain(f"It also deletes what was made from this writing: {listed(others)}."))


def erase(work: Callable[[Progress], object], done: str) -> None:
    """Claim success only for an erasure that was finished. `say_if_unfinished` tells of another."""
    try:
        with progress_bar() as progress, st.spinner("Rewriting the workspace's files"):
            work(progress)
    except erasure.UnfinishedErasureError as error:
        state.remember(_CAUSE, str(error))
    else:
        state.forget(_CAUSE)
        state.flash(done)


def say_if_unfinished() -> None:
    workspace = state.workspace()
    if not erasure.is_unfinished(workspace):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(plain(state.recall(_CAUSE, erasure.UNFINISHED)), icon=":material/warning:")
        if st.button("Finish the erasure", key="finish-erasure", type="primary"):
            erase(lambda _: erasure.finish(workspace), "The erasure is finished.")
            st.rerun()
