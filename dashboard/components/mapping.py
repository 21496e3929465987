"""The step in which the examiner says what a table's columns hold, and sees the result."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.casework.workspace import table_profiles
from core.errors import InputError
from core.formats.options import ROLES, TableProfile
from core.formats.read import read_samples, table_in
from core.formats.source import Source
from core.formats.tables.mapping import fits
from core.formats.tables.reader import first_profile
from core.formats.tables.table import Table
from core.formats.units import DEGREES, LENGTH_UNITS, SECONDS
from core.ink.sample import Sample
from core.plurals import counted
from dashboard import state
from dashboard.components.notices import plain_errors
from dashboard.figures.ink import trajectory_figure
from dashboard.figures.style import show
from dashboard.text import plain

_LABELS = {
    "x": "x",
    "y": "y",
    "time": "Time",
    "pressure": "Pressure",
    "contact": "Pen down (1 or 0)",
    "stroke": "Stroke number",
    "azimuth": "Azimuth",
    "altitude": "Altitude",
    "tilt_x": "Tilt x",
    "tilt_y": "Tilt y",
}
_NEW, _IN_USE = "A new mapping", "The mapping in use"


def mapping_step(source: Source, *, key: str) -> TableProfile | None:
    """The profile, in the run in which the examiner confirms it. A named one is saved too."""
    data = source.read()
    table = table_in(data, source.name)
    if table is None:
        st.info("This file is not a table, so it has no columns to map.")
        return None
    cells = [row + [""] * len(table.names) for row in table.first_rows[:5]]
    rows = {name: [row[i] for row in cells] for i, name in enumerate(table.names)}
    st.dataframe(rows, hide_index=True)

    form, preview = st.columns((3, 2), gap="large")
    with form:
        name, start = _starting_point(table, source.options.table, key)
        key = f"{key}-{name}"
        columns = _columns(table, start, key)
        profile = replace(start, **columns, **_units(start, columns, key))
    with preview:
        sample = _preview(data, source, profile, key)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(
            "Save as profile",
            name,
            key=f"{key}-name",
            placeholder="Name of the pad or program",
            help="Optional. Later uploads are offered it, and commands take it as `--profile`.",
            width=320,
        )
        confirmed = st.button(
            "Use this mapping", key=f"{key}-use", type="primary", disabled=sample is None
        )
    if confirmed:
        with plain_errors():
            if name.strip():
                table_profiles.save(state.workspace(), name, profile)
            return profile
    return None


def _starting_point(
    table: Table, in_use: TableProfile | None, key: str
) -> tuple[str, TableProfile]:
    workspace = state.workspace()
    saved = {
        name: table_profiles.named(workspace, name) for name in table_profiles.names(workspace)
    }
    fitting = [name for name, profile in saved.items() if fits(profile, table)]
    if in_use and not fits(in_use, table):
        in_use = None
    name = ""
    if fitting:
        name = st.selectbox(
            "Start from",
            ["", *fitting] if in_use else [*fitting, ""],
            format_func=lambda n: n or (_IN_USE if in_use else _NEW),
            key=f"{key}-start",
        )
    return name, saved[name] if name else in_use or first_profile(table)


def _choice(label: str, options: Any, value: str, key: str, blank: str) -> str:
    choices = ["", *options]
    index = choices.index(value) if value in choices else 0
    return st.selectbox(label, choices, index, format_func=lambda c: c or blank, key=key) or ""


def _columns(table: Table, start: TableProfile, key: str) -> dict[str, Any]:
    chosen = {}
    for place, role in zip([*st.columns(3)] * 2, ROLES[:6], strict=True):
        with place:
            chosen[role] = _choice(
                _LABELS[role], table.names, getattr(start, role), f"{key}-{role}", "None"
            )
    angles = ROLES[6:]
    with st.expander("Pen angles", expanded=any(getattr(start, role) for role in angles)):
        for place, role in zip([*st.columns(2)] * 2, angles, strict=True):
            with place:
                chosen[role] = _choice(
                    _LABELS[role], table.names, getattr(start, role), f"{key}-{role}", "None"
                )
        chosen["angle_unit"] = _choice(
            "Unit of angles", DEGREES, start.angle_unit, f"{key}-angle-unit", "Judge by their range"
        )
    return chosen


def _units(start: TableProfile, columns: dict[str, Any], key: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    left, centre, right = st.columns(3)
    with left:
        chosen["y_axis"] = (
            _choice("y grows", ("up", "down"), start.y_axis or "", f"{key}-y-axis", "Unknown")
            or None
        )
    with centre:
        chosen["unit"] = _choice(
            "Unit of x and y", LENGTH_UNITS[:-1], start.unit, f"{key}-unit", "Unknown"
        )
    chosen["counts_per_unit"] = right.number_input(
        f"Counts to one {chosen['unit'] or 'unit'}",
        min_value=0.001,
        value=start.counts_per_unit,
        step=1.0,
        format="%g",
        key=f"{key}-counts",
    )
    left, centre, right = st.columns(3, vertical_alignment="bottom")
    if columns["time"]:
        with left:
            chosen["time_unit"] = _choice(
                "Unit of time", SECONDS, start.time_unit, f"{key}-time-unit", "Judge by the rate"
            )
        chosen["time_is_step"] = centre.checkbox(
            "Time since the row before", start.time_is_step, key=f"{key}-step"
        )
        chosen["rate"] = None
    else:
        chosen["rate"] = left.number_input(
            "Rows a second",
            min_value=2.0,
            max_value=2000.0,
            value=start.rate,
            step=1.0,
            format="%g",
            placeholder="Unknown",
            help="The pad's sampling rate. Without it, speed cannot be measured.",
            key=f"{key}-rate",
        )
    if columns["pressure"] and not columns["contact"]:
        chosen["contact_above"] = right.number_input(
            "Pen down above pressure",
            value=start.contact_above,
            step=1.0,
            format="%g",
            key=f"{key}-threshold",
        )
    return chosen


def _preview(data: bytes, source: Source, profile: TableProfile, key: str) -> Sample | None:
    if not (profile.x and profile.y):
        st.info("Choose the columns of x and y, and the writing appears here.")
        return None
    try:
        sample = read_samples(data, source.name, replace(source.options, table=profile))[0]
    except InputError as error:
        st.error(plain(str(error)))
        return None
    show(trajectory_figure(sample), key=f"{key}-preview", height=260)
    duration = "no time" if sample.duration is None else f"{sample.duration:.2f} s"
    st.markdown(
        f"**{counted(sample.stroke_count, 'stroke')}, {duration}.** Does it read the right way up?"
    )
    st.caption("\n".join(f"- {plain(note)}" for note in sample.notes))
    return sample
