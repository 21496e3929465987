"""Turn a sample into evenly spaced time functions that two writings can share."""

from dataclasses import dataclass

import numpy as np

from core.compiled import compiled
from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.signature.channels import Channels, Timing
from core.matching.signature.parameters import (
    LONGEST_LIFT_S,
    LONGEST_S,
    LOW_PASS_HZ,
    LOW_PASS_REACH,
    RADII_PER_S,
    STEP_S,
    STRIDE,
)
from core.matching.signature.time_functions import (
    ALIGNED,
    ALTITUDE,
    COLUMN,
    LEAN_X,
    LEAN_Y,
    LIFT,
    PRESSURE,
    X,
    Y,
    time_functions,
)

MOST_STEPS = round(LONGEST_S / STEP_S) + 1

_TIMED = [COLUMN[name] for name in ("speed", "tangential", "raw_speed")]
_TAPS = np.arange(-LOW_PASS_REACH, LOW_PASS_REACH + 1)
_LOW_PASS = np.sinc(2 * LOW_PASS_HZ * STEP_S * _TAPS) * np.hamming(len(_TAPS))  # zero phase
_LOW_PASS /= _LOW_PASS.sum()


@dataclass(frozen=True, eq=False)
class Series:
    """A sample's time functions at even steps of time."""

    functions: Floats
    """(step, function) in float32, in the order of `FUNCTIONS`. An unused channel is zero."""
    points: Integers
    """For each step, the nearest point in contact of the original sample."""

    def __len__(self) -> int:
        return len(self.functions)

    @property
    def blocks(self) -> int:
        """The count of whole blocks of `STRIDE` steps, in which differences are gathered."""
        return len(self) // STRIDE

    @property
    def aligned(self) -> Floats:
        """The (step, channel) array that warping works on."""
        return self.functions[:, : len(ALIGNED)]


def writing_clock(ink: Sample, timing: Timing) -> Floats:
    """Seconds at each point in contact, with lifts capped, or filled in where unmeasured."""
    lifted = ink.stroke[1:] != ink.stroke[:-1]
    if timing == "none" or ink.time is None:
        steps = step_lengths(ink) / (RADII_PER_S * radius(ink))
    else:
        steps = ink.time[1:] - ink.time[:-1]
        if timing == "strokes":
            lengths = step_lengths(ink)
            pace = steps[~lifted].sum() / (lengths[~lifted].sum() or 1.0)
            steps = np.where(lifted, np.maximum(lengths * pace, STEP_S), steps)
    steps = np.where(lifted, np.minimum(steps, LONGEST_LIFT_S), steps)
    return np.concatenate(([0.0], steps.cumsum()))


def step_lengths(ink: Sample) -> Floats:
    """The distance from each point to the next, whether drawn or through the air."""
    return np.hypot(np.diff(ink.x), np.diff(ink.y))


def writing_seconds(sample: Sample) -> float:
    """The duration that counts against `LONGEST_S`."""
    return float(writing_clock(sample.ink(), "full")[-1])


def prepare(sample: Sample, channels: Channels, most_steps: int = MOST_STEPS) -> Series:
    """Resample to 100 Hz through the lifts; more coarsely where that would pass `most_steps`."""
    ink = sample.ink()
    clock = writing_clock(ink, channels.timing)
    count = min(max(round(clock[-1] / STEP_S) + 1, 4), most_steps)
    place = np.interp(np.arange(count) * (clock[-1] / (count - 1)), clock, np.arange(len(ink)))
    place[-1] = len(ink) - 1
    lifted = np.append(ink.stroke[1:] != ink.stroke[:-1], False)
    functions = time_functions(_tracks(_recorded(ink, channels), lifted, place))
    if channels.timing == "none":
        functions[:, _TIMED] = 0
    return Series(functions, sample.contact.nonzero()[0][(place + 0.5).astype(np.intp)])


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
    """The rows of the tracks, at the recorded points."""
    rows = np.zeros((LIFT + 1, len(ink)))
    rows[X], rows[Y] = ink.x, ink.y
    if channels.pressure and ink.pressure is not None:
        rows[PRESSURE] = ink.pressure
    if channels.angles and ink.azimuth is not None and ink.altitude is not None:
        azimuth = np.radians(ink.azimuth)
        rows[LEAN_X], rows[LEAN_Y] = np.cos(azimuth), np.sin(azimuth)
        rows[ALTITUDE] = np.radians(ink.altitude)
    return rows


@compiled
def _tracks(recorded: Floats, lifted: Flags, place: Floats) -> Floats:
    """At each fractional `place` among the points: centred, of unit radius, and smoothed."""
    count = len(place)
    tracks = np.empty((len(recorded), count))
    for i in range(count):
        before = int(place[i])
        after, share = min(before + 1, len(lifted) - 1), place[i] - before
        for row in range(len(recorded)):
            tracks[row, i] = recorded[row, before] * (1 - share) + recorded[row, after] * share
        if lifted[before] and share > 1e-6:
            tracks[PRESSURE, i], tracks[LIFT, i] = 0.0, 1.0

    middle_x, middle_y, squares = tracks[X].sum() / count, tracks[Y].sum() / count, 0.0
    for i in range(count):
        squares += (tracks[X, i] - middle_x) ** 2 + (tracks[Y, i] - middle_y) ** 2
    size = np.sqrt(squares / count) if squares else 1.0
    for row, middle, scale in ((X, middle_x, size), (Y, middle_y, size), (PRESSURE, 0.0, 1.0)):
        rough = tracks[row].copy()
        for i in range(count):
            total = 0.0
            for tap in range(len(_TAPS)):
                total += _LOW_PASS[tap] * (rough[min(max(i + _TAPS[tap], 0), count - 1)] - middle)
            tracks[row, i] = total / scale
    return tracks
