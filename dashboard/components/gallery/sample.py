"""One known sample: replay it, correct its details, export, move or erase it."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from core.casework import gallery
from core.casework.gallery import curation
from core.errors import ConflictError
from core.formats.export import to_csv, to_inkml
from core.ink.sample import Sample
from core.records import SampleRecord, WriterRecord
from core.report import palette
from dashboard import state
from dashboard.components.details import details_fields
from dashboard.components.kind import choose_kind
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar
from dashboard.components.viewer import view_sample
from dashboard.components.writer_picker import pick_writer
from dashboard.glossary import explain
from dashboard.text import plain

_OPEN, _CONFLICT = "open sample", "sample conflict"


def open_sample(record: SampleRecord | None) -> None:
    """Keep the record as the examiner saw it, so that an edit cannot undo someone else's."""
    state.remember(_OPEN, record)
    state.reset_widget("sample")


def opened(records: list[SampleRecord]) -> SampleRecord | None:
    """The sample that this tab has open, while it is among these."""
    seen = state.recall(_OPEN)
    return seen if seen and any(record.id == seen.id for record in records) else None


def sample_page(writer: WriterRecord, seen: SampleRecord) -> None:
    (sample,) = gallery.load_samples(state.workspace(), [seen.id])
    key = state.widget_key("sample")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("All samples", icon=":material/arrow_back:", on_click=open_sample, args=(None,))
        st.markdown(f"**{plain(seen.file_name)}**", width="stretch")
        with st.popover("Export", icon=":material/download:"):
            _export(seen, sample)
        with st.popover("Move", icon=":material/move_item:", key=f"{key}-move"), plain_errors():
            _move(writer, seen)
        with st.popover("Erase", icon=":material/delete:", key=f"{key}-erase"), plain_errors():
            _erase(seen)
    replay, details = st.tabs(["Replay", "Details"], key="sample-tab", on_change="rerun")
    with replay:
        if replay.open:
            view_sample(sample, key=f"known-{seen.id}", colour=palette.KNOWN_ON_ANY)
    with details, plain_errors():
        left, right = st.columns([3, 2], gap="large")
        with right:
            _provenance(seen, sample)
        with left:
            _edit(seen, key)


def _export(record: SampleRecord, sample: Sample) -> None:
    workspace, stem = state.workspace(), PurePath(record.file_name).stem
    files = {
        "CSV": (f"{stem}-export.csv", lambda: to_csv(sample)),
        "InkML": (f"{stem}-export.inkml", lambda: to_inkml(sample)),
        "Original file": (record.file_name, lambda: gallery.original(workspace, record.sha256)),
    }
    for label, (name, content) in files.items():
        st.download_button(label, content, name, on_click="ignore", width="stretch")


def _move(writer: WriterRecord, seen: SampleRecord) -> None:
    other = pick_writer("Move to", key="move-to", case=writer.case, exclude=writer.code)
    if st.button("Move this sample", type="primary", disabled=not other) and other:
        curation.amend_sample(state.workspace(), seen, replace(seen, writer=other.code))
        _leave(f"Moved to {plain(other.name)}.")


def _erase(record: SampleRecord) -> None:
    st.markdown("This removes the sample and its original file. **It cannot be undone.**")
    if st.button("Erase this sample for good", type="primary"):
        with progress_bar() as progress:
            curation.erase_sample(state.workspace(), record.id, progress)
        _leave("The sample is erased.")


def _leave(message: str) -> None:
    open_sample(None)
    state.flash(message)
    st.rerun()


def _edit(seen: SampleRecord, key: str) -> None:
    workspace = state.workspace()
    if conflict := state.recall(_CONFLICT):
        state.forget(_CONFLICT)
        st.error(plain(conflict), icon=":material/error:")
    with st.form(key, border=False):
        kind = choose_kind(key=f"{key}-kind", default=seen.kind)
        details = details_fields(seen.details, key=key)
        simulation = st.checkbox(
            "Another person's imitation of this writer",
            seen.simulation,
            key=f"{key}-simulation",
            help=f"{explain('simulation')} It serves to validate, never as a reference.",
        )
        if not st.form_submit_button("Save details", type="primary"):
            return
    try:
        edited = replace(seen, kind=kind, details=details, simulation=simulation)
        curation.amend_sample(workspace, seen, edited)
        state.flash("Details saved.")
    except ConflictError as error:
        state.remember(_CONFLICT, str(error))
    open_sample(*gallery.sample_records(workspace, [seen.id]))
    st.rerun()


def _provenance(record: SampleRecord, sample: Sample) -> None:
    st.markdown("**How it was read**")
    st.caption(
        f"{plain(sample.format)} · {', '.join(sample.channels)} · enrolled {record.added_at[:10]}"
    )
    st.markdown("\n".join(f"- {plain(note)}" for note in sample.notes) or "Nothing was assumed.")
    st.caption("SHA-256 of the original file")
    st.code(record.sha256, language=None, wrap_lines=True)
