"""Whole-sample measurements that an examiner knows, never taken across a pen lift."""

import math
from dataclasses import replace

import numpy as np

from core.features.catalogue import MEASUREMENTS, Measurement
from core.features.parameters import (
    LEAST_BEND,
    PATH_SIGMA,
    PATH_STEP,
    TIME_SIGMA,
    TIME_STEP,
    TREMOR_SIGMA,
)
from core.features.quantities import (
    circular_mean_and_spread,
    durations,
    extent,
    inked_lengths,
    inked_vectors,
    line_slope,
    mean_and_spread,
    ratio,
    slant,
    stroke_ranges,
)
from core.features.smoothing import count_swings, evenly, smooth
from core.ink.kinematics import Kinematics, inked_steps
from core.ink.sample import Floats, Sample

__all__ = ["MEASUREMENTS", "NAMES", "Measurement", "comparable", "measure"]

NAMES = tuple(measurement.name for measurement in MEASUREMENTS)

_LOGGED = np.array([m.log_scale for m in MEASUREMENTS])
_OFFSETS = np.array([m.log_offset or 0 for m in MEASUREMENTS])


def measure(sample: Sample) -> Floats:
    """A value for each of `MEASUREMENTS`, or NaN where it cannot be measured."""
    ink = sample.ink()
    lengths = inked_lengths(ink)
    values = _size(ink, lengths) | _pen(ink)
    height = values["stroke_height"]
    if values["path_length"] > 0:
        values |= _shape(ink, lengths, height)
    if ink.time is not None:
        values |= _timing(ink)
        if values["writing_time"] > 0 and values["path_length"] > 0:
            values |= _movement(ink, ink.time, height)
    return np.array([values.get(name, math.nan) for name in NAMES])


def comparable(values: Floats) -> Floats:
    """Rows from `measure` on the scales where differences are best compared.

    A size of zero has no logarithm and becomes NaN. Circular values stay in degrees.
    """
    shifted = values + _OFFSETS
    return np.where(_LOGGED, np.log(np.where(shifted > 0, shifted, np.nan)), values)


def _size(ink: Sample, lengths: Floats) -> dict[str, float]:
    starts, _ = ink.stroke_bounds()
    lowest, highest = stroke_ranges(ink.y, starts)
    # Weighting by length keeps dots and dashes from setting the height.
    path_length = float(lengths.sum())
    stroke_height = float((highest - lowest)[ink.stroke[1:]] @ lengths) / (path_length or 1)
    width, height = extent(ink.x), extent(ink.y)
    return {
        "width": width,
        "height": height,
        "aspect": ratio(width, height),
        "path_length": path_length,
        "stroke_height": stroke_height,
        "strokes": len(starts),
        "stroke_length": ratio(path_length / len(starts), stroke_height),
    }


def _shape(ink: Sample, lengths: Floats, height: float) -> dict[str, float]:
    along = np.concatenate(([0.0], lengths.cumsum()))
    # A flat line has no height to set the step by.
    step = max(PATH_STEP * height, along[-1] / (20 * len(ink) + 200))
    path, _ = evenly(ink, along, step, PATH_SIGMA)
    steps = inked_vectors(path)
    bends = steps[1:] * steps[:-1].conj()
    turns = np.angle(bends) * (bends != 0)
    turning = np.abs(turns).sum()
    reversals = sum(count_swings(turns.cumsum(), path.stroke[1:-1], math.radians(LEAST_BEND)))
    return {
        "slant": slant(steps),
        "line_slope": line_slope(path.x, path.y),
        "curvature": math.degrees(turning) * height / along[-1] if height else math.nan,
        "anticlockwise_share": 50 + 50 * turns.sum() / turning if turning > 1e-6 else math.nan,
        "wavering": reversals * height / along[-1] if height else math.nan,
    }


def _timing(ink: Sample) -> dict[str, float]:
    strokes, lifts = durations(ink)
    writing, air = float(strokes.sum()), float(lifts.sum())
    ordered = np.sort(lifts)
    middle = len(lifts) // 2
    return {
        "writing_time": writing,
        "air_time": air,
        "total_time": writing + air,
        "air_share": 100 * ratio(air, writing + air),
        "pause": (ordered[middle] + ordered[~middle]) / 2 if len(lifts) else math.nan,
    }


def _movement(ink: Sample, time: Floats, height: float) -> dict[str, float]:
    path, clock = evenly(ink, time, TIME_STEP, TIME_SIGMA)
    motion = Kinematics(replace(path, time=clock))
    known = ~np.isnan(motion.speed)
    speed, stroke = motion.speed[known], path.stroke[known]
    if not speed.any():
        return {}
    mean, variation = mean_and_spread(speed)
    peaks, _ = count_swings(speed, stroke, mean / 10)
    vx, vy = motion.vx[known], motion.vy[known]
    fast_x, fast_y = vx - smooth(vx, stroke, TREMOR_SIGMA), vy - smooth(vy, stroke, TREMOR_SIGMA)
    # Teulings et al. 1997: sqrt(½ ∫ jerk² dt × duration⁵ / length²), here weighted by length.
    seconds = np.bincount(path.stroke[1:], (clock[1:] - clock[:-1]) * inked_steps(path))
    points = np.maximum(np.bincount(stroke, minlength=len(seconds)), 1)
    squared_jerk = np.bincount(stroke, motion.jerk[known] ** 2, len(seconds)) / points
    writing_time = seconds.sum()
    return {
        "mean_speed": mean,
        "peak_speed": _peak(speed),
        "relative_speed": ratio(mean, height),
        "acceleration": np.abs(motion.acceleration[known]).sum() / len(speed),
        "speed_variation": 100 * variation / mean,
        "speed_peaks": peaks,
        "rhythm": peaks / writing_time,
        "normalised_jerk": np.sqrt(squared_jerk / 2) @ seconds**3 / (mean * writing_time),
        "tremor": 100 * math.sqrt((fast_x @ fast_x + fast_y @ fast_y) / (speed @ speed)),
        "hesitation": 100 * np.count_nonzero(speed < mean / 10) / len(speed),
    }


def _pen(ink: Sample) -> dict[str, float]:
    values = {}
    if ink.pressure is not None:
        mean, spread = mean_and_spread(ink.pressure)
        values["mean_pressure"], values["peak_pressure"] = mean, _peak(ink.pressure)
        values["pressure_variation"] = 100 * ratio(spread, mean)
    if ink.azimuth is not None:
        values["azimuth"], values["azimuth_variation"] = circular_mean_and_spread(ink.azimuth)
    if ink.altitude is not None:
        values["altitude"], values["altitude_variation"] = mean_and_spread(ink.altitude)
    return values


def _peak(values: Floats) -> float:
    rank = round(0.95 * (len(values) - 1))
    return float(np.partition(values, rank)[rank])
