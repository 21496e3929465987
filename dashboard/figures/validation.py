"""The curves of a validation."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from core.charts import palette
from core.evaluation.identification import RankPoint
from core.evaluation.metrics import percent
from core.evaluation.verification import OTHERS, Distribution, Verification
from core.evidence.scale import format_ratio
from core.ink.sample import Floats
from core.results import Alternative
from dashboard.figures.style import FAINT, translucent

_DET_TICKS = (0.00001, 0.0001, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8)
_GUIDE = {"color": FAINT, "width": 1, "dash": "dot"}


def roc(found: Verification) -> go.Figure:
    """With false acceptances on a log scale, where a good curve would hug the axis."""
    curve, band = found.curve, found.band
    least = 1 / curve.other_trials
    false, true = np.array(curve.false_accept), np.array(curve.true_accept)
    error = curve.equal_error_rate
    figure = go.Figure(
        [
            *_band(band.false_accept, band.low, band.high),
            _curve(np.maximum(false, least / 2), true, _error_labels(found)),
            _equal_errors(max(error, least), 1 - error),
        ]
    )
    decades = 10.0 ** np.arange(np.floor(np.log10(least)), 1)
    figure.update_xaxes(
        title="Falsely accepted",
        type="log",
        range=[np.log10(min(least, 0.1)) - 0.2, 0.15],
        **_ticks(decades, decades),
    )
    floor = max(0.0, min(min(band.low), 0.95) - 0.02)
    return figure.update_yaxes(title="Genuine accepted", tickformat=".0%", range=[floor, 1.004])


def det(found: Verification) -> go.Figure:
    """On normal deviates (Martin et al. 1997). No error at all is drawn at half of one."""
    curve, band = found.curve, found.band

    def across(rates: ArrayLike) -> Floats:
        return _deviates(rates, curve.other_trials)

    def upward(true_accept: ArrayLike) -> Floats:
        return _deviates(1 - np.asarray(true_accept), curve.genuine_trials)

    error = curve.equal_error_rate
    figure = go.Figure(
        [
            *_band(across(band.false_accept), upward(band.high), upward(band.low)),
            _curve(across(curve.false_accept), upward(curve.true_accept), _error_labels(found)),
            _equal_errors(across([error])[0], upward([1 - error])[0]),
        ]
    )
    figure.add_shape(type="line", x0=-6, y0=-6, x1=6, y1=6, line=_GUIDE, layer="below")
    ticks = _ticks([NormalDist().inv_cdf(tick) for tick in _DET_TICKS], _DET_TICKS)
    top = NormalDist().inv_cdf(0.55 if error < 0.3 else 0.9)
    left, bottom = (min(edge - 0.1, -1.7) for edge in (across([0])[0], upward([1])[0]))
    figure.update_xaxes(title="Falsely accepted", range=[left, top], zeroline=False, **ticks)
    return figure.update_yaxes(
        title="Genuine rejected", range=[bottom, top], zeroline=False, **ticks
    )


def scores(found: Verification) -> go.Figure:
    histogram = found.scores
    bars = [
        go.Bar(
            x=histogram.values,
            y=shares,
            name=name,
            marker={"color": translucent(colour, 0.65), "line_width": 0},
            hovertemplate="%{y:.2%} near %{x:.2f}",
        )
        for name, colour, shares in _sides(histogram, found.curve.alternative)
    ]
    figure = go.Figure(bars)
    figure.add_vline(found.operating_points[0].threshold, line=_GUIDE)
    figure.update_xaxes(title="Score (dotted: the threshold of equal errors)")
    figure.update_yaxes(title="Share of comparisons", tickformat=".0%")
    return figure.update_layout(barmode="overlay", bargap=0)


def tippett(ratios: Distribution, alternative: Alternative) -> go.Figure:
    lines = [
        go.Scatter(
            x=ratios.values,
            y=shares,
            name=name,
            mode="lines",
            line={"color": colour},
            text=[format_ratio(value) for value in ratios.values],
            hovertemplate="%{y:.2%} got %{text} or more",
        )
        for name, colour, shares in _sides(ratios, alternative)
    ]
    figure = go.Figure(lines)
    figure.add_vline(0, line=_GUIDE)
    decades = np.arange(np.floor(ratios.values[0]), np.ceil(ratios.values[-1]) + 1)
    figure.update_xaxes(
        title="Likelihood ratio", tickvals=decades, ticktext=[format_ratio(d) for d in decades]
    )
    return figure.update_yaxes(title="Share at this ratio or above", tickformat=".0%")


def ranks(points: Sequence[RankPoint]) -> go.Figure:
    places, shares = [p.rank for p in points], [p.share for p in points]
    line = _curve(places, [s.value for s in shares], [f"First {p.rank}: {p.found}" for p in points])
    band = _band(places, [s.low for s in shares], [s.high for s in shares])
    figure = go.Figure([*band, line.update(mode="lines+markers")])
    figure.update_xaxes(title="Length of the list", tickvals=places)
    return figure.update_yaxes(title="True writer on the list", tickformat=".1~%")


def _sides(
    shares: Distribution, alternative: Alternative
) -> tuple[tuple[str, str, tuple[float, ...]], ...]:
    return (
        ("Genuine", palette.KNOWN, shares.genuine),
        (OTHERS[alternative], palette.CAUTION, shares.other),
    )


def _band(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> tuple[go.Scatter, go.Scatter]:
    edge = {"x": x, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    fill = translucent(palette.KNOWN, 0.18)
    return (
        go.Scatter(y=low, showlegend=False, **edge),
        go.Scatter(y=high, fill="tonexty", fillcolor=fill, name="95% band", **edge),
    )


def _curve(x: ArrayLike, y: ArrayLike, labels: list[str]) -> go.Scatter:
    line = {"color": palette.KNOWN}
    return go.Scatter(
        x=x, y=y, mode="lines", line=line, text=labels, hoverinfo="text", name="Measured"
    )


def _equal_errors(x: float, y: float) -> go.Scatter:
    marker = {"color": palette.CAUTION, "size": 10, "symbol": "diamond"}
    return go.Scatter(
        x=[x], y=[y], mode="markers", marker=marker, name="Equal errors", hoverinfo="skip"
    )


def _error_labels(found: Verification) -> list[str]:
    curve = found.curve
    return [
        f"Threshold {at:.2f}<br>{percent(false)} falsely accepted<br>"
        f"{percent(1 - true)} of genuine rejected"
        for at, false, true in zip(
            curve.thresholds, curve.false_accept, curve.true_accept, strict=True
        )
    ]


def _deviates(rates: ArrayLike, trials: int) -> Floats:
    inside = np.clip(rates, 0.5 / trials, 1 - 0.5 / trials)
    return np.array([NormalDist().inv_cdf(rate) for rate in inside])


def _ticks(positions: ArrayLike, rates: Sequence[float] | Floats) -> dict[str, Any]:
    return {"tickvals": positions, "ticktext": [f"{100 * rate:g}%" for rate in rates]}
