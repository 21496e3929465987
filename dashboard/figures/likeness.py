"""A grouping's tree above its matrix of likeness."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from core.charts import palette
from core.grouping.result import Tree
from dashboard.text import plotted

_MOST_LABELLED, _MOST_CLICKABLE = 45, 160
_RANGE = 4


def matrix_and_tree(tree: Tree, labels: Sequence[str], threshold: float) -> go.Figure:
    """Both axes of the matrix count the tree's leaves, so a clicked point names two of them."""
    leaves, matrix = np.array(tree.shown), tree.matrix()
    names = [plotted(labels[tree.members[leaf]]) for leaf in leaves]
    clickable = len(leaves) <= _MOST_CLICKABLE
    pairs = np.array([[f"{row} and {column}" for column in names] for row in names])
    figure = go.Figure(
        go.Heatmap(
            x=leaves,
            y=leaves,
            z=matrix,
            text=None if clickable else pairs,
            hovertemplate=None if clickable else "%{text}: %{z:+.1f}<extra></extra>",
            hoverinfo="skip" if clickable else None,
            zmin=-_RANGE,
            zmax=_RANGE,
            colorscale=[(0, "#F4F7FA"), (0.5, palette.KNOWN_LIGHT), (1, "#003A5C")],
            colorbar={
                "title": "Likeness",
                "thickness": 12,
                "len": 0.7,
                "y": 0,
                "yanchor": "bottom",
            },
        )
    )
    if clickable:  # Streamlit reports clicks on markers, but not on a heat map.
        rows, columns = np.nonzero(~np.eye(len(leaves), dtype=bool))
        figure.add_scatter(
            x=leaves[columns],
            y=leaves[rows],
            text=pairs[rows, columns],
            customdata=matrix[rows, columns],
            hovertemplate="%{text}: %{customdata:+.1f}<extra></extra>",
            mode="markers",
            marker={"opacity": 0},
        )
    frames = [
        [(low, low), (low, high), (high, high), (high, low), (low, low)]
        for low, high in (
            (run.start - 0.5, run.stop - 0.5) for run in tree.runs(threshold) if len(run) > 1
        )
    ]
    across = [(-0.5, threshold), (len(tree.members) - 0.5, threshold)]
    figure.add_trace(_lines(frames, "y", color=palette.QUESTIONED, width=2))
    figure.add_trace(_lines(list(tree.branches()), "y2", color=palette.POPULATION, width=1.2))
    figure.add_trace(_lines([across], "y2", color=palette.QUESTIONED, width=1.5, dash="dash"))
    every = -(-len(leaves) // _MOST_LABELLED)
    ticks = {
        "tickvals": leaves[::every],
        "ticktext": names[::every],
        "showgrid": False,
        "zeroline": False,
    }
    span = [-0.5, len(tree.members) - 0.5]
    return figure.update_layout(
        showlegend=False,
        xaxis=ticks | {"range": span},
        yaxis=ticks | {"range": span[::-1], "domain": (0, 0.72)},
        yaxis2={
            "domain": (0.74, 1),
            "autorange": "reversed",
            "title": "Threshold",
            "showgrid": False,
            "zeroline": False,
        },
    )


def _lines(lines: Sequence[Sequence[tuple[float, float]]], axis: str, **pen: object) -> go.Scatter:
    points = [point for line in lines for point in (*line, (np.nan, np.nan))]
    x, y = np.reshape(points, (-1, 2)).T
    return go.Scatter(x=x, y=y, yaxis=axis, mode="lines", line=pen, hoverinfo="skip")
