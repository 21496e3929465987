"""Speed, acceleration, jerk, direction and curvature, never measured across a lift."""

from functools import cached_property

import numpy as np

from core.ink.sample import Flags, Floats, Sample


def inked_steps(sample: Sample) -> Flags:
    """For each pair of neighbouring points, whether the pen drew the step between them."""
    return sample.contact[1:] & sample.contact[:-1] & (sample.stroke[1:] == sample.stroke[:-1])


class Kinematics:
    """One value for each point of the sample, in its length unit, seconds and radians.

    NaN marks what cannot be measured: a point in the air, a stroke of one point, the direction
    of a pen at rest, and every rate of a sample without time.
    """

    def __init__(self, sample: Sample) -> None:
        joined, index = inked_steps(sample), np.arange(len(sample))
        self._before, self._after = index.copy(), index.copy()
        self._before[1:] -= joined
        self._after[:-1] += joined
        # Direction and curvature belong to the shape, so any rising parameter serves for them.
        clock = index if sample.time is None else sample.time
        span = clock[self._after] - clock[self._before]
        self._span = np.where(span > 0, span, np.nan)
        self._first = self._slope(sample.x), self._slope(sample.y)
        self._pace = np.hypot(*self._first)
        self._timed = np.nan if sample.time is None else 1.0
        self.vx, self.vy, self.speed = (v * self._timed for v in (*self._first, self._pace))

    def _slope(self, values: Floats) -> Floats:
        """Central differences within strokes, one-sided at their ends."""
        return (values[self._after] - values[self._before]) / self._span

    @cached_property
    def _second(self) -> tuple[Floats, ...]:
        return tuple(map(self._slope, self._first))

    @cached_property
    def _moving(self) -> Floats:
        return np.where(self._pace > 0, self._pace, np.nan)

    @cached_property
    def acceleration(self) -> Floats:
        """Along the path: the rate of change of speed."""
        return self._slope(self.speed)

    @cached_property
    def jerk(self) -> Floats:
        """The length of the third derivative of position."""
        return np.hypot(*map(self._slope, self._second)) * self._timed

    @cached_property
    def direction(self) -> Floats:
        vx, vy = self._first
        return np.arctan2(vy / self._moving, vx / self._moving)

    @cached_property
    def curvature(self) -> Floats:
        """Positive where the pen turns anticlockwise."""
        (vx, vy), (ax, ay) = self._first, self._second
        return (vx * ay - vy * ax) / self._moving**3
