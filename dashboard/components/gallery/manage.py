"""Renaming, merging and erasing a writer."""

import streamlit as st

from core.casework.gallery import curation
from core.records import WriterRecord
from dashboard import state
from dashboard.components.gallery.cards import holdings
from dashboard.components.notices import plain_errors
from dashboard.components.progress import progress_bar
from dashboard.components.writer_picker import pick_writer
from dashboard.glossary import explain
from dashboard.text import plain


def manage(writer: WriterRecord) -> None:
    for column, step in zip(st.columns(3), (_amend, _merge, _erase), strict=True):
        with column.container(border=True, height="stretch"), plain_errors():
            step(writer)


def _amend(writer: WriterRecord) -> None:
    st.subheader("Name and role", anchor=False)
    # The fields start afresh if someone else changes the writer, rather than undo their change.
    key = f"{writer.code}-{writer.name}-{writer.population}"
    with st.form("amend-writer", border=False):
        name = st.text_input("Name", writer.name, key=f"name-{key}")
        population = st.checkbox(
            "Population writer",
            writer.population,
            key=f"population-{key}",
            help=explain("population writer"),
        )
        saved = st.form_submit_button("Save")
    if saved and (name, population) != (writer.name, writer.population):
        curation.amend_writer(state.workspace(), writer.code, name=name, population=population)
        state.flash("Saved.")
        st.rerun()


def _merge(writer: WriterRecord) -> None:
    st.subheader("Merge", anchor=False)
    st.caption("For one person entered twice. All these samples go to the other entry.")
    other = pick_writer(
        "Merge into", key=f"merge-{writer.code}", case=writer.case, exclude=writer.code
    )
    if other and st.button(f"Merge into {plain(other.name)}", key="merge", type="primary"):
        curation.merge_writers(state.workspace(), writer.code, other.code)
        state.flash(f"Merged into {plain(other.name)}.")
        state.go("writer", writer=other.code)


def _erase(writer: WriterRecord) -> None:
    st.subheader("Erase", anchor=False)
    st.caption(
        "Removes the name, the original files and all that was derived from them, then refits the "
        "models. Earlier backups keep their copies, and a frozen result keeps its model, which "
        "holds statistics pooled over writers."
    )
    understood = st.checkbox(
        f"Erase {plain(writer.name)} ({holdings(writer).lower()}). This cannot be undone.",
        key=f"erase-{writer.code}",
    )
    if st.button("Erase for good", key="erase", icon=":material/delete:", disabled=not understood):
        with progress_bar() as progress:
            curation.erase_writer(state.workspace(), writer.code, progress)
        state.flash("The writer is erased.")
        state.go("gallery", writer=None)
