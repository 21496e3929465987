"""Turn a sample into evenly spaced time functions that two writings can share."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.ink.sample import Floats, Integers, Sample
from core.matching.alignment.channels import Channels, Timing

STEP_S = 0.01
LONGEST_LIFT_S = 1.0
LONGEST_S = 60.0
MOST_STEPS = round(LONGEST_S / STEP_S) + 1
RADII_PER_S = 7.0
"""The pace given to writing without a clock, near that of an ordinary signature."""

ALIGNED = ("vx", "vy", "speed", "sine", "cosine", "ax", "ay", "turning", "pressure", "lift")
_STANDARDISED = ("height", "tangential", "normal", "jerk", "curvature", "pressure_change")
_IN_OWN_UNITS = ("x", "y", "raw_speed", "lean_x", "lean_y", "altitude", "elapsed")
FUNCTIONS = (*ALIGNED, *_STANDARDISED, *_IN_OWN_UNITS)
COLUMN = {name: index for index, name in enumerate(FUNCTIONS)}

_UNSCALED = [COLUMN[name] for name in ("lift", *_IN_OWN_UNITS)]
_TAPS = np.arange(-6, 7)
_LOW_PASS = np.sinc(2 * 15 * STEP_S * _TAPS) * np.hamming(len(_TAPS))  # 15 Hz, zero phase
_LOW_PASS /= _LOW_PASS.sum()


@dataclass(frozen=True, eq=False)
class Series:
    functions: Floats
    """(step, function) in float32, in the order of `FUNCTIONS`. An unused channel is zero."""
    points: Integers
    """For each step, the nearest point in contact of the original sample."""

    def __len__(self) -> int:
        return len(self.functions)

    @property
    def aligned(self) -> Floats:
        """The (step, channel) array that warping works on."""
        return self.functions[:, : len(ALIGNED)]


def writing_clock(ink: Sample, timing: Timing) -> Floats:
    """Seconds at each point in contact, with lifts capped, or filled in where unmeasured."""
    lengths = np.hypot(np.diff(ink.x), np.diff(ink.y))
    lifted = np.diff(ink.stroke) != 0
    if timing == "none" or ink.time is None:
        steps = lengths / (RADII_PER_S * radius(ink))
    else:
        steps = np.diff(ink.time)
        if timing == "strokes":
            pace = steps[~lifted].sum() / (lengths[~lifted].sum() or 1.0)
            steps = np.where(lifted, np.maximum(lengths * pace, STEP_S), steps)
    steps = np.where(lifted, np.minimum(steps, LONGEST_LIFT_S), steps)
    return np.concatenate(([0.0], np.cumsum(steps)))


def writing_seconds(sample: Sample) -> float:
    """The duration that counts against `LONGEST_S`."""
    return float(writing_clock(sample.ink(), "full")[-1])


def prepare(sample: Sample, channels: Channels, most_steps: int = MOST_STEPS) -> Series:
    """Resample to 100 Hz through the lifts; more coarsely where that would pass `most_steps`."""
    ink = sample.ink()
    clock = writing_clock(ink, channels.timing)
    count = int(np.clip(round(clock[-1] / STEP_S) + 1, 4, most_steps))
    grid = np.linspace(0, clock[-1], count)
    place = np.interp(grid, clock, np.arange(len(ink)))
    before = place.astype(np.intp)
    after = np.minimum(before + 1, len(ink) - 1)
    share = place - before
    lift = (ink.stroke[before] != ink.stroke[after]) & (share > 1e-6)

    recorded = _recorded(ink, channels)
    tracks = recorded[:, before] * (1 - share) + recorded[:, after] * share
    tracks[2, lift] = 0
    tracks[:2] -= tracks[:2].mean(axis=1, keepdims=True)
    tracks[:2] /= np.sqrt((tracks[:2] ** 2).sum() / count) or 1.0
    tracks[:3] = _low_pass(tracks[:3])

    functions = _time_functions(tracks, lift, timed=channels.timing != "none")
    return Series(functions, np.flatnonzero(sample.contact)[np.where(share < 0.5, before, after)])


def radius(ink: Sample) -> float:
    """The RMS radius of the pen's path, which does not depend on how it was sampled."""
    position = ink.x + 1j * ink.y
    lengths = np.abs(np.diff(position))
    if not lengths.any():
        return 1.0
    middles = (position[1:] + position[:-1]) / 2
    shares = lengths / lengths.sum()
    return float(np.sqrt((np.abs(middles - middles @ shares) ** 2 + lengths**2 / 12) @ shares))


def _recorded(ink: Sample, channels: Channels) -> Floats:
    """Rows of x, y, pressure, the pen's lean along x and y, and its altitude."""
    rows = np.zeros((6, len(ink)))
    rows[0], rows[1] = ink.x, ink.y
    if channels.pressure and ink.pressure is not None:
        rows[2] = ink.pressure
    if channels.angles and ink.azimuth is not None and ink.altitude is not None:
        azimuth = np.radians(ink.azimuth)
        rows[3], rows[4], rows[5] = np.cos(azimuth), np.sin(azimuth), np.radians(ink.altitude)
    return rows


def _low_pass(rows: Floats) -> Floats:
    reach = len(_TAPS) // 2
    held = np.clip(np.arange(-reach, rows.shape[1] + reach), 0, rows.shape[1] - 1)
    return sliding_window_view(rows[:, held], len(_TAPS), axis=1) @ _LOW_PASS


def _slope(rows: Floats) -> Floats:
    slope = np.empty_like(rows)
    slope[..., 1:-1] = (rows[..., 2:] - rows[..., :-2]) / 2
    slope[..., 0], slope[..., -1] = slope[..., 1], slope[..., -2]
    return slope


def _time_functions(tracks: Floats, lift: Floats, *, timed: bool) -> Floats:
    x, y, pressure, lean_x, lean_y, altitude = tracks
    vx, vy, pressure_change = first = _slope(tracks[:3])
    speed = np.hypot(vx, vy)
    ax, ay, tangential = second = _slope(np.vstack((first[:2], speed)))
    jerk = np.hypot(*_slope(second[:2]))
    moving = speed + 0.01 * speed.mean() + 1e-9
    normal = (vx * ay - vy * ax) / moving
    turning = np.arctan(normal / moving)
    curvature = np.log((np.abs(turning) + 1e-3) / moving)
    elapsed = np.linspace(0, 1, len(x))
    rows = np.stack(
        (
            *(vx, vy, speed, vy / moving, vx / moving, ax, ay, turning, pressure, lift),
            *(y, tangential, normal, jerk, curvature, pressure_change),
            *(x, y, speed, lean_x, lean_y, altitude, elapsed),
        )
    )
    unscaled = rows[_UNSCALED]
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt((rows * rows).mean(axis=1, keepdims=True)) + 1e-9
    rows[_UNSCALED] = unscaled
    if not timed:
        rows[[COLUMN[name] for name in ("speed", "tangential", "raw_speed")]] = 0
    return np.ascontiguousarray(rows.T, dtype=np.float32)
