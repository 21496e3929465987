"""The report's figures, as the data that `templates/charts.typ` lays out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.evaluation.metrics import rates_at
from core.evidence.scale import format_ratio
from core.evidence.variation import Variation
from core.features.profiles import Profile, progression
from core.ink.sample import Floats, Sample
from core.report import palette
from core.report.drawing import Axis, Plot, ink_picture, ramp
from core.results import Explanation, Ratio, RocCurve

Figure = dict[str, Any]

TEXT_WIDTH = 470
"""Points, on either size of paper."""
SPEED_COLOURS = ramp(("#2B0B57", "#8B226A", "#D84C3E", "#F9A21A"), 16)
MAP_COLOURS = ramp(("#B0407E", palette.SPEAKS_AGAINST, "#C9C9C9", "#56BFA0", "#007F5C"), 13)
BARS_SHOWN = 10

_FRAME = 16
"""What a panel's frame and the gap beside it take of its width."""


@dataclass(frozen=True, eq=False)
class Panel:
    label: str
    sample: Sample
    colours: Sequence[str]
    shares: Floats | None = None
    marked: Sequence[int] = ()


def ink_figure(
    panels: Sequence[Panel],
    *,
    columns: int,
    tallest: float,
    width: float = TEXT_WIDTH,
    key: Figure | None = None,
) -> Figure:
    """Panels in at most `columns`, and in fewer where they hold long lines of writing."""
    if np.median([_aspect(panel.sample) for panel in panels]) > 4.5:
        columns = math.ceil(columns / 2)
    columns = min(columns, len(panels))
    # A whole page of writing needs more room than a signature does to stay legible.
    tallest *= float(np.clip(np.median([p.sample.stroke_count for p in panels]) / 40, 1, 2.2))
    pictures = [
        {"label": p.label}
        | ink_picture(p.sample, width / columns - _FRAME, tallest, p.colours, p.shares, p.marked)
        for p in panels
    ]
    rows = (pictures[start : start + columns] for start in range(0, len(pictures), columns))
    heights = [max(20, *(picture["height"] for picture in row)) for row in rows]
    return {"columns": columns, "heights": heights, "panels": pictures, "key": key}


def _aspect(sample: Sample) -> float:
    ink = sample.ink()
    across, up = float(np.ptp(ink.x)), float(np.ptp(ink.y))
    return across / up if up else math.inf


def colour_key(low: str, colours: Sequence[str], high: str) -> Figure:
    return {"low": low, "colours": colours, "high": high}


def peak(*curves: Floats) -> float:
    """The top of a scale, which a few stray values do not stretch."""
    values = np.concatenate(curves)
    values = values[np.isfinite(values)]
    return float(np.quantile(values, 0.99)) if values.any() else 1.0


def profile_chart(sample: Sample, profile: Profile, colour: str) -> Figure:
    plot = _profile_plot(sample, profile, peak(profile.values), 72)
    plot.line(*_by_stroke(sample, profile.values), colour, 0.7)
    return plot.figure()


def variation_chart(sample: Sample, variation: Variation, closest: int) -> Figure:
    """The questioned profile over the closest known sample's, and the band of them all."""
    own, known = variation.questioned.values, variation.known[closest]
    highest = [curve for curve in (own, known, variation.high) if curve is not None]
    plot = _profile_plot(sample, variation.questioned, max(map(peak, highest)), 84)
    if variation.low is not None and variation.high is not None:
        along, low = _by_stroke(sample, variation.low)
        plot.band(along, low, _by_stroke(sample, variation.high)[1], palette.KNOWN_BAND)
    plot.line(*_by_stroke(sample, known), palette.KNOWN, 0.7)
    plot.line(*_by_stroke(sample, own), palette.QUESTIONED, 1.2)
    return plot.figure()


def _by_stroke(sample: Sample, values: Floats) -> tuple[Floats, Floats]:
    """A curve with a break at every lift, where nothing was measured."""
    lifts, along = np.flatnonzero(np.diff(sample.stroke)) + 1, progression(sample).values
    return np.insert(along, lifts, along[lifts]), np.insert(values.astype(float), lifts, np.nan)


def _profile_plot(sample: Sample, profile: Profile, top: float, height: float) -> Plot:
    along = progression(sample)
    return Plot(
        Axis.from_zero(f"{along.label} ({along.unit})", float(along.values[sample.contact].max())),
        Axis.from_zero(f"{profile.label} ({profile.unit})", 1.2 * top),
        TEXT_WIDTH - 50,
        height,
    )


def roc_chart(curve: RocCurve, score: float | None) -> Figure:
    """False acceptances run on a logarithmic scale, since the rare ones matter most."""
    decades = min(max(math.ceil(math.log10(max(curve.other_trials, 1))), 2), 4)
    ticks = tuple(10.0**power for power in range(2 - decades, 3))
    others = "Simulations" if curve.alternative == "simulation" else "Unrelated writers"
    plot = Plot(
        Axis(f"{others} accepted (%)", ticks[0], 100, ticks, logarithmic=True),
        Axis("Genuine accepted (%)", 0, 100, (0, 25, 50, 75, 100)),
        180,
        112,
    )
    rates = 100 * np.array([curve.false_accept, curve.true_accept])
    plot.line(rates[0], rates[1], palette.KNOWN, 1.2)
    if score is not None:
        false_accept, true_accept = rates_at(curve, score)
        plot.mark(100 * false_accept.value, 100 * true_accept.value, palette.QUESTIONED)
    return plot.figure()


def contribution_bars(explanation: Explanation) -> Figure:
    terms = [(each.label, each.value) for each in explanation.contributions]
    if len(terms) > BARS_SHOWN + 1:
        rest = terms[BARS_SHOWN:]
        terms[BARS_SHOWN:] = [(f"The other {len(rest)} together", sum(v for _, v in rest))]
    values = [0.0, *(value for _, value in terms)]
    low, span = min(values), (max(values) - min(values)) or 1
    bars = [
        {
            "label": label,
            "start": (min(value, 0) - low) / span,
            "length": abs(value) / span,
            "colour": palette.SPEAKS_FOR if value > 0 else palette.SPEAKS_AGAINST,
            "value": f"{value:+z.2f}".replace("-", "−"),
        }
        for label, value in terms
    ]
    legend = (("lowers the score", palette.SPEAKS_AGAINST), ("raises it", palette.SPEAKS_FOR))
    return {"zero": -low / span, "bars": bars, "legend": legend}


def ratio_gauge(ratio: Ratio) -> Figure:
    """The ratio on a logarithmic scale, coloured only as far as its bounds reach."""
    reach = max(math.ceil(max(-ratio.log10_lower, ratio.log10_upper)), 2)

    def at(log10_lr: float) -> float:
        return 0.5 + log10_lr / (2 * reach)

    other = "a simulation" if ratio.alternative == "simulation" else "a different writer"
    return {
        "at": at(ratio.log10_lr),
        "spans": (
            (0, 1, palette.RULE),
            (at(ratio.log10_lower), 0.5, palette.SPEAKS_AGAINST),
            (0.5, at(ratio.log10_upper), palette.SPEAKS_FOR),
        ),
        "ticks": [(at(power), format_ratio(power)) for power in range(-reach, reach + 1)],
        "low": f"supports {other}",
        "high": "supports the same writer",
    }
