"""Each stroke's size, speed and fluency."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.features.measurements import NAMES, measure
from core.features.profiles import profiles
from core.features.quantities import durations
from core.ink.sample import Floats, Sample

SHORTEST_PAUSE = 0.1
"""Seconds below a tenth of the mean speed. A sharp turn stops the pen for less than this."""


def stroke_table(sample: Sample) -> pd.DataFrame:
    """One row a stroke, numbered from 1, in seconds and the sample's length unit.

    The columns are `start`, `duration`, `lift_before`, `path_length`, `peak_speed`,
    `normalised_jerk`, `speed_peaks`, `pauses` and `mean_pressure`. NaN is unmeasured.
    """
    ink = sample.ink()
    starts, stops = ink.stroke_bounds()
    rows = [measure(_stroke(ink, start, stop)) for start, stop in zip(starts, stops, strict=True)]
    measured = pd.DataFrame(rows, columns=NAMES)
    lasted, lifts = durations(ink)
    speed = profiles(ink).get("speed")
    table = pd.DataFrame(
        {
            "start": np.nan if ink.time is None else ink.time[starts],
            "duration": lasted,
            "lift_before": np.append(np.nan, lifts),
            "path_length": measured["path_length"],
            "peak_speed": np.fmax.reduceat(speed.values, starts) if speed else np.nan,
            "normalised_jerk": measured["normalised_jerk"],
            "speed_peaks": measured["speed_peaks"],
            "pauses": _pauses(ink, ink.time, speed.values)
            if speed and ink.time is not None
            else np.nan,
            "mean_pressure": measured["mean_pressure"],
        }
    )
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="stroke"))


def _stroke(ink: Sample, start: int, stop: int) -> Sample:
    """Slices, where `Sample.subset` would pass over the whole page for every stroke."""
    points: dict[str, Any] = {name: values[start:stop] for name, values in ink.points().items()}
    points["stroke"] = np.zeros_like(points["stroke"])
    return replace(ink, **points)


def _pauses(ink: Sample, time: Floats, speed: Floats) -> Floats:
    resting = speed <= np.nanmean(speed) / 10
    held = resting[1:] & resting[:-1] & (np.diff(ink.stroke) == 0)
    begin, end = np.flatnonzero(np.diff(held, prepend=False, append=False)).reshape(-1, 2).T
    long_enough = time[end] - time[begin] >= SHORTEST_PAUSE
    return np.bincount(ink.stroke[begin[long_enough]], minlength=ink.stroke_count).astype(float)
