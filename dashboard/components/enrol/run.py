"""An enrolment that carries on through reruns and changes of page, and what came of it."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from core.casework.gallery.enrolment import Enrolled, enrol
from core.casework.workspace import Workspace
from core.casework.workspace.jobs import Job
from core.formats.source import Source
from core.plurals import counted
from dashboard import state, warm_up
from dashboard.components.progress import progress_bar
from dashboard.components.uploads import show_reasons

_GLANCE_S = 0.15


class Enrolment:
    """Runs in the background, since any click would cut short the page's script."""

    def __init__(self, workspace: Workspace, sources: Sequence[Source], population: bool) -> None:
        self._results: list[Enrolled] = []
        self._reopened = False
        warm_up.wait()
        self._job = Job(
            lambda progress: self._results.extend(
                enrol(workspace, sources, population=population, progress=progress)
            )
        )

    def wait(self) -> None:
        self._job.wait(_GLANCE_S)
        if not self._job.running:
            return
        slot = st.empty()
        with slot.container(), progress_bar() as progress:
            progress(*self._job.progress)
            st.button("Stop", key="enrol-stop", on_click=self._job.cancel)
            while self._job.running:
                progress(*self._job.progress)
                self._job.wait(_GLANCE_S)
        slot.empty()

    def show(self) -> None:
        if self._job.error:
            raise self._job.error
        if self._job.cancelled:
            st.warning("Stopped. What was stored stays; choose the same files to add the rest.")
        else:
            _show_outcome(self._results)
        if not self._reopened:
            self._reopened = True
            warm_up.reopen_galleries()


def _show_outcome(results: Sequence[Enrolled]) -> None:
    count = Counter(result.status for result in results)
    codes = {result.code for result in results if result.status == "added"}
    skipped = f" Skipped {count['duplicate']:,} already enrolled." if count["duplicate"] else ""
    if codes:
        added = f"{counted(count['added'], 'sample')} for {counted(len(codes), 'writer')}"
        st.success(f"Enrolled {added}.{skipped}", icon=":material/check_circle:")
    else:
        st.info(f"Nothing was added.{skipped}")
    show_reasons([result.reason for result in results if result.status == "refused"])
    with st.container(horizontal=True, vertical_alignment="center"):
        state.link("examine", "Examine questioned writing", ":material/search:")
        if len(codes) == 1:
            state.link("writer", "Open this writer", ":material/person:", writer=codes.pop())
        state.link("gallery", "Open the gallery", ":material/groups:")
