"""Lengths, durations and angle statistics that several sets of features share."""

import math
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from core.ink.kinematics import inked_steps
from core.ink.sample import Floats, Integers, Sample

Vectors = NDArray[np.complex128]


def ratio(numerator: SupportsFloat, denominator: SupportsFloat) -> float:
    """NaN where the denominator is zero."""
    return float(numerator) / float(denominator) if denominator else math.nan


def extent(values: Floats) -> float:
    return float(values.max() - values.min())


def mean_and_spread(values: Floats) -> tuple[float, float]:
    """The mean and the population standard deviation, or NaN for no values."""
    mean = ratio(values.sum(dtype=float), len(values))
    deviations = values - mean
    return mean, math.sqrt(ratio(deviations @ deviations, len(values)))


def inked_vectors(sample: Sample) -> Vectors:
    """The step between each two neighbouring points as x + iy, and 0 where the pen drew none."""
    points = sample.x + 1j * sample.y
    return (points[1:] - points[:-1]) * inked_steps(sample)


def inked_lengths(sample: Sample) -> Floats:
    return np.abs(inked_vectors(sample))


def stroke_ranges(values: Floats, starts: Integers) -> tuple[Floats, Floats]:
    """Each stroke's least and greatest value."""
    return np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)


def downstroke_leans(steps: Vectors) -> tuple[Floats, Floats]:
    """Each downward step's lean to the right of upright in degrees, and its weight.

    The weight is length × cos²(lean): a nearly level step says little about slant.
    """
    down = steps[steps.imag < 0]
    return np.degrees(np.arctan(down.real / down.imag)), down.imag**2 / np.abs(down)


def slant(steps: Vectors) -> float:
    leans, weights = downstroke_leans(steps)
    return ratio(leans @ weights, weights.sum())


def line_slope(x: Floats, y: Floats) -> float:
    """Of the least-squares line, in degrees: 90 for an upright line and NaN for a dot."""
    if not extent(x):
        return 90.0 if extent(y) else math.nan
    x, y = x - x.sum() / len(x), y - y.sum() / len(y)
    return math.degrees(math.atan2(x @ y, x @ x))


def durations(sample: Sample) -> tuple[Floats, Floats]:
    """The seconds that each stroke and each lift lasted. NaN where they were not measured."""
    starts, stops = sample.stroke_bounds()
    time = np.full(len(sample), np.nan) if sample.time is None else sample.time
    down, up = time[starts], time[stops - 1]
    lifts = down[1:] - up[:-1]
    return up - down, lifts if sample.pauses_measured else np.full(len(lifts), np.nan)


def circular_mean_and_spread(degrees: Floats) -> tuple[float, float]:
    """The direction of the mean unit vector, and sqrt(-2 ln R) of its length R, in degrees."""
    radians = np.radians(degrees)
    east, north = np.cos(radians).sum(), np.sin(radians).sum()
    resultant = min(max(math.hypot(east, north) / len(degrees), 1e-12), 1.0)
    mean = round(math.degrees(math.atan2(north, east)), 9) % 360  # so that -0.0…1 is 0, not 360
    return mean, math.degrees(math.sqrt(abs(2 * math.log(resultant))))


def circular_difference(first: Floats, second: Floats | float) -> Floats:
    """The shorter turn from `second` to `first`, from -180 to below 180 degrees."""
    return (first - second + 180) % 360 - 180
