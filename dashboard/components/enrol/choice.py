"""Where the known writing comes from."""

from os.path import expanduser
from pathlib import Path

import streamlit as st

from core.formats.discovery import from_manifest, from_paths
from dashboard import access, state
from dashboard.components.uploads import Upload, keep_reasons, read_sources, read_uploads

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
            help="For all these files. A manifest's word on a file comes first.",
        )
        on_disk = access.is_local() and st.toggle("Use a folder on this computer", key="enrol-disk")
    with left:
        uploads = _from_this_computer(key) if on_disk else _from_browser(key)
    return uploads, writer.strip()


def start_afresh() -> None:
    keep_reasons(FILES)
    state.reset_widget(FILES)
    state.reset_widget(WRITER)


def _from_browser(key: str) -> list[Upload]:
    files = st.file_uploader(
        "Files, a ZIP with a folder for each writer, or files with their manifest",
        accept_multiple_files=True,
        key=key,
    )
    return read_uploads(files, key=FILES)


def _from_this_computer(key: str) -> list[Upload]:
    typed = st.text_input(
        "Path of a folder, a ZIP or a manifest",
        key=f"{key}-path",
        help="A folder may hold one folder for each writer. Nothing in it is changed.",
    )
    # Windows puts quotation marks around a copied path.
    if not (typed := typed.strip().strip('"')):
        return read_uploads(None, key=FILES)
    path = Path(expanduser(typed))  # noqa: PTH111 (pathlib raises for an unknown user)
    listing = path.suffix.lower() in _MANIFEST_ENDINGS
    return read_sources(
        lambda: from_manifest(path) if listing else from_paths([path]), typed, key=FILES
    )
