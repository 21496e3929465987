"""Each measurement as a dot against the writer's range and the population's.

Every row has its own scale, whose ends are labelled in the measurement's unit.
"""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.evidence.ranges import Range
from core.ink.sample import Unit
from core.report import palette
from dashboard.figures.style import translucent

ROW_HEIGHT = 27
_POPULATION_PERCENTILES = (5, 95)


def ranges_figure(ranges: Sequence[Range], unit: Unit) -> go.Figure:
    def trace(name: str, mode: str, **look: Any) -> dict[str, Any]:
        return {
            "type": "scatter",
            "name": name,
            "mode": mode,
            "x": [],
            "y": [],
            "text": [],
            "hoverinfo": "skip",
            **look,
        }

    def add(to: dict[str, Any], row: int, places: Any, text: str = "") -> None:
        to["x"] += [*places, None]
        to["y"] += [row] * (len(places) + 1)
        to["text"] += [text] * (len(places) + 1)

    population = trace(
        "Middle 90% of other writers",
        "lines",
        line={"color": translucent(palette.POPULATION, 0.25), "width": 14},
    )
    span = trace(
        "Known range", "lines", line={"color": translucent(palette.KNOWN, 0.45), "width": 7}
    )
    known = trace(
        "Known samples",
        "markers",
        marker={"color": palette.KNOWN, "symbol": "line-ns-open", "size": 10},
    )
    questioned = trace(
        "Questioned", "markers", marker={"color": palette.QUESTIONED, "size": 10}, hoverinfo="text"
    )
    lows = trace("", "text", textposition="middle left", showlegend=False, textfont={"size": 11})
    highs = trace("", "text", textposition="middle right", showlegend=False, textfont={"size": 11})

    for row, found in enumerate(ranges):
        usual = (
            np.percentile(found.population, _POPULATION_PERCENTILES)
            if len(found.population)
            else np.empty(0)
        )
        everything = np.concatenate((usual, found.known, found.questioned))
        low, high = everything.min(), everything.max()
        width = (high - low) or 1
        add(population, row, (usual - low) / width)
        add(span, row, (np.array([found.known.min(), found.known.max()]) - low) / width)
        add(known, row, (found.known - low) / width)
        add(questioned, row, (found.questioned - low) / width, _described(found, unit))
        add(lows, row, [-0.025], found.measurement.format(low, unit))
        add(highs, row, [1.025], found.measurement.format(high, unit))

    labels = [
        f"{r.measurement.label}  <b>{r.measurement.format(r.typical, unit)}</b>" for r in ranges
    ]
    layout = {
        "xaxis": {"visible": False, "range": [-0.34, 1.34], "fixedrange": True},
        "yaxis": {
            "tickvals": list(range(len(ranges))),
            "ticktext": labels,
            "range": [len(ranges) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        "hovermode": "y",
        "legend": {"traceorder": "reversed", "x": 1, "xanchor": "right"},
    }
    return go.Figure([population, span, known, questioned, lows, highs], layout)


def _described(found: Range, unit: Unit) -> str:
    measurement = found.measurement
    value, low, high = (
        measurement.format(v, unit) for v in (found.typical, found.known.min(), found.known.max())
    )
    return "<br>".join(
        (f"<b>{value}</b>; known {low} to {high}", *textwrap.wrap(measurement.meaning, 60))
    )
