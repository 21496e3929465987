"""Where the examiner says which folders name writers and sessions, and how names are encoded."""

from collections.abc import Sequence

import streamlit as st

from core.casework.gallery.intake import names_in_assumed_encoding
from core.formats.naming import ENCODINGS, Naming, names_at, some
from core.formats.source import Source
from dashboard import state
from dashboard.text import plain


def stated_naming(key: str) -> Naming:
    return Naming(
        writer_level=state.recall(f"{key}-writer-level"),
        session_level=state.recall(f"{key}-session-level"),
        encoding=state.recall(f"{key}-encoding") or "",
    )


def offer_naming(sources: Sequence[Source], key: str, *, writer_named: bool) -> None:
    """Shown only where there is something to choose."""
    folders = [source.folders for source in sources]
    depth = max(map(len, folders), default=0)
    assumed = names_in_assumed_encoding(sources)
    has_encoding = bool(assumed or stated_naming(key).encoding)
    if depth < 2 and not has_encoding:
        return
    with st.container(horizontal=True):
        if depth > 1:
            levels = {level: some(names_at(folders, level)) for level in range(depth)}
            for role, label in (("writer", "Writers"), ("session", "Sessions")):
                st.selectbox(
                    f"{label} are named by",
                    list(levels),
                    index=None,
                    format_func=lambda level: f"Level {level}: {levels[level]}",
                    placeholder="The folders shown below",
                    key=f"{key}-{role}-level",
                    help="Level 0 is the ZIP or the folder itself, and level 1 the folders in it.",
                )
        if has_encoding:
            st.selectbox(
                "Encoding of the names",
                list(ENCODINGS),
                index=None,
                format_func=lambda code: f"{ENCODINGS[code]} ({code})",
                placeholder="Western European, assumed",
                key=f"{key}-encoding",
            )
    if assumed:
        st.warning(
            f"The encoding of the names is not declared. If {plain(assumed)} looks wrong, choose "
            "another encoding."
        )
    elif not writer_named and any(source.doubt for source in sources):
        st.warning(
            "These folders could name either writers or sessions. Check the writers below, and "
            "choose another level if they are wrong."
        )
