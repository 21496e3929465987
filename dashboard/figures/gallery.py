"""The map of all writers, and the spread of one writer's samples."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd
import plotly.graph_objects as go

from core.charts import palette
from core.records import SampleRecord
from dashboard.text import plotted

if TYPE_CHECKING:
    from core.evidence.method import WriterProfile

_MOST_NAMED = 40
_LONGEST_LABEL = 18


def map_figure(places: pd.DataFrame) -> go.Figure:
    few = len(places) <= _MOST_NAMED
    scatter = go.Scatter if len(places) <= 2000 else go.Scattergl
    figure = go.Figure()
    for title, population, colour in (
        ("Population", True, palette.POPULATION),
        ("Candidates", False, palette.KNOWN),
    ):
        rows = places[places["population"] == population].dropna()
        names = rows["name"].tolist()
        figure.add_trace(
            scatter(
                name=title,
                x=rows["x"].to_numpy(),
                y=rows["y"].to_numpy(),
                customdata=rows.index.to_numpy(object),
                hovertext=pd.Series(map(plotted, names)).to_numpy(object),
                hoverinfo="text",
                text=[plotted(name[:_LONGEST_LABEL]) for name in names] if few else None,
                textposition="top center",
                textfont={"size": 10},
                mode="markers+text" if few else "markers",
                marker={"color": colour, "size": 11 if few else 6, "opacity": 0.85},
                unselected={"marker": {"opacity": 0.4}, "textfont": {"color": palette.POPULATION}},
            )
        )
    return figure.update_layout(xaxis={"visible": False}, yaxis={"visible": False})


def consistency_figure(records: Sequence[SampleRecord], profile: "WriterProfile") -> go.Figure:
    odd = [record.id in profile.outliers for record in records]
    dots = go.Scatter(
        x=[profile.fit[record.id] for record in records],
        y=[plotted(record.details.session[:_LONGEST_LABEL]) or "All" for record in records],
        hovertext=[plotted(record.file_name) for record in records],
        hovertemplate="%{hovertext}<br>Score %{x:.2f}<extra></extra>",
        mode="markers",
        marker={
            "size": 10,
            "opacity": 0.75,
            "color": [palette.CAUTION if flag else palette.KNOWN for flag in odd],
            "symbol": ["diamond" if flag else "circle" for flag in odd],
        },
    )
    return go.Figure(dots).update_layout(
        margin={"t": 4},
        xaxis={"title": "Score against their other samples", "zeroline": False},
        yaxis={"title": "Session", "type": "category", "range": [len(set(dots.y)) - 0.5, -0.5]},
    )
