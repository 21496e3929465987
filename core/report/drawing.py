"""Ink and curves as SVG, measured in points. Lettering is left to the template."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.ink.kinematics import inked_steps
from core.ink.sample import Flags, Floats, Sample
from core.report import palette

MOST_POINTS = 30_000
"""More than a printed figure can show. Longer samples are thinned evenly, for drawing only."""

_MARGIN = 3.0


def ink_picture(
    sample: Sample,
    width: float,
    tallest: float,
    colours: Sequence[str],
    shares: Floats | None = None,
    marked: Sequence[int] = (),
) -> dict[str, Any]:
    """The ink at its true aspect, centred in `width` and at most `tallest` high.

    `shares`, from 0 to 1 for each point, chooses among `colours`. Without it the first is used.
    The places of the `marked` points come back with the picture.
    """
    keep = _thinned(sample)
    ink = sample.ink()
    across, up = float(np.ptp(ink.x)), float(np.ptp(ink.y))
    scale = 1 / (max(across / (width - 2 * _MARGIN), up / (tallest - 2 * _MARGIN)) or 1)
    x = (sample.x - ink.x.min() - across / 2) * scale + width / 2
    y = (ink.y.max() - sample.y) * scale + _MARGIN
    marks = [(round(float(x[point]), 1), round(float(y[point]), 1)) for point in marked]
    x, y = x[keep], y[keep]
    joined = np.diff(sample.stroke[keep]) == 0
    levels = np.zeros(len(x), dtype=int)
    if shares is not None:
        levels = np.rint(np.nan_to_num(shares[keep]).clip(0, 1) * (len(colours) - 1)).astype(int)
    alone = ~(np.r_[False, joined] | np.r_[joined, False])
    # Small writing, or many strokes in one figure, needs a finer pen.
    fineness = np.clip(min(60 / sample.stroke_count, math.sqrt(up * scale / 60)), 0.45, 1)
    pen = (0.9 if shares is None else 1.5) * float(fineness)
    pen = 3.0 if sample.is_dot else pen
    shapes = [
        _path(
            _steps(x, y, joined & (levels[1:] == level))
            + _dots(x[alone & (levels == level)], y[alone & (levels == level)]),
            colours[level],
            pen,
        )
        for level in np.unique(levels)
    ]
    height = round(up * scale + 2 * _MARGIN, 1)
    return {"svg": _svg(width, height, shapes), "height": height, "marks": marks}


def ramp(stops: Sequence[str], count: int) -> list[str]:
    """`count` colours running evenly through `stops`."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(0, len(stops) - 1, count)
    mixed = np.array([np.interp(places, np.arange(len(stops)), c) for c in channels]).T
    return ["#" + bytes(np.rint(colour).astype(np.uint8)).hex() for colour in mixed]


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: tuple[float, ...]
    logarithmic: bool = False

    @classmethod
    def from_zero(cls, label: str, most: float) -> "Axis":
        """With three to six ticks at round numbers."""
        most = most or 1.0
        power = 10.0 ** math.floor(math.log10(most / 6))
        step = next(power * k for k in (1, 2, 5, 10) if most / (power * k) < 6)
        return cls(label, 0, most, tuple(step * i for i in range(int(most / step) + 1)))

    def share(self, values: Floats | Sequence[float]) -> Floats:
        inside = np.clip(values, self.low, self.high)
        if self.logarithmic:
            return np.log(inside / self.low) / math.log(self.high / self.low)
        return (inside - self.low) / (self.high - self.low)

    def lettering(self) -> dict[str, object]:
        places = self.share(self.ticks).tolist()
        return {
            "label": self.label,
            "ticks": [(at, f"{tick:,.10g}") for at, tick in zip(places, self.ticks, strict=True)],
        }


@dataclass
class Plot:
    """A plotting area. NaN breaks a line or a band."""

    x: Axis
    y: Axis
    width: float
    height: float
    shapes: list[str] = field(default_factory=list)

    def line(self, x: Floats, y: Floats, colour: str, pen: float = 1.0) -> None:
        px, py = self._place(x, y)
        self.shapes.append(_path(_steps(px, py, np.isfinite(py[1:] + py[:-1])), colour, pen))

    def band(self, x: Floats, low: Floats, high: Floats, colour: str) -> None:
        (px, below), (_, above) = self._place(x, low), self._place(x, high)
        outline = "".join(
            f"M{_pairs(px[run], above[run])} {_pairs(px[run][::-1], below[run][::-1])}Z"
            for run in _runs(np.isfinite(above + below))
        )
        self.shapes.append(f'<path d="{outline}" fill="{colour}"/>')

    def mark(self, x: float, y: float, colour: str) -> None:
        dot = _dots(*self._place(np.array([x]), np.array([y])))
        self.shapes += [_path(dot, "#FFFFFF", 8), _path(dot, colour, 6)]

    def figure(self) -> dict[str, object]:
        """What the template's `chart` draws. The picture overhangs the axes by `margin`."""
        across, down = self._place(np.array(self.x.ticks), np.array(self.y.ticks))
        lines = [f"M{x:.1f} {_MARGIN}v{self.height}" for x in across]
        lines += [f"M{_MARGIN} {y:.1f}h{self.width}" for y in down]
        shapes = [_path("".join(lines), palette.RULE, 0.3), *self.shapes]
        return {
            "svg": _svg(self.width + 2 * _MARGIN, self.height + 2 * _MARGIN, shapes),
            "width": self.width,
            "height": self.height,
            "margin": _MARGIN,
            "x": self.x.lettering(),
            "y": self.y.lettering(),
        }

    def _place(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        every = math.ceil(len(x) / MOST_POINTS)
        return (
            _MARGIN + self.x.share(x[::every]) * self.width,
            _MARGIN + (1 - self.y.share(y[::every])) * self.height,
        )


def _thinned(sample: Sample) -> Flags:
    """The points in contact that are drawn, always with both ends of each stroke."""
    joined = inked_steps(sample)
    ends = ~(np.r_[False, joined] & np.r_[joined, False])
    every = math.ceil(np.count_nonzero(sample.contact) / MOST_POINTS)
    return sample.contact & (ends | (np.arange(len(sample)) % every == 0))


def _runs(flags: Flags) -> list[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def _pairs(x: Floats, y: Floats) -> str:
    return " ".join(f"{a:.2f},{b:.2f}" for a, b in zip(x.tolist(), y.tolist(), strict=True))


def _steps(x: Floats, y: Floats, drawn: Flags) -> str:
    """Path data for the flagged steps between neighbouring points."""
    return "".join(
        "M" + _pairs(x[run.start : run.stop + 1], y[run.start : run.stop + 1])
        for run in _runs(drawn)
    )


def _dots(x: Floats, y: Floats) -> str:
    return "".join(f"M{a:.2f},{b:.2f}h.01" for a, b in zip(x.tolist(), y.tolist(), strict=True))


def _path(data: str, colour: str, pen: float) -> str:
    return f'<path d="{data}" stroke="{colour}" stroke-width="{pen:.2f}"/>'


def _svg(width: float, height: float, shapes: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.1f}pt" height="{height:.1f}pt"'
        f' viewBox="0 0 {width:.1f} {height:.1f}" fill="none" stroke-linecap="round"'
        f' stroke-linejoin="round">{"".join(shapes)}</svg>'
    )
