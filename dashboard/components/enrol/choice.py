"""Where the known writing comes from."""

from os.path import expanduser
from pathlib import Path

import streamlit as st

from core.formats.discovery import from_manifest, from_paths
from core.formats.naming import Naming
from core.formats.source import Source
from dashboard import access, state
from dashboard.components.enrol.names import offer_naming, stated_naming
from dashboard.components.uploads import (
    Upload,
    found_sources,
    keep_reasons,
    read_sources,
    read_uploads,
)

FILES, WRITER = "enrol-files", "enrol-writer"
_MANIFEST_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def choose_files() -> tuple[list[Upload], str]:
    """The files that could be read, and the writer named for all of them, if any."""
    key = state.widget_key(FILES)
    left, right = st.columns([5, 2], gap="medium")
    with right:
        writer = st.text_input(
            "Writer",
            key=state.widget_key(WRITER),
            placeholder="As the folders or the manifest say",
            help="This applies to all these files, unless a manifest says otherwise.",
        )
        on_disk = access.is_local() and st.toggle("Use a folder on this computer", key="enrol-disk")
    naming = stated_naming(key)
    with left:
        uploads = _from_this_computer(key, naming) if on_disk else _from_browser(key, naming)
    offer_naming(found_sources(FILES), key, writer_named=bool(writer.strip()))
    return uploads, writer.strip()


def start_afresh() -> None:
    keep_reasons(FILES)
    state.reset_widget(FILES)
    state.reset_widget(WRITER)


def _from_browser(key: str, naming: Naming) -> list[Upload]:
    files = st.file_uploader(
        "Files, a ZIP with a folder for each writer, or files with their manifest",
        accept_multiple_files=True,
        key=key,
    )
    return read_uploads(files, key=FILES, naming=naming)


def _from_this_computer(key: str, naming: Naming) -> list[Upload]:
    typed = st.text_input(
        "Path of a folder, a ZIP or a manifest",
        key=f"{key}-path",
        help="A folder may hold one folder for each writer. Nothing in it is changed.",
    )
    # Windows puts quotation marks around a copied path.
    if not (typed := typed.strip().strip('"')):
        return read_uploads(None, key=FILES)
    path = Path(expanduser(typed))  # noqa: PTH111 (pathlib raises for an unknown user)

    def find() -> list[Source]:
        if path.suffix.lower() in _MANIFEST_ENDINGS:
            return from_manifest(path, naming=naming)
        return from_paths([path], naming=naming)

    return read_sources(find, (typed, naming), key=FILES)
