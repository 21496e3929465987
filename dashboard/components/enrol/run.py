"""An enrolment that carries on through reruns and changes of page, and what came of it."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future

import streamlit as st

from core.casework.enrolment import Enrolled, enrol
from core.casework.workspace import Workspace
from core.formats.source import Source
from dashboard import state, warm_up
from dashboard.components.progress import progress_bar
from dashboard.components.uploads import show_reasons
from dashboard.text import counted


class Enrolment:
    """Runs in its own thread, since any click would cut short the page's script."""

    def __init__(self, workspace: Workspace, sources: Sequence[Source], population: bool) -> None:
        self._step = ("Starting", 0, 1)
        self._results: Future[list[Enrolled]] = Future()
        warm_up.wait()
        threading.Thread(
            target=self._run, args=(workspace, sources, population), daemon=True
        ).start()

    def _run(self, workspace: Workspace, sources: Sequence[Source], population: bool) -> None:
        def note(step: str, done: int, total: int) -> None:
            self._step = step, done, total

        try:
            self._results.set_result(
                enrol(workspace, sources, population=population, progress=note)
            )
        except Exception as error:
            self._results.set_exception(error)

    def wait(self) -> None:
        with progress_bar() as progress:
            while not self._results.done():
                progress(*self._step)
                time.sleep(0.05)

    def results(self) -> list[Enrolled]:
        """Raises whatever stopped the work."""
        return self._results.result()


def show_outcome(results: Sequence[Enrolled]) -> None:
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
