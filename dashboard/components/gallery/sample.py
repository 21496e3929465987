"""One known sample: replay it, correct its details, export, move or erase it."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from core.casework import gallery
from core.casework.gallery import curation, erasure
from core.charts import palette
from core.formats.export import to_csv, to_inkml
from core.ink.sample import Sample
from core.records import SampleRecord, WriterRecord
from dashboard import state
from dashboard.components.details import saved_details
from dashboard.components.fields import RecordForm
from dashboard.components.gallery.erasing import erase, say_what_else_goes
from dashboard.components.gallery.refiling import offer_move
from dashboard.components.kind import KIND_TITLES
from dashboard.components.notices import plain_errors
from dashboard.components.viewer import view_sample
from dashboard.glossary import explain
from dashboard.text import plain

_OPEN = "open sample"


def open_sample(record: SampleRecord | None) -> None:
    state.remember(_OPEN, record and record.id)


def opened(records: list[SampleRecord]) -> SampleRecord | None:
    """The sample that this tab has open, while it is among these."""
    return next((record for record in records if record.id == state.recall(_OPEN)), None)


def sample_page(writer: WriterRecord, record: SampleRecord) -> None:
    (sample,) = gallery.load_samples(state.workspace(), [record.id])
    key = f"known-{record.id}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("All samples", icon=":material/arrow_back:", on_click=open_sample, args=(None,))
        st.markdown(f"**{plain(record.file_name)}**", width="stretch")
        with st.popover("Export", icon=":material/download:"):
            _export(record, sample)
        with st.popover("Move", icon=":material/move_item:", key=f"{key}-move"), plain_errors():
            offer_move(writer, [record])
        with st.popover("Erase", icon=":material/delete:", key=f"{key}-erase"), plain_errors():
            _erase(record)
    replay, details = st.tabs(["Replay", "Details"], key="sample-tab", on_change="rerun")
    with replay:
        if replay.open:
            view_sample(sample, key=key, colour=palette.KNOWN_ON_ANY)
    with details:
        left, right = st.columns([3, 2], gap="large")
        with right:
            _provenance(record, sample)
        with left:
            _edit(record)


def _export(record: SampleRecord, sample: Sample) -> None:
    workspace, stem = state.workspace(), PurePath(record.file_name).stem
    files = {
        "CSV": (f"{stem}-export.csv", lambda: to_csv(sample)),
        "InkML": (f"{stem}-export.inkml", lambda: to_inkml(sample)),
        "Original file": (record.file_name, lambda: gallery.original(workspace, record.sha256)),
    }
    for label, (name, content) in files.items():
        st.download_button(label, content, name, on_click="ignore", width="stretch")


def _erase(record: SampleRecord) -> None:
    st.markdown("This removes the sample and its original file. **It cannot be undone.**")
    say_what_else_goes([record])
    if st.button("Erase this sample for good", type="primary"):
        erase(partial(erasure.erase_sample, state.workspace(), record.id), "The sample is erased.")
        st.rerun()


def _edit(record: SampleRecord) -> None:
    workspace = state.workspace()
    form = RecordForm(
        f"sample-{record.id}",
        record.file_name,
        lambda: gallery.sample_records(workspace, [record.id])[0],
        partial(curation.amend_sample, workspace),
    )
    form.choice("kind", "Kind of writing", KIND_TITLES, st.radio, horizontal=True)
    saved_details(form, "details")
    form.switch(
        "simulation",
        "Another person's imitation of this writer",
        st.checkbox,
        help=f"{explain('simulation')} It is used to measure error rates, and never as known "
        "writing.",
    )
    form.status()


def _provenance(record: SampleRecord, sample: Sample) -> None:
    st.markdown("**How it was read**")
    st.caption(
        f"{plain(sample.format)} · {', '.join(sample.channels)} · enrolled {record.added_at[:10]}"
    )
    st.markdown("\n".join(f"- {plain(note)}" for note in sample.notes) or "Nothing was assumed.")
    st.caption("SHA-256 of the original file")
    st.code(record.sha256, language=None, wrap_lines=True)
