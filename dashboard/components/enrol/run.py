"""An enrolment that carries on through reloads and changes of page, and what came of it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.casework.gallery.enrolment import Enrolled, enrol
from core.casework.workspace import jobs
from core.formats.source import Source
from core.plurals import counted
from dashboard import state, warm_up
from dashboard.components.job import start_job
from dashboard.components.progress import progress_bar
from dashboard.components.uploads import show_reasons

_GLANCE_S = 0.15
_ENDED = "enrolment"


def start_enrolment(sources: Sequence[Source], population: bool) -> None:
    """It runs in the background, since any click would cut short the page's script."""
    start_job(_job_key(), partial(enrol, state.workspace(), sources, population=population))


def _job_key() -> tuple[str, str | None]:
    return "enrolment", state.user()


def finished_enrolment() -> jobs.Job | None:
    """This user's last enrolment, after waiting for it with its progress shown."""
    if job := jobs.latest(state.workspace(), _job_key()):
        job.wait(_GLANCE_S)
        if job.running:
            _follow(job)
        jobs.forget(state.workspace(), _job_key())
        state.remember(_ENDED, job)
        warm_up.reopen_galleries()
    return state.recall(_ENDED)


def forget_enrolment() -> None:
    state.forget(_ENDED)


def _follow(job: jobs.Job) -> None:
    slot = st.empty()
    with slot.container(), progress_bar() as progress:
        progress(*job.progress)
        st.button("Stop", key="enrol-stop", on_click=job.cancel)
        while job.running:
            progress(*job.progress)
            job.wait(_GLANCE_S)
    slot.empty()


def show_enrolment(job: jobs.Job) -> None:
    if job.error:
        raise job.error
    if job.cancelled:
        st.warning("Stopped. What was stored stays; choose the same files to add the rest.")
    else:
        _show_outcome(job.result)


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
