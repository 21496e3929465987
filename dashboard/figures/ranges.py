"""Each measurement as a dot against the writer's range and the population's.

Every row has its own scale, whose ends are labelled in the measurement's unit.
"""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from core.charts import palette
from core.evidence.ranges import Range
from core.ink.sample import Floats, Unit
from dashboard.figures.style import translucent

ROW_HEIGHT = 27

_LOGARITHMIC_BEYOND = 20
_END_LABEL = {"mode": "text", "showlegend": False, "textfont": {"size": 11}}
_LOOKS: dict[str, dict[str, Any]] = {
    "Middle 90% of other writers": {
        "mode": "lines",
        "line": {"color": translucent(palette.POPULATION, 0.25), "width": 14},
    },
    "Known range": {
        "mode": "lines",
        "line": {"color": translucent(palette.KNOWN, 0.4), "width": 7},
    },
    "Known samples": {
        "mode": "markers",
        "marker": {"color": palette.KNOWN, "symbol": "line-ns-open", "size": 7},
    },
    "Questioned": {
        "mode": "markers",
        "marker": {"color": palette.QUESTIONED, "size": 11},
        "hoverinfo": "text",
    },
    "Low end": {**_END_LABEL, "textposition": "middle left"},
    "High end": {**_END_LABEL, "textposition": "middle right"},
}


def ranges_figure(ranges: Sequence[Range], unit: Unit) -> go.Figure:
    traces: list[dict[str, Any]] = [
        {"name": name, "x": [], "y": [], "text": [], "hoverinfo": "skip", **look}
        for name, look in _LOOKS.items()
    ]
    for row, found in enumerate(ranges):
        for trace, (places, text) in zip(traces, _row(found, unit), strict=True):
            trace["x"] += [*places, None]
            trace["y"] += [row] * (len(places) + 1)
            trace["text"] += [text] * (len(places) + 1)
    layout = {
        "xaxis": {"visible": False, "range": [-0.34, 1.34], "fixedrange": True},
        "yaxis": {
            "tickvals": list(range(len(ranges))),
            "ticktext": [
                f"{r.measurement.label}  <b>{r.measurement.format(r.typical, unit)}</b>"
                for r in ranges
            ],
            "range": [len(ranges) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        "hovermode": "y",
        "legend": {"traceorder": "reversed", "x": 1, "xanchor": "right"},
    }
    return go.Figure(traces, layout)


def _row(found: Range, unit: Unit) -> list[tuple[Floats, str]]:
    """For each of `_LOOKS`, its places from 0 to 1 along the row, and its words."""
    usual = np.percentile(found.population, (5, 95)) if len(found.population) else np.empty(0)
    everything = np.concatenate((usual, found.known, found.questioned))
    low, high = everything.min(), everything.max()
    logarithmic = 0 < low * _LOGARITHMIC_BEYOND < high

    def placed(values: ArrayLike) -> Floats:
        if logarithmic:
            return np.log(np.asarray(values) / low) / np.log(high / low)
        return (np.asarray(values) - low) / ((high - low) or 1)

    def worded(value: float) -> str:
        return found.measurement.format(value, unit)

    least, most = found.known.min(), found.known.max()
    reading = f"<b>{worded(found.typical)}</b>; known {worded(least)} to {worded(most)}"
    return [
        (placed(usual), ""),
        (placed([least, most]), ""),
        (placed(found.known), ""),
        (
            placed(found.questioned),
            "<br>".join([reading, *textwrap.wrap(found.measurement.meaning, 60)]),
        ),
        (np.array([-0.025]), worded(low)),
        (np.array([1.025]), worded(high) + " (log scale)" * bool(logarithmic)),
    ]
