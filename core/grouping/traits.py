"""What is kept of each signature of a heap, and the distances between all their profiles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.grouping.habits import habits
from core.grouping.parameters import PROFILE_BAND, PROFILE_LIFT, PROFILE_STEPS, PROFILE_WEIGHTS
from core.ink.sample import Flags, Floats, Sample
from core.matching.dtw.distance import Lanes
from core.matching.signature.channels import Channels
from core.matching.signature.cleaning import Cleaned

LEVELS = ("shape", "timing", "pressure", "pen angles")
"""What a recording can offer. Each level includes those before it."""
_PROFILE_CHANNELS = (6, 8, 10, 10)

_POINTS_A_STEP = 4
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Traits:
    """A signature as the hand distance sees it."""

    level: int
    """The richest of `LEVELS` that was recorded."""
    habits: Floats
    """In the order of the levels. Those of a level that was not recorded mean nothing."""
    profile: Floats
    """(step, channel) at even steps along the line: its shape, the pen's pace, and pressure.

    Steps of length suit a slow tracing as well as a fluent signature, which steps of time do not.
    """

    @classmethod
    def of(cls, signature: Cleaned) -> "Traits":
        """Without its stray marks, but with its rests, which are part of how a hand writes."""
        ink = signature.original
        if "mark" in signature.left_out:
            ink = ink.subset(~np.isin(np.arange(len(ink)), signature.left_out["mark"]))
        ink = ink.ink()
        offered = Channels.of(ink)
        level = (offered.timing != "none") + offered.pressure + offered.angles
        return cls(level, habits(ink), _profile(ink))

    @property
    def coarse_shape(self) -> Floats:
        """The profile's channels of shape, at half as many steps."""
        shape = self.profile[:, : _PROFILE_CHANNELS[0]]
        return (shape[::2] + shape[1::2]) / 2


def _profile(ink: Sample) -> Floats:
    position = ink.x + 1j * ink.y
    steps = np.abs(np.diff(position)) * np.where(np.diff(ink.stroke), PROFILE_LIFT, 1)
    along = np.concatenate(([0.0], (steps + _TINY * steps.mean()).cumsum()))
    grid = np.linspace(0, along[-1], PROFILE_STEPS * _POINTS_A_STEP + 1)

    def means(values: Floats | Flags) -> Floats:
        return values[1:].reshape(PROFILE_STEPS, -1).sum(axis=1) / _POINTS_A_STEP

    place = means(np.interp(grid, along, position))
    lift = means(np.interp(grid, along, ink.stroke) % 1 > 0)
    heading = _slope(place)
    heading /= np.abs(heading) + _TINY
    turn = np.angle(np.concatenate(([1], heading[2:] * heading[:-2].conj(), [1])))
    pace: Floats = np.zeros(PROFILE_STEPS)
    pressure = pace
    if ink.time is not None:
        pace = np.log(np.diff(np.interp(grid[::_POINTS_A_STEP], along, ink.time)) + 1e-4)
        pace = np.convolve(pace - pace.mean(), (0.22, 0.56, 0.22), "same")
    if ink.pressure is not None:
        pressure = _standard(means(np.interp(grid, along, ink.pressure)) * (1 - lift))
    shape = (heading.real, heading.imag, _standard(place).real, _standard(place.imag), lift, turn)
    channels = np.array([*shape, _standard(pace), _slope(pace), pressure, _slope(pressure)])
    return (channels.T * PROFILE_WEIGHTS).astype(np.float32, order="C")


def _slope(values: Floats) -> Floats:
    ends = np.concatenate((values[:1], values, values[-1:]))
    return (ends[2:] - ends[:-2]) / 2


def _standard(values: Floats) -> Floats:
    centred = values - values.sum() / len(values)
    return centred / (np.sqrt(np.vdot(centred, centred).real / len(values)) + _TINY)


def profile_distances(rows: Sequence[Traits], columns: Sequence[Traits], level: int) -> Floats:
    """(row, column): the warping distances between profiles, on one level's channels."""
    channels = _PROFILE_CHANNELS[level]
    lanes = Lanes(np.array([traits.profile[:, :channels] for traits in columns]))
    found = [lanes.distances(traits.profile[:, :channels], PROFILE_BAND) for traits in rows]
    return np.array(found, np.float32)
