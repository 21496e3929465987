"""Moving known samples to another writer, and correcting several at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from core.casework.gallery import curation
from core.formats.dates import iso_date
from core.plurals import counted, listed
from core.records import SampleRecord, WriterRecord
from dashboard import state
from dashboard.components.details import INSTRUMENTS, ORIGINS
from dashboard.components.kind import KIND_TITLES
from dashboard.components.notices import plain_errors
from dashboard.components.writer_picker import pick_writer
from dashboard.text import plain

_CORRECTABLE = {
    "session": "Session",
    "date": "Date written",
    "origin": "Origin",
    "device": "Device",
    "instrument": "Instrument",
    "software": "Software",
    "document": "Document",
    "text": "Prescribed text",
    "kind": "Kind",
    "simulation": "Imitation",
}
_CHOICES: dict[str, dict[Any, str]] = {
    "origin": ORIGINS,
    "instrument": INSTRUMENTS,
    "kind": KIND_TITLES,
    "simulation": {False: "No", True: "Yes"},
}


def several(writer: WriterRecord, records: Sequence[SampleRecord]) -> None:
    def shown(record: SampleRecord, name: str) -> str:
        value = getattr(record.details if hasattr(record.details, name) else record, name)
        return _CHOICES.get(name, {}).get(value, value)

    table = {"File": [record.file_name for record in records]}
    table |= {title: [shown(r, name) for r in records] for name, title in _CORRECTABLE.items()}
    # Ticks are kept by position, so they hold for one list of samples only.
    key = f"several-{hash(tuple(record.id for record in records))}"
    ticked = st.dataframe(table, hide_index=True, on_select="rerun", key=key).selection.rows
    if not (chosen := [records[row] for row in ticked]):
        st.caption("Tick the samples to move or correct. The box in the heading ticks them all.")
        return
    left, right = st.columns(2)
    with left.container(border=True), plain_errors():
        offer_move(writer, chosen)
    with right.container(border=True), plain_errors():
        _offer_correction(chosen)


def role_change(former: WriterRecord, other: WriterRecord) -> str:
    """What follows when writing passes between a candidate and a population writer, as Markdown."""
    if former.population == other.population:
        return ""
    if other.population:
        return f"**{plain(other.name)} is a population writer, whom a search never names.**"
    return f"**{plain(other.name)} is a candidate, whom a search can name.**"


def offer_move(writer: WriterRecord, records: Sequence[SampleRecord]) -> None:
    workspace, samples = state.workspace(), counted(len(records), "sample")
    other, name = None, ""
    if st.toggle("To a new writer", key="move-to-new"):
        name = st.text_input("The new writer's name", key="move-to-name", live=True).strip()
    elif other := pick_writer("Move to", key="move-to", case=writer.case, exclude=writer.code):
        st.markdown(role_change(writer, other))
    _say_which_cases(records)
    if st.button(f"Move {samples}", key="move", type="primary", disabled=not (other or name)):
        if other:
            curation.amend_samples(workspace, [(r, replace(r, writer=other.code)) for r in records])
        else:
            curation.move_to_new_writer(workspace, records, name)
        state.flash(f"Moved {samples} to {plain(other.name if other else name)}.")
        st.rerun()


def _offer_correction(records: Sequence[SampleRecord]) -> None:
    first, second = st.columns(2)
    name = first.selectbox("Correct", _CORRECTABLE, 0, _CORRECTABLE.__getitem__, key="correct-what")
    key = f"correct-{name}"
    if choices := _CHOICES.get(name):
        value = second.selectbox("To", choices, 0, choices.__getitem__, key=key)
    else:
        value = second.text_input("To", key=key, placeholder="Not stated").strip()
    _say_which_cases(records)
    if st.button(f"Correct {counted(len(records), 'sample')}", key="correct"):
        change: dict[str, Any] = {name: iso_date(str(value)) if value and name == "date" else value}

        def corrected(record: SampleRecord) -> SampleRecord:
            if hasattr(record.details, name):
                return replace(record, details=replace(record.details, **change))
            return replace(record, **change)

        curation.amend_samples(state.workspace(), [(r, corrected(r)) for r in records])
        state.flash(f"Corrected {counted(len(records), 'sample')}.")
        st.rerun()


def _say_which_cases(records: Sequence[SampleRecord]) -> None:
    using = curation.cases_using(state.workspace(), records)
    # Naming a blind case here would tell its examiner whom it concerns.
    if references := listed([case.reference for case in using if not case.withheld], most=5):
        st.caption(plain(f"Results that used this writing become out of date, in: {references}."))
