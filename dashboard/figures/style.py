"""The one look of every Plotly figure. Colours of text and grid follow the page's theme."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.charts import palette

FAINT = "rgba(128, 128, 128, 0.45)"
"""For guides that must show on light and on dark."""

_LAYOUT = {
    "margin.l": 8,
    "margin.r": 8,
    "margin.t": 32,
    "margin.b": 8,
    "colorway": (*palette.CATEGORIES[:-1], palette.POPULATION),
    "legend.orientation": "h",
    "legend.x": 0,
    "legend.y": 1,
    "legend.yanchor": "bottom",
    "modebar.bgcolor": "rgba(0, 0, 0, 0)",
    "modebar.color": FAINT,
    "modebar.activecolor": palette.POPULATION,
    "paper_bgcolor": "rgba(0, 0, 0, 0)",
    "plot_bgcolor": "rgba(0, 0, 0, 0)",
}


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {opacity})"


def show(figure: go.Figure, *, key: str | None = None, height: int = 320, **options: Any) -> Any:
    """Draw the figure; its own layout wins over the common one. Options go to Streamlit."""
    for name, value in {**_LAYOUT, "height": height}.items():
        if figure.layout[name] is None:
            figure.layout[name] = value
    # Sharing would send the figure to Plotly's cloud.
    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "modeBarButtons": [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
    }
    return st.plotly_chart(figure, key=key, config=config, **options)
