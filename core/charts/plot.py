"""Curves, bands and points on two lettered axes."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from core.charts import palette
from core.charts.svg import Box, Canvas, Region, pairs, runs, shortened, steps, text_width
from core.charts.writing import MOST_POINTS
from core.ink.sample import Floats


@dataclass(frozen=True)
class Axis:
    """A range of values with its ticks. `names` letters the ticks in place of their values."""

    label: str
    low: float
    high: float
    ticks: tuple[float, ...]
    logarithmic: bool = False
    names: tuple[str, ...] = ()

    @classmethod
    def spanning(cls, label: str, low: float, high: float) -> "Axis":
        """With two to six ticks at round numbers."""
        if not high > low:
            high = low + 1
        power = 10.0 ** math.floor(math.log10((high - low) / 6))
        step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) < 6)
        counts = range(math.ceil(low / step), math.floor(high / step) + 1)
        return cls(label, low, high, tuple(step * count for count in counts))

    @classmethod
    def from_zero(cls, label: str, most: float) -> "Axis":
        return cls.spanning(label, 0, most)

    def share(self, values: Floats | Sequence[float]) -> Floats:
        """From 0 at the low end to 1 at the high end, where values beyond it are held."""
        inside = np.clip(values, self.low, self.high)
        if self.logarithmic:
            return np.log(inside / self.low) / math.log(self.high / self.low)
        return (inside - self.low) / (self.high - self.low)

    def lettering(self) -> Sequence[str]:
        return self.names or [f"{tick:,.10g}".replace("-", "−") for tick in self.ticks]


class Plot(Canvas):
    """A canvas of `width` by `height` millimetres, axes included. NaN breaks a curve or a band.

    `legend` names colours above the plot. With a `subject`, the screen can find the plot.
    """

    def __init__(
        self,
        x: Axis,
        y: Axis,
        width: float,
        height: float,
        *,
        legend: Sequence[tuple[str, str]] = (),
        subject: Hashable = None,
    ) -> None:
        super().__init__(width, height)
        self.x, self.y = x, y
        left = max(12, 1.5 + max(map(text_width, y.lettering()), default=0))
        self.frame = frame = Box(left, 6, width - 3, height - 9)
        across, down = self.place(np.array(x.ticks), np.array(y.ticks))
        for at, tick in zip(across, x.lettering(), strict=True):
            self.line([(at, frame.y0), (at, frame.y1)], palette.RULE, 0.1)
            self.text(tick, min(at, width - text_width(tick) / 2), frame.y1 + 2.6, anchor="middle")
        for at, tick in zip(down, y.lettering(), strict=True):
            self.line([(frame.x0, at), (frame.x1, at)], palette.RULE, 0.1)
            self.text(tick, frame.x0 - 1.2, at, anchor="end")
        corner = (frame.x0, frame.y1)
        self.line([(frame.x0, frame.y0), corner, (frame.x1, frame.y1)], palette.MUTED, 0.18)
        self.text(x.label, frame.centre[0], frame.y1 + 6.4, anchor="middle")
        self.text(shortened(y.label, frame.width), frame.x0, 3, palette.INK)
        right = frame.x1
        for name, colour in reversed(legend):
            self.text(name, right, 3, anchor="end")
            right -= text_width(name) + 1.8
            self.line([(right - 3, 3), (right, 3)], colour, 1)
            right -= 7
        if subject is not None:
            scale = frame.width / (x.high - x.low), -frame.height / (y.high - y.low)
            origin = frame.x0 - scale[0] * x.low, frame.y1 - scale[1] * y.low
            self.regions.append(Region(subject, frame, origin, scale))

    def curve(self, x: Floats, y: Floats, colour: str, pen: float = 0.3) -> None:
        px, py = self.place(x, y)
        self.path(steps(pairs(px, py), np.isfinite(py[1:] + py[:-1])), colour, pen)

    def band(self, x: Floats, low: Floats, high: Floats, colour: str) -> None:
        (px, below), (_, above) = self.place(x, low), self.place(x, high)
        upper, lower = pairs(px, above), pairs(px, below)
        outline = "".join(
            "M" + " ".join([*upper[start:stop], *reversed(lower[start:stop])]) + "Z"
            for start, stop in runs(np.isfinite(above + below))
        )
        self.path(outline, colour, 0, fill=colour)

    def mark(self, x: float, y: float, colour: str, label: str = "", size: float = 2) -> None:
        """A dot, with its label above it."""
        px, py = self.place(np.array([x]), np.array([y]))
        self.dots(px, py, palette.PAPER, size + 0.6)
        self.dots(px, py, colour, size)
        if label:
            self.text(label, px[0], py[0] - size / 2 - 1.4, colour, size=2.2, anchor="middle")

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Where values lie on the paper. Very long curves are thinned."""
        every = max(math.ceil(len(x) / MOST_POINTS), 1)
        return (
            self.frame.x0 + self.x.share(x[::every]) * self.frame.width,
            self.frame.y1 - self.y.share(y[::every]) * self.frame.height,
        )
