"""Renaming, merging and erasing a writer."""

from functools import partial

import streamlit as st

from core.casework import gallery
from core.casework.gallery import curation, erasure
from core.records import WriterRecord
from dashboard import state
from dashboard.components.fields import RecordForm
from dashboard.components.gallery.cards import holdings
from dashboard.components.gallery.erasing import erase, say_what_else_goes
from dashboard.components.gallery.refiling import role_change
from dashboard.components.notices import plain_errors
from dashboard.components.writer_picker import pick_writer
from dashboard.glossary import explain
from dashboard.text import plain


def manage(writer: WriterRecord) -> None:
    for column, step in zip(st.columns(3), (_amend, _merge, _erase), strict=True):
        with column.container(border=True, height="stretch"), plain_errors():
            step(writer)


def _amend(writer: WriterRecord) -> None:
    st.subheader("Name and role", anchor=False)
    workspace = state.workspace()
    form = RecordForm(
        f"writer-{writer.code}",
        writer.name,
        partial(gallery.writer, workspace, writer.code),
        lambda _, edited: curation.amend_writer(
            workspace, edited.code, name=edited.name, population=edited.population
        ),
    )
    form.text("name", "Name")
    form.switch("population", "Population writer", st.checkbox, help=explain("population writer"))
    form.status()


def _merge(writer: WriterRecord) -> None:
    st.subheader("Merge", anchor=False)
    st.caption("For one person entered twice. All these samples go to the other entry.")
    other = pick_writer(
        "Merge into", key=f"merge-{writer.code}", case=writer.case, exclude=writer.code
    )
    if other is None:
        return
    st.markdown(
        f"The entry {plain(writer.name)} goes, and its writing ({holdings(writer).lower()}) "
        f"becomes that of {plain(other.name)}. {role_change(writer, other)}"
    )
    understood = st.checkbox(
        "They are one person. This cannot be undone.", key=f"merge-{writer.code}-{other.code}"
    )
    label = f"Merge into {plain(other.name)}"
    if st.button(label, key="merge", type="primary", disabled=not understood):
        curation.merge_writers(state.workspace(), writer.code, other.code)
        state.flash(f"Merged into {plain(other.name)}.")
        state.go("writer", writer=other.code)


def _erase(writer: WriterRecord) -> None:
    st.subheader("Erase", anchor=False)
    st.caption(
        "Removes the name, the original files and all that was derived from them, then refits the "
        "models. Backups that you made earlier keep their copies, and a frozen result keeps its "
        "model, which holds statistics pooled over writers."
    )
    workspace = state.workspace()
    say_what_else_goes(gallery.samples_of(workspace, writer.code), writer.code)
    understood = st.checkbox(
        f"Erase {plain(writer.name)} ({holdings(writer).lower()}). This cannot be undone.",
        key=f"erase-{writer.code}",
    )
    if st.button("Erase for good", key="erase", icon=":material/delete:", disabled=not understood):
        erase(partial(erasure.erase_writer, workspace, writer.code), "The writer is erased.")
        state.go("gallery", writer=None)
