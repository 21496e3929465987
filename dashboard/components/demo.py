"""The way into the demo, the way out, and the banner that marks it as synthetic."""

import streamlit as st

from core.casework.workspace import demo
from dashboard import state
from dashboard.components.progress import progress_bar


def frame() -> None:
    """On every page: the banner inside the demo, and the way in outside it."""
    if not state.in_demo():
        with st.sidebar:
            offer_demo(key="demo-menu", prominent=False)
        return
    with st.container(key="demo-banner", horizontal=True, vertical_alignment="center"):
        st.markdown(
            "**Synthetic demo.** A computer generated this writing. It is kept apart from your "
            "own data, and says nothing about accuracy on real writing.",
            width="stretch",
        )
        if st.button("Leave the demo", key="demo-leave", type="tertiary", icon=":material/logout:"):
            state.go("examine", demo=False)
    if not demo.is_filled(state.workspace()):
        with progress_bar() as progress:
            demo.fill(state.workspace(), progress)


def offer_demo(*, key: str = "demo-offer", prominent: bool = True) -> None:
    if not state.in_demo() and st.button(
        "Try the demo",
        key=key,
        type="secondary" if prominent else "tertiary",
        icon=":material/play_circle:",
    ):
        state.go("examine", demo=True)


def warn_of_joining() -> None:
    """Beside anything that takes writing in."""
    if state.in_demo():
        st.caption("What you add here joins the synthetic demo. Leave the demo for real casework.")
