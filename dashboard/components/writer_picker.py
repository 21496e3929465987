"""Choosing one writer, from a gallery of any size."""

import streamlit as st

from core.casework import gallery
from core.ink.details import Kind
from core.records import WriterRecord
from dashboard import state

_LISTED = 200


def pick_writer(
    label: str, *, key: str, kind: Kind | None = None, case: int | None = None, exclude: str = ""
) -> WriterRecord | None:
    """From the shared gallery or, with `case`, from that case's own suspects."""
    workspace = state.workspace()
    found, total = gallery.list_writers(workspace, kind=kind, case=case, limit=_LISTED)
    if total > _LISTED:
        search = st.text_input(
            f"Search {total:,} writers", key=f"{key}-search", type="search", live=True
        )
        found, _ = gallery.list_writers(
            workspace, search=search, kind=kind, case=case, limit=_LISTED
        )
    writers = {writer.code: writer for writer in found if writer.code != exclude}
    code = st.selectbox(
        label,
        list(writers),
        index=None,
        format_func=lambda code: writers[code].name,
        key=key,
        placeholder="Choose a writer",
    )
    return writers.get(code or "")
