"""Still pictures of ink, at true aspect. Movement in the air is never drawn as ink."""

import base64

import numpy as np
import plotly.graph_objects as go

from core.ink.sample import Floats, Sample
from core.report import palette

_MARGIN = 4


def thumbnail(
    sample: Sample, colour: str = palette.KNOWN_ON_ANY, *, width: int = 240, height: int = 90
) -> str:
    """An SVG data address, for `st.image` or an image column."""
    ink = sample.ink()
    points = np.column_stack((ink.x, -ink.y))
    low, high = points.min(axis=0), points.max(axis=0)
    frame = np.array([width, height])
    scale = 1 / (((high - low) / (frame - 2 * _MARGIN)).max() or 1)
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
        f'height="{height}"><path d="{path}" fill="none" stroke="{colour}" '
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
