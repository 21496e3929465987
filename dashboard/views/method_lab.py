"""The published methods, tried on this gallery beside the default engine."""

import streamlit as st

from core.casework import gallery
from core.casework.studies import experiments
from core.casework.workspace import jobs
from core.evaluation.experiment.design import Design
from core.evaluation.metrics import percent
from dashboard import state
from dashboard.components.demo import offer_demo
from dashboard.components.job import follow, say_how_it_ended
from dashboard.components.kind import choose_kind
from dashboard.components.lab import controls, results
from dashboard.components.notices import empty_state

st.title("Method lab")
workspace = state.workspace()
kinds = gallery.kinds(workspace)
if not kinds:
    advice = "Experiments run on your own gallery. Enrol two writers or more, with several samples."
    with empty_state("Nothing to experiment on yet", advice, ":material/science:"):
        state.link("enrol", "Enrol known writing", ":material/person_add:")
        offer_demo()
    st.stop()

# Asked before the runs are read, so that one that ends in between is not missed.
latest = {kind: jobs.latest(workspace, (controls.JOB, kind)) for kind in kinds}
running = [kind for kind, job in latest.items() if job and job.running]
saved = [run for run in experiments.saved(workspace) if run.kind in kinds]
newest = saved[0].kind if saved else None

left, right = st.columns([1, 3], gap="medium")
with left:
    kind = choose_kind(kinds, key="lab-kind", default=next(iter(running), newest))
    job, busy = latest[kind], kind in running
    runs = [run for run in saved if run.kind == kind]
    design = controls.choose_design(kind, runs[0].result.design if runs else Design())
    controls.offer_run(kind, design, busy=busy)

with right:
    if job and busy:
        follow(job)
    elif job:
        say_how_it_ended(job)
    if runs:
        titles = {f"{percent(r.result.accuracy.share.value)} · {r.result.title}": r for r in runs}
        key = f"lab-run {kind} {runs[0].made_at}"
        shown = titles[st.selectbox("Result", titles, key=key)]
        if not experiments.is_current(workspace, shown):
            st.warning("The gallery has changed since this run.")
        results.show(shown.result)
    elif not busy:
        empty_state(
            "Try a published method",
            "Choose features, a selector, a classifier and a protocol, then run them on this "
            "gallery. The default engine is tested on the same samples. Nothing here changes the "
            "gallery or a case.",
            ":material/science:",
        )
