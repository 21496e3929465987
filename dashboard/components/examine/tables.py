"""One sample in numbers: its strokes, its points and the quality of its recording."""

from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from core.features.catalogue import UNIT_NAMES
from core.features.strokes import stroke_table
from core.formats.export import to_csv, to_inkml
from core.ink.quality import quality
from core.ink.sample import Sample
from dashboard.glossary import explain
from dashboard.text import plain

_UNMEASURED = "–"


def strokes(sample: Sample) -> None:
    length = UNIT_NAMES[sample.unit]
    columns = {
        "stroke": ("Stroke", "%d", explain("stroke")),
        "start": ("Start (s)", "%.2f", "From the first contact."),
        "duration": ("Duration (s)", "%.2f", None),
        "lift_before": ("Lift before (s)", "%.2f", "The time in the air since the last stroke."),
        "path_length": (f"Length ({length})", "%.1f", None),
        "peak_speed": (f"Peak speed ({length}/s)", "%.1f", explain("speed")),
        "normalised_jerk": ("Normalised jerk", "%.0f", explain("normalised jerk")),
        "speed_peaks": ("Speed peaks", "%d", explain("speed peaks")),
        "pauses": ("Pauses", "%d", explain("pauses")),
        "mean_pressure": ("Pressure (levels)", "%.4g", explain("pressure")),
    }
    st.dataframe(
        stroke_table(sample).reset_index().dropna(axis="columns", how="all"),
        hide_index=True,
        placeholder=_UNMEASURED,
        column_config={
            name: st.column_config.NumberColumn(label, format=digits, help=meaning)
            for name, (label, digits, meaning) in columns.items()
        },
    )
    st.caption("Point at a column's heading to read what it means.")


def points(sample: Sample, file_name: str) -> None:
    length = UNIT_NAMES[sample.unit]
    labels = {
        "time": "Time (s)",
        "x": f"x ({length})",
        "y": f"y ({length}, upwards)",
        "stroke": "Stroke",
        "contact": "In contact",
        "pressure": "Pressure (levels)",
        "azimuth": "Azimuth (°)",
        "altitude": "Altitude (°)",
    }
    table = pd.DataFrame(sample.points() | {"stroke": sample.stroke + 1})
    st.dataframe(table.filter(list(labels)).rename(columns=labels), hide_index=True)
    stem = PurePath(file_name).stem
    with st.container(horizontal=True):
        for label, export in (("CSV", to_csv), ("InkML", to_inkml)):
            st.download_button(
                f"Export as {label}",
                partial(export, sample),
                f"{stem}-points.{label.lower()}",
                icon=":material/download:",
                on_click="ignore",
            )


def recording(sample: Sample) -> None:
    found = quality(sample)
    figures = (
        ("Sampling rate", found.rate, "{:,.0f} a second", explain("sampling rate")),
        ("Gaps", found.gaps, "{:,}", explain("gaps")),
        ("Pressure saturation", found.saturation, "{:.0%}", explain("pressure saturation")),
        ("Strokes", found.strokes, "{:,}", explain("stroke")),
        ("Time in contact", found.ink_seconds, "{:,.2f} s", None),
        (f"Length of line ({UNIT_NAMES[sample.unit]})", found.ink_length, "{:,.0f}", None),
        ("Points in contact", found.points, "{:,}", None),
        ("Points in the air", found.points_in_air, "{:,}", explain("in-air movement")),
    )
    with st.grid(4):
        for label, value, shape, meaning in figures:
            shown = _UNMEASURED if value is None else shape.format(value)
            st.metric(label, shown, help=meaning, border=True)
    for concern in found.concerns:
        st.warning(concern, icon=":material/warning:")
    missing = ", ".join(found.missing_channels) or "none"
    st.markdown(f"**Recorded:** {', '.join(sample.channels)}. **Missing:** {missing}.")
    if sample.notes:
        notes = "".join(f"\n- {plain(note)}" for note in sample.notes)
        st.markdown(f"**Assumed or repaired in reading**\n{notes}")
