"""Loads slow libraries, kernels and galleries while the examiner reads the first page."""

import importlib
import threading
from contextlib import suppress

import streamlit as st

from core.casework.gallery import preparation
from core.casework.workspace import Workspace
from core.errors import InkTraceError
from core.progress import Progress
from dashboard import state

_KERNELS = (
    "core.matching.signature.warm_up",
    "core.matching.text.warm_up",
    "core.matching.word_search",
)
_SLOW_MODULES = ("scipy.signal", "sklearn.linear_model", "shap")
_ready = threading.Event()
_ready.set()


def _load(workspace: Workspace) -> None:
    try:
        for name in _KERNELS:
            importlib.import_module(name).warm_up()
        for name in _SLOW_MODULES:
            importlib.import_module(name)
    finally:
        _ready.set()
    _open_galleries(workspace)


def _open_galleries(workspace: Workspace) -> None:
    with suppress(InkTraceError):  # the page that needs the gallery will say what is wrong
        preparation.open_ahead(workspace)


@st.cache_resource(show_spinner=False)
def _start_once() -> None:
    _ready.clear()
    threading.Thread(target=_load, args=(state.workspace(),), name="warm-up", daemon=True).start()


def start() -> None:
    if st.context.url:  # a script run without a browser has nobody to prepare for
        _start_once()


def reopen_galleries() -> None:
    """After an enrolment, so that the next search does not wait for it."""
    if st.context.url:
        threading.Thread(target=_open_galleries, args=(state.workspace(),), daemon=True).start()


def wait_in_background(progress: Progress) -> None:
    """As `wait`, for a job's own thread."""
    while not _ready.is_set():
        progress("Preparing the comparison engine", 0, 1)
        _ready.wait(0.5)


def wait() -> None:
    """Call before heavy work: two threads that import one library at once can break it."""
    start()
    if not _ready.is_set():
        with st.spinner(
            "Preparing the comparison engine. The first start after installing compiles it for "
            "this computer, which can take a minute."
        ):
            _ready.wait()
