"""Reading a questioned file in another way. The original stays as it is."""

from dataclasses import replace

import streamlit as st

from core.casework import gallery
from core.casework.cases import items
from core.formats.options import ReadOptions
from core.formats.read import as_mapping, flipped
from core.formats.source import Source
from core.formats.units import LENGTH_UNITS
from core.ink.sample import Sample
from core.records import CaseItem
from dashboard import state
from dashboard.components.mapping import mapping_step
from dashboard.components.notices import plain_errors


def offer(item: CaseItem, index: int, sample: Sample) -> None:
    part = item.parts[index]
    options = items.read_options(state.workspace(), part.sample)
    assumed = " The file does not say which way is up." if sample.y_assumed else ""
    st.markdown(
        f"**Does it look right?** Mirrored writing would wrongly exclude its writer.{assumed}"
    )
    with st.container(horizontal=True):
        if st.button("Flip top to bottom", key="flip", icon=":material/swap_vert:"):
            original = gallery.original(state.workspace(), part.sha256)
            _read_again(item, index, flipped(original, part.file_name, options))
        if st.button("Swap x and y", key="swap", icon=":material/screen_rotation:"):
            _read_again(item, index, replace(options, swap_xy=not options.swap_xy))
        if st.button("Map the columns", key="remap", icon=":material/table:"):
            _map_columns(item, index, options)
    units = ("", *LENGTH_UNITS)
    unit = st.selectbox(
        "Unit of x and y in the file",
        units,
        units.index(options.unit),
        lambda unit: unit or "As the file says",
        key=f"unit-{part.sample}",
        width=220,
    )
    if unit != options.unit:
        state.forget(f"unit-{part.sample}")
        _read_again(item, index, replace(options, unit=unit))


@st.dialog("Say what the columns hold", width="large")
def _map_columns(item: CaseItem, index: int, options: ReadOptions) -> None:
    part = item.parts[index]
    original = gallery.original(state.workspace(), part.sha256)
    options = as_mapping(original, part.file_name, options)
    source = Source(part.file_name, lambda: original, options=options)
    if profile := mapping_step(source, key=f"remap-{part.sample}"):
        with plain_errors():
            _read_again(item, index, replace(options, table=profile))


def _read_again(item: CaseItem, index: int, options: ReadOptions) -> None:
    items.read_again(state.workspace(), item, index, options)
    state.flash("Read again. The original file is unchanged.")
    st.rerun()
