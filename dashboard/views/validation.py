"""How often the method errs on this gallery."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.casework import gallery
from core.casework.studies import validation
from core.casework.workspace import jobs
from core.evidence.scale import ALTERNATIVE_TITLES
from core.ink.details import Kind
from dashboard import state
from dashboard.components import validation as sections
from dashboard.components.demo import offer_demo
from dashboard.components.job import follow, say_how_it_ended, start_job
from dashboard.components.kind import choose_kind
from dashboard.components.notices import empty_state
from dashboard.components.tabs import lazy_tabs

st.title("Validation")
workspace = state.workspace()
kinds = gallery.kinds(workspace)
if not kinds:
    with empty_state(
        "Nothing to validate yet",
        "Error rates are measured on your own gallery. Enrol two writers or more, with several "
        "samples each, preferably from different days.",
    ):
        state.link("enrol", "Enrol known writing", ":material/person_add:")
        offer_demo()
    st.stop()


def offer_run(place: DeltaGenerator, label: str, kind: Kind) -> None:
    if place.button(label, type="primary", key="validate"):
        start_job(("validation", kind), partial(validation.validate, workspace, kind))
        st.rerun()


# Asked before the results are read, so that a run that ends in between is not missed.
latest = {kind: jobs.latest(workspace, ("validation", kind)) for kind in kinds}
running = [kind for kind, job in latest.items() if job and job.running]
results = {kind: found for kind in kinds if (found := validation.latest(workspace, kind))}
newest = max(results, key=lambda kind: results[kind].made_at, default=None)

controls = st.container(horizontal=True, vertical_alignment="center")
with controls:
    kind = choose_kind(kinds, key="validation-kind", default=running[0] if running else newest)
job, result = latest[kind], results.get(kind)

if job and kind in running:
    follow(job)
elif result is None or not validation.is_current(workspace, result):
    if job:
        say_how_it_ended(job)
    if result:
        st.warning("The gallery or its model has changed since these figures were measured.")
        offer_run(controls, "Validate again", kind)
    else:
        advice = (
            "Some known samples are set aside and treated as questioned, so that every answer can "
            "be checked. The gallery is not changed, and the result is kept."
        )
        actions = empty_state("Measure the error rates", advice, ":material/fact_check:")
        offer_run(actions, "Validate", kind)
if result is None:
    st.stop()

st.caption(f"{result.source} Measured on {result.made_at[:10]} with model {result.model}.")
sections.headline(result)
sections.leaks(result.leaks)

parts: dict[str, Callable[[], None]] = {
    ALTERNATIVE_TITLES[found.curve.alternative]: partial(sections.verification, found)
    for found in result.verifications
}
if kind == "signature" and ALTERNATIVE_TITLES["simulation"] not in parts:
    st.info(
        "The gallery holds no simulations, so these figures say nothing about imitated signatures, "
        "which are far harder to catch. Enrol some, marked as simulations, to measure that."
    )
if result.ranks:
    names = gallery.names(workspace, result.confused_writers())
    parts["Searching the gallery"] = partial(sections.search, result, names)
if result.importance:
    parts["What drives the score"] = partial(sections.importance, result)
lazy_tabs(parts, key=f"validation-{kind}")
