"""Which model scores each kind of writing, and fitting it afresh."""

from collections.abc import Sequence

import streamlit as st

from core.casework.gallery.preparation import current_model, prepare
from core.ink.details import Kind
from core.plurals import counted
from dashboard import state
from dashboard.components.kind import KIND_TITLES
from dashboard.components.progress import progress_bar


def models(kinds: Sequence[Kind]) -> None:
    st.caption(
        "A new sample is used at once. InkTrace fits a model again when a quarter of its gallery "
        "has changed, and after an erasure. Results already in a case keep their model."
    )
    for column, kind in zip(st.columns(2), kinds, strict=False):
        with column.container(border=True):
            _model(kind)


def _model(kind: Kind) -> None:
    workspace = state.workspace()
    st.subheader(KIND_TITLES[kind], anchor=False)
    if model := current_model(workspace, kind):
        st.markdown(f"Model `{model.id}`")
        when = model.fitted_at[:16].replace("T", " at ")
        st.caption(f"Fitted on {counted(model.fitted_on, 'sample')}, {when} UTC.")
    else:
        st.markdown("Not fitted yet. The first comparison will fit it.")
    if st.button("Refit now", key=f"refit-{kind}", icon=":material/refresh:"):
        with progress_bar() as progress:
            prepare(workspace, kind, progress=progress, refit=True)
        state.flash(f"The {kind} model is fitted on the gallery as it stands.")
        st.rerun()
