"""The report's figures, drawn with `core.charts`."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from core.charts import palette
from core.charts.panel import Panel
from core.charts.plot import Axis, Plot
from core.charts.sheet import Sheet
from core.charts.svg import Box, Canvas, shortened
from core.evaluation.metrics import rates_at
from core.evidence.variation import VariationBand
from core.features.profiles import progression
from core.ink.sample import Floats, Sample
from core.report.blocks import FIGURE_HEIGHT, FIGURE_WIDTH, Figure
from core.results import Explanation, RocCurve

HALF_WIDTH = FIGURE_WIDTH / 2 - 1
BARS_SHOWN = 6

_PLOT_HEIGHT = 44.0
_BAR_ROW = 4.2


def as_figure(canvas: Canvas, caption: str) -> Figure:
    """A drawing of one page as a block."""
    drawn = canvas.drawing()
    return Figure(drawn.svg, drawn.width, drawn.height, caption)


def sheet_figures(sheet: Sheet, caption: str) -> list[Figure]:
    """A block for each page that the sheet takes, with the caption under the last."""
    pages = sheet.pages(FIGURE_WIDTH, FIGURE_HEIGHT)
    return [Figure(p.svg, p.width, p.height, caption * (p is pages[-1])) for p in pages]


def ink_figures(panels: Sequence[Panel], caption: str, *, text: bool) -> list[Figure]:
    """Writing at one scale, small enough for an overview."""
    columns = 2 if text else min(max(len(panels), 2), 4)
    return sheet_figures(
        Sheet(panels, columns=columns, highest_writing=90 if text else 24), caption
    )


def in_two_columns(plots: Sequence[Canvas]) -> Canvas:
    """Plots of `HALF_WIDTH`, two to a row."""
    whole = Canvas(FIGURE_WIDTH, 0)
    for start in range(0, len(plots), 2):
        row = plots[start : start + 2]
        for column, plot in enumerate(row):
            whole.add(plot, column * (FIGURE_WIDTH - HALF_WIDTH), whole.height)
        whole.height += max(plot.height for plot in row)
    return whole


def variation_plot(
    sample: Sample, variation: VariationBand, known: int, labels: Sequence[str]
) -> Plot:
    """The questioned profile over one known sample's, which is stretched to match, and the band.

    `labels` names the questioned sample and the known one.
    """
    own, other, along = variation.questioned, variation.known[known], progression(sample)
    lifts = np.flatnonzero(np.diff(sample.stroke)) + 1
    x = np.insert(along.values, lifts, along.values[lifts]) - along.values[sample.contact].min()

    def broken(values: Floats) -> Floats:
        return np.insert(values.astype(float), lifts, np.nan)

    curves = np.concatenate([c for c in (own.values, other, variation.high) if c is not None])
    plot = Plot(
        Axis.from_zero(
            f"Aligned {along.label.lower()}: that of {labels[0]} ({along.unit})",
            float(np.ptp(along.values[sample.contact])),
        ),
        Axis.from_zero(f"{own.label} ({own.unit})", curves[np.isfinite(curves)].max(initial=0)),
        HALF_WIDTH,
        _PLOT_HEIGHT,
        legend=[(labels[0], palette.QUESTIONED), (f"{labels[1]}, aligned", palette.KNOWN)],
    )
    if variation.low is not None and variation.high is not None:
        plot.band(x, broken(variation.low), broken(variation.high), palette.KNOWN_BAND)
    plot.curve(x, broken(other), palette.KNOWN, 0.18)
    plot.curve(x, broken(own.values), palette.QUESTIONED)
    return plot


def roc_figure(curve: RocCurve, scores: Mapping[str, float], caption: str) -> Figure:
    """False acceptances run on a logarithmic scale, since the rare ones matter most."""
    decades = min(max(math.ceil(math.log10(max(curve.other_trials, 1))), 2), 4)
    ticks = tuple(10.0**power for power in range(2 - decades, 3))
    others = "Simulations" if curve.alternative == "simulation" else "Unrelated writers"
    plot = Plot(
        Axis(f"{others} accepted (%)", ticks[0], 100, ticks, logarithmic=True),
        Axis("Genuine accepted (%)", 0, 112, (0, 25, 50, 75, 100)),
        110,
        52,
    )
    plot.curve(100 * np.array(curve.false_accept), 100 * np.array(curve.true_accept), palette.KNOWN)
    for label, score in scores.items():
        false_accept, true_accept = (100 * rate.value for rate in rates_at(curve, score))
        plot.mark(false_accept, true_accept, palette.QUESTIONED, label * (len(scores) <= 4))
    return as_figure(plot, caption)


def contribution_bars(explanation: Explanation, caption: str) -> Figure:
    """The largest contributions to the score, as bars on either side of zero."""
    terms = [(each.label, each.value) for each in explanation.contributions]
    if len(terms) > BARS_SHOWN + 1:
        rest = terms[BARS_SHOWN:]
        terms[BARS_SHOWN:] = [(f"The other {len(rest)} together", sum(v for _, v in rest))]
    values = [0.0, *(value for _, value in terms)]
    left, right = 62.0, FIGURE_WIDTH - 14
    scale = (right - left) / ((max(values) - min(values)) or 1)
    zero = left - min(values) * scale
    canvas = Canvas(FIGURE_WIDTH, _BAR_ROW * len(terms))
    for row, (label, value) in enumerate(terms):
        y, colour = (
            (row + 0.5) * _BAR_ROW,
            palette.SPEAKS_FOR if value > 0 else palette.SPEAKS_AGAINST,
        )
        start, stop = sorted((zero, zero + value * scale))
        canvas.text(shortened(label, left - 2), 0, y, palette.INK)
        canvas.rectangle(Box(start, y - 1.3, stop, y + 1.3), colour, 0, fill=colour)
        canvas.text(f"{value:+z.2f}".replace("-", "−"), FIGURE_WIDTH - 1, y, anchor="end")
    canvas.line([(zero, 0), (zero, canvas.height)], palette.MUTED, 0.18)
    return as_figure(canvas, caption)
