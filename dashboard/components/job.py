"""Following work that runs in the background."""

from collections.abc import Callable, Hashable

import streamlit as st

from core.casework.workspace import jobs
from core.progress import Progress
from dashboard import state, warm_up
from dashboard.components.notices import show_fault
from dashboard.text import plain


def start_job(key: Hashable, work: Callable[..., object]) -> None:
    """Run `work(progress=...)`. The job exists at once, so that a reload always finds it."""

    def run(progress: Progress) -> object:
        warm_up.wait_in_background(progress)
        return work(progress=progress)

    warm_up.start()
    jobs.start(state.workspace(), key, run)


def say_how_it_ended(job: jobs.Job) -> None:
    if job.error:
        show_fault(job.error)
    elif job.cancelled:
        st.info("The last run was cancelled, and nothing of it was kept.")


@st.fragment(run_every=0.7)
def follow(job: jobs.Job) -> None:
    if not job.running:
        st.rerun()
    step, done, total = job.progress
    label = f"{step}: {done:,} of {total:,}" if total > 1 else step
    with st.container(border=True):
        row = st.container(horizontal=True, vertical_alignment="center")
        row.progress(min(done / max(total, 1), 1.0), "Stopping" if job.cancelled else plain(label))
        row.button("Cancel", key="cancel", on_click=job.cancel, disabled=job.cancelled)
        st.caption("You can leave this page. The run carries on, and its result is kept.")
