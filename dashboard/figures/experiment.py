"""The figures of the Method lab."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from core.charts import palette
from core.evaluation.experiment.result import Accuracy, Claims, FeatureFindings
from dashboard.figures.style import FAINT, translucent
from dashboard.text import plotted

_CLEAR = "rgba(128, 128, 128, 0.06)"


def confusion(cells: Sequence[tuple[int, int, int]], writers: Sequence[str]) -> go.Figure:
    order = np.argsort(writers, kind="stable")
    place, names = order.argsort(), [plotted(writers[at]) for at in order]
    true, named, counts = np.array(cells).T
    shares = counts / np.bincount(true, counts)[true]
    # Even one mistake in a hundred must show, so the colours start at a third of their strength.
    shades = np.zeros((len(writers), len(writers)))
    shades[place[true], place[named]] = (1 + 2 * shares) / 3 * np.where(true == named, 1, -1)
    grid = go.Heatmap(
        z=shades.round(2),
        zmin=-1,
        zmax=1,
        colorscale=_two_sided(palette.QUESTIONED, palette.KNOWN),
        showscale=False,
        xgap=int(len(writers) <= 60),
        ygap=int(len(writers) <= 60),
        hoverinfo="skip",
    )
    labels = go.Scatter(
        x=place[named],
        y=place[true],
        mode="text" if len(writers) <= 40 else "markers",
        marker_opacity=0,
        text=counts,
        textfont={"size": 10, "color": np.where(shares > 0.5, "white", palette.INK)},
        hovertext=[
            f"{names[place[a]]} taken for {names[place[b]]}: {count}" for a, b, count in cells
        ],
        hoverinfo="text",
    )
    step = len(writers) // 41 + 1
    axis = {
        "tickvals": np.arange(0, len(writers), step),
        "ticktext": names[::step],
        "tickfont_size": 10,
        "showgrid": False,
        "zeroline": False,
    }
    figure = go.Figure([grid, labels], {"margin": {"t": 8}, "showlegend": False})
    figure.update_xaxes(title="Writer named", range=[-0.5, len(writers) - 0.5], **axis)
    return figure.update_yaxes(title="True writer", range=[len(writers) - 0.5, -0.5], **axis)


def roc(claims: Claims, point: tuple[float, float, float] | None, rounds: int) -> go.Figure:
    """As in Kutzner et al. 2019, Figures 10 to 12, with their guides at 90% and 10%."""
    figure = go.Figure()
    if rounds > 1:
        edge = {"x": claims.false_accept, "mode": "lines", "line_width": 0, "hoverinfo": "skip"}
        fill = translucent(palette.POPULATION, 0.3)
        figure.add_scatter(y=claims.least, showlegend=False, **edge)
        figure.add_scatter(
            y=claims.most, fill="tonexty", fillcolor=fill, name="Worst to best fold", **edge
        )
    rates = "%{y:.1%} of genuine and %{x:.1%} of impostors accepted<extra></extra>"
    figure.add_scatter(
        x=claims.false_accept,
        y=claims.mean,
        mode="lines",
        line_color=palette.KNOWN,
        name=f"Mean of {rounds} folds" if rounds > 1 else "Measured",
        hovertemplate=rates,
    )
    if point:
        marker = {"color": palette.CAUTION, "size": 11, "symbol": "diamond"}
        figure.add_scatter(
            x=[point[1]],
            y=[point[2]],
            mode="markers",
            marker=marker,
            name="Threshold",
            hovertemplate=rates,
        )
    guide = {"color": palette.QUESTIONED, "width": 1, "dash": "dot"}
    figure.add_hline(0.9, line=guide).add_vline(0.1, line=guide)
    figure.update_xaxes(title="Impostors accepted", tickformat=".0%", range=[-0.02, 1])
    return figure.update_yaxes(title="Genuine accepted", tickformat=".0%", range=[0, 1.03])


def correlations(findings: FeatureFindings) -> go.Figure:
    labels = [feature.label for feature in findings.ranking]
    grid = go.Heatmap(
        z=findings.correlations,
        x=labels,
        y=labels,
        zmin=-1,
        zmax=1,
        colorscale=_two_sided(palette.QUESTIONED, palette.KNOWN),
        colorbar={"thickness": 10, "title": "r"},
        hovertemplate="%{y}<br>%{x}<br>r = %{z:.2f}<extra></extra>",
    )
    figure = go.Figure(grid, {"margin": {"t": 8}}).update_xaxes(showticklabels=False)
    size = 8 if len(labels) > 45 else 11
    return figure.update_yaxes(autorange="reversed", dtick=1, tickfont_size=size, showgrid=False)


def selection(curves: Sequence[Sequence[float]]) -> go.Figure:
    sizes = np.arange(1, min(map(len, curves)) + 1)
    accuracies = np.array([curve[: len(sizes)] for curve in curves])
    figure = go.Figure(layout={"showlegend": False})
    for run in accuracies[:20]:
        figure.add_scatter(
            x=sizes, y=run, mode="lines", line={"color": FAINT, "width": 1}, hoverinfo="skip"
        )
    figure.add_scatter(
        x=sizes,
        y=accuracies.mean(axis=0),
        mode="lines+markers",
        line_color=palette.KNOWN,
        hovertemplate="%{y:.1%} with %{x} features<extra></extra>",
    )
    figure.update_xaxes(title="Features selected")
    return figure.update_yaxes(title="Accuracy within the training samples", tickformat=".0%")


def texts(by_text: Mapping[str, Accuracy]) -> go.Figure:
    shares = [accuracy.share for accuracy in by_text.values()]
    marks = go.Scatter(
        mode="markers",
        x=[plotted(text) for text in by_text],
        y=[share.value for share in shares],
        error_y={
            "array": [share.high - share.value for share in shares],
            "arrayminus": [share.value - share.low for share in shares],
            "color": palette.POPULATION,
            "thickness": 1,
            "width": 2,
        },
        marker={"color": palette.KNOWN, "size": 9},
        hovertext=[f"{plotted(text)}: {accuracy}" for text, accuracy in by_text.items()],
        hoverinfo="text",
    )
    figure = go.Figure(marks, {"margin": {"t": 8}}).update_xaxes(type="category", dtick=1)
    return figure.update_yaxes(title="True writer first", tickformat=".0%")


def _two_sided(low: str, high: str) -> list[tuple[float, str]]:
    """Clear in the middle, so that it suits a light page and a dark one."""
    return [
        (0, low),
        (0.49, translucent(low, 0.05)),
        (0.5, _CLEAR),
        (0.51, translucent(high, 0.05)),
        (1, high),
    ]
