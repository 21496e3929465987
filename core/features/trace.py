"""The ink of one sample, with the series that the published features are taken from."""

import math
from functools import cached_property

import numpy as np

from core.features.quantities import Vectors, durations, inked_vectors, ratio, stroke_ranges
from core.ink.kinematics import Kinematics, inked_steps
from core.ink.sample import Floats, Sample


class Trace:
    """Position counts from the ink's lower left corner, and time from the first contact.

    So no feature can tell where on the pad, or when, something was written.
    """

    def __init__(self, sample: Sample) -> None:
        self.ink = ink = sample.ink()
        self.x, self.y = ink.x - ink.x.min(), ink.y - ink.y.min()
        self.width, self.height = float(self.x.max()), float(self.y.max())
        self.time = np.full(len(ink), np.nan) if ink.time is None else ink.time - ink.time[0]
        self.starts, self.stops = ink.stroke_bounds()
        self.drawn = inked_steps(ink)
        self.steps = inked_vectors(ink)[self.drawn]
        self.step_times = np.diff(self.time)[self.drawn]

    def __len__(self) -> int:
        return len(self.x)

    @property
    def strokes(self) -> int:
        return len(self.starts)

    @cached_property
    def motion(self) -> Kinematics:
        return Kinematics(self.ink)

    @cached_property
    def stroke_lengths(self) -> Floats:
        strokes = self.ink.stroke[1:][self.drawn]
        return np.bincount(strokes, np.abs(self.steps), self.strokes).astype(float)

    @cached_property
    def stroke_ends(self) -> tuple[Vectors, Vectors]:
        """Each stroke's first and last point, as x + iy."""
        points = self.x + 1j * self.y
        return points[self.starts], points[self.stops - 1]

    @cached_property
    def stroke_boxes(self) -> tuple[Vectors, Vectors]:
        """Each stroke's lower left and upper right corner, as x + iy."""
        left, right = stroke_ranges(self.x, self.starts)
        bottom, top = stroke_ranges(self.y, self.starts)
        return left + 1j * bottom, right + 1j * top

    @cached_property
    def writing_time(self) -> float:
        return float(durations(self.ink)[0].sum())

    @cached_property
    def mean_speed(self) -> float:
        return ratio(self.stroke_lengths.sum(), self.writing_time)

    @cached_property
    def centred(self) -> tuple[Floats, Floats]:
        return self.x - self.x.mean(), self.y - self.y.mean()

    @cached_property
    def moments(self) -> tuple[float, float, float]:
        """The central moments μ20, μ02 and μ11 of the points."""
        x, y = self.centred
        return float(x @ x) / len(x), float(y @ y) / len(x), float(x @ y) / len(x)

    def time_of_greatest(self, values: Floats) -> float:
        """When `values` first peak. Near-ties count, or rounding in the clock would pick one."""
        peak, trough = greatest(values), -greatest(-values)
        if math.isnan(peak):
            return math.nan
        return float(self.time[np.argmax(values >= peak - 1e-4 * (peak - trough))])


def greatest(values: Floats) -> float:
    """The greatest value that is not NaN, or NaN if there is none."""
    return float(np.fmax.reduce(values, initial=math.nan))


def measurable(values: Floats) -> Floats:
    return values[~np.isnan(values)]
