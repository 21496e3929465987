"""Which writers were recorded alike, judged by the devices' names and by the writing itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.ink.sample import Flags, Floats, Integers
from core.matching.text.conditions import DEVICE, LOG_RATE, LOOK
from core.matching.text.parameters import (
    COLLECTION_AXES,
    DEVICE_LIMIT,
    DEVICE_SCALES,
    LARGEST_DEVICE_GAP,
    LOOK_LIMIT,
    NOISE_INK,
    OTHER_FORMAT,
    USUAL_DISTANCES,
)
from core.matching.text.templates import Templates

_SCALES = np.array(list(DEVICE_SCALES.values()))
_LEAST_LIMITS, _GROWTH, _MOST_LIMITS = np.transpose((DEVICE_LIMIT, LOOK_LIMIT))
_MOST_ROUNDS = 20


@dataclass(frozen=True, eq=False)
class RecordingProfile:
    """How a group of writers was recorded, and how much they differ in that."""

    device: str
    """The name that most of them state, or else empty."""
    format: str
    """That of most of them, as `Device.format`."""
    centre: Floats
    """The median of their conditions."""
    limits: Floats
    """How far from it a member may lie: by device, and by the look of the writing."""
    ink: float
    """Their median amount of writing."""

    @classmethod
    def of(cls, templates: Templates, members: Integers) -> "RecordingProfile":
        """From these rows of the templates."""
        devices = [templates.devices[at] for at in templates.device_of[members]]
        conditions = np.sort(templates.conditions[members], axis=0)  # NaN sorts last
        known = np.isfinite(conditions).sum(axis=0)
        middle = np.take_along_axis(conditions, np.stack(((known - 1) // 2, known // 2)), 0)
        name = Counter(device.name for device in devices).most_common(1)[0][0]
        file_format = Counter(device.format for device in devices).most_common(1)[0][0]
        centre = np.where(2 * known > len(members), middle.mean(axis=0), np.nan)
        ink = float(np.median(templates.ink[members]))
        gaps = cls(name, file_format, centre, _LEAST_LIMITS, ink)._gaps(templates, members)
        usual = np.quantile(np.vstack((USUAL_DISTANCES, USUAL_DISTANCES, gaps)), 0.75, axis=0)
        limits = np.minimum(_LEAST_LIMITS + _GROWTH * usual, _MOST_LIMITS)
        return cls(name, file_format, centre, limits, ink)

    def distances(self, templates: Templates, rows: Integers | None = None) -> Floats:
        """For each template, its distance from the group. Below 1 it fits.

        It is infinite for one whose device is named otherwise, or that differs in having time.
        """
        rows = np.arange(len(templates)) if rows is None else rows
        named = [bool(self.device and d.name and d.name != self.device) for d in templates.devices]
        apart = np.array(named)[templates.device_of[rows]]
        apart |= np.isnan(templates.conditions[rows, LOG_RATE]) != np.isnan(self.centre[LOG_RATE])
        return np.where(apart, np.inf, np.hypot(*(self._gaps(templates, rows) / self.limits).T))

    def _gaps(self, templates: Templates, rows: Integers) -> Floats:
        """(rows, 2): squared distances by device and by look, less the chance in little writing."""
        offsets = templates.conditions[rows] - self.centre
        traces = np.minimum((offsets[:, DEVICE] / _SCALES) ** 2, LARGEST_DEVICE_GAP)
        other_format = np.array([device.format != self.format for device in templates.devices])
        by_device = len(_SCALES) * _known_mean(traces)
        by_device += OTHER_FORMAT * other_format[templates.device_of[rows]]
        looks = (offsets[:, LOOK] ** 2).reshape(len(rows), -1, COLLECTION_AXES).sum(axis=2)
        noise = np.array(NOISE_INK)
        allowance = (1 + noise / self.ink) / (1 + noise / templates.ink[rows, None])
        return np.column_stack((by_device, _known_mean(looks))) * np.minimum(allowance, 1)


def nearest_profiles(profiles: Sequence[RecordingProfile], templates: Templates) -> Integers:
    """For each template, the place of the profile that it fits best, or -1 where it fits none."""
    bound = np.ones(len(templates))
    return np.argmin([bound, *(profile.distances(templates) for profile in profiles)], axis=0) - 1


def groups_recorded_alike(
    templates: Templates, among: Flags
) -> Iterator[tuple[RecordingProfile, Integers]]:
    """Divide the flagged templates into groups, each with its profile and its rows.

    A group grows from its most ordinary member until its profile takes in no further writer.
    Medians keep a few outsiders from drawing the profile towards themselves.
    """
    left = np.flatnonzero(among)
    while len(left):
        members = left[[RecordingProfile.of(templates, left).distances(templates, left).argmin()]]
        for _ in range(_MOST_ROUNDS):
            profile = RecordingProfile.of(templates, members)
            fitting = left[profile.distances(templates, left) < 1]
            if not len(fitting) or np.array_equal(fitting, members):
                break
            members = fitting
        yield profile, members
        left = np.setdiff1d(left, members, assume_unique=True)


def _known_mean(values: Floats) -> Floats:
    return np.nansum(values, axis=1) / np.maximum(np.isfinite(values).sum(axis=1), 1)
