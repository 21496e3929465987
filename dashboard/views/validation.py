"""How often the method errs on this gallery."""

from functools import partial

import streamlit as st

from core.casework import gallery, validation
from core.evidence.scale import ALTERNATIVE_TITLES
from dashboard import state
from dashboard.components import validation as sections
from dashboard.components.notices import empty_state
from dashboard.components.progress import progress_bar

st.title("Validation")
workspace = state.workspace()
kinds = gallery.kinds(workspace)
if not kinds:
    with empty_state(
        "Nothing to validate yet",
        "Error rates are measured on your own gallery. Enrol two writers or more, with several "
        "samples each, at best from different days.",
    ):
        state.link("enrol", "Enrol known writing", ":material/person_add:")
    st.stop()

controls = st.container(horizontal=True, vertical_alignment="center")
kind = kinds[0]
if len(kinds) > 1:
    kind = controls.segmented_control(
        "Kind of writing",
        kinds,
        default=kind,
        required=True,
        format_func=str.capitalize,
        key="kind",
        bind="query-params",
        label_visibility="collapsed",
    )
result = validation.latest(workspace, kind)

if result is None:
    run = empty_state(
        "Measure the error rates",
        "Known samples are held out and treated as questioned, so that every answer can be "
        "checked. The gallery is not changed, and the result is kept.",
        ":material/fact_check:",
    ).button("Validate", type="primary", key="validate")
elif validation.is_current(workspace, result):
    run = False
else:
    st.warning("The gallery or its model has changed since these figures were measured.")
    run = controls.button("Validate again", type="primary", key="validate")
if run:
    with progress_bar() as progress:
        validation.validate(workspace, kind, progress=progress)
    st.rerun()
if result is None:
    st.stop()

st.caption(f"{result.source} Measured on {result.made_at[:10]} with model {result.model}.")
sections.headline(result)
sections.leaks(result.leaks)

parts = {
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
tabs = st.tabs(list(parts), key=f"{kind} part", on_change="rerun")
for tab, draw in zip(tabs, parts.values(), strict=True):
    if tab.open:
        with tab:
            draw()
