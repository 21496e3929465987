"""Still pictures of ink, at true aspect. Movement in the air is never drawn as ink."""

import base64

import numpy as np
import plotly.graph_objects as go

from core.charts import palette
from core.charts.panel import Panel
from core.ink.sample import Floats, Sample

_MARGIN = 4
_ILLEGIBLE, _LEGIBLE = 6, 10
"""The height of a stroke, in pixels."""
_MOST_SIGNATURE_STROKES = 10


def thumbnail(
    sample: Sample, colour: str = palette.KNOWN_ON_ANY, *, width: int = 240, height: int = 90
) -> str:
    """An SVG data address, for `st.image` or an image column.

    Of a text that would be too small to read it shows the first words, and an ellipsis.
    """
    ink, frame = sample.ink(), np.array([width, height])
    points = np.column_stack((ink.x, -ink.y))
    sizes = np.maximum.accumulate(points) - np.minimum.accumulate(points)
    per_pixel = (sizes / (frame - 2 * _MARGIN)).max(axis=1)
    stroke, ellipsis = Panel("", ink).stroke_height, ""
    if ink.stroke_count > _MOST_SIGNATURE_STROKES and 0 < stroke < _ILLEGIBLE * per_pixel[-1]:
        frame[0] -= 12
        per_pixel = (sizes / (frame - 2 * _MARGIN)).max(axis=1)
        _, stops = ink.stroke_bounds()
        stop = stops[max(int((per_pixel[stops - 1] * _LEGIBLE <= stroke).sum()), 1) - 1]
        ink, points = ink.subset(np.arange(len(ink)) < stop), points[:stop]
        ellipsis = "".join(f"M{width - 3 * n} {0.7 * height:g}h0" for n in (1, 2, 3))
    low, high = points.min(axis=0), points.max(axis=0)
    scale = 1 / (per_pixel[len(ink) - 1] or 1)
    points = ((points - (low + high) / 2) * scale + frame / 2).round(1)

    starts = np.diff(ink.stroke, prepend=-1) != 0
    visible = starts | np.diff(points.round(), axis=0, prepend=0).any(axis=1)
    path = "".join(
        f"M{x:g} {y:g}h0" if start else f"L{x:g} {y:g}"
        for (x, y), start in zip(points[visible].tolist(), starts[visible], strict=True)
    )
    pen = np.clip(4.5 / np.sqrt(ink.stroke_count), 0.7, 1.4)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}"><path d="{path}{ellipsis}" fill="none" stroke="{colour}" '
        f'stroke-width="{pen:.1f}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _broken_at_lifts(ink: Sample, values: Floats) -> Floats:
    return np.insert(values.astype(float), np.flatnonzero(np.diff(ink.stroke)) + 1, np.nan)


def trajectory_figure(sample: Sample, colour: str = palette.QUESTIONED) -> go.Figure:
    ink = sample.ink()
    unit = "device units" if sample.unit == "device" else sample.unit
    line = go.Scatter(
        x=_broken_at_lifts(ink, ink.x),
        y=_broken_at_lifts(ink, ink.y),
        mode="lines+markers" if ink.is_dot else "lines",
        line={"color": colour, "width": 2},
        hoverinfo="x+y",
    )
    layout = {
        "xaxis": {"title": f"x ({unit})", "zeroline": False},
        "yaxis": {"title": f"y ({unit})", "zeroline": False, "scaleanchor": "x"},
    }
    return go.Figure(line, layout)
