"""Lengths, durations and angle statistics that several sets of features share."""

import math

import numpy as np

from core.ink.kinematics import inked_steps
from core.ink.sample import Floats, Sample


def ratio(numerator: float, denominator: float) -> float:
    """NaN where the denominator is zero."""
    return float(numerator / denominator) if denominator else math.nan


def extent(values: Floats) -> float:
    return float(values.max() - values.min())


def inked_lengths(sample: Sample) -> Floats:
    """The length of each step between neighbouring points, and 0 where the pen drew none."""
    return np.hypot(sample.x[1:] - sample.x[:-1], sample.y[1:] - sample.y[:-1]) * inked_steps(
        sample
    )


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
