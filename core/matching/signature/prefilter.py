"""A signature's path in a few numbers, for a quick first pass over a large gallery.

It is traced by length and not by time, so it serves whatever was recorded and however slowly
the signature was written.
"""

from functools import cached_property

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Sample
from core.matching.dtw.distance import UNREACHED, Lanes
from core.matching.dtw.subsequence import subsequence_path
from core.matching.signature.counterpart import before_longest_lift
from core.matching.signature.parameters import (
    DESCRIPTOR_BAND,
    DESCRIPTOR_PARTS,
    DESCRIPTOR_STEPS,
    DIRECTION_WEIGHT,
    LIFT_WEIGHT,
    PART_PENALTY,
    PLACE_WEIGHT,
    TURNS_SEARCHED,
)
from core.matching.signature.pose import Pose

DESCRIPTOR_LENGTH = 3 * DESCRIPTOR_STEPS
_POINTS_A_STEP = 4

OTHER_POSES = (
    *(Pose(turn) for turn in TURNS_SEARCHED),
    Pose(0, mirrored=True),
    Pose(180, mirrored=True),
)


def coarse_descriptor(sample: Sample, steps: int = DESCRIPTOR_STEPS) -> Floats:
    """x, y and the share in the air at even steps along the path, centred and of unit radius."""
    ink = sample.ink()
    position = ink.x + 1j * ink.y
    along = np.concatenate(([0.0], np.abs(np.diff(position)).cumsum()))
    grid = np.linspace(0, along[-1], steps * _POINTS_A_STEP)
    path = np.interp(grid, along, position).reshape(steps, -1).mean(axis=1)
    path -= path.mean()
    path /= np.linalg.norm(path) / np.sqrt(steps) or 1.0
    lifted = (np.interp(grid, along, ink.stroke) % 1 > 0).reshape(steps, -1).mean(axis=1)
    return np.concatenate((path.real, path.imag, lifted), dtype=np.float32)


class Prefilter:
    """The descriptors of many references, as (reference, `DESCRIPTOR_LENGTH`), ready to search."""

    def __init__(self, embeddings: Floats) -> None:
        self._embeddings, self._lanes = embeddings, Lanes(_channels(embeddings))

    def distances(self, sample: Sample) -> Floats:
        """To each reference, from end to end."""
        return self._lanes.distances(_channels(coarse_descriptor(sample)[None])[0], DESCRIPTOR_BAND)

    def part_distances(self, sample: Sample) -> Floats:
        """To the stretch of each reference that fits best."""
        found = []
        for share in DESCRIPTOR_PARTS:
            part = _courses(coarse_descriptor(sample, round(share * DESCRIPTOR_STEPS)))[0]
            never = np.full(part.shape[1], UNREACHED, np.float32)
            paths = (subsequence_path(part, w, PART_PENALTY, never, never) for w in self._courses)
            found.append([cost for cost, _ in paths])
        return np.asarray(found).min(axis=0)

    @cached_property
    def _courses(self) -> Floats:
        return _courses(self._embeddings)


def other_readings(ink: Sample) -> list[Sample]:
    """Turned, mirrored, and divided at its longest way through the air, as if signed twice."""
    readings = [pose.undo(ink) for pose in OTHER_POSES]
    if ink.stroke_count > 1:
        before = before_longest_lift(ink)
        readings += (ink.subset(before), ink.subset(~before))
    return readings


def _courses(embeddings: Floats) -> Floats:
    """(descriptor, channel, step): the direction, and half the share in the air."""
    x, y, lifted = np.moveaxis(embeddings.reshape(-1, 3, embeddings.shape[-1] // 3), 1, 0)
    across, up = np.gradient([x, y], axis=-1)
    pace = np.hypot(across, up).mean(axis=-1, keepdims=True) + 1e-6
    return np.stack((across / pace, up / pace, lifted / 2), axis=1, dtype=np.float32)


@compiled
def _channels(embeddings: Floats) -> Floats:
    """(code, step, channel): place, direction and the share in the air."""
    channels = np.empty((len(embeddings), DESCRIPTOR_STEPS, 5), np.float32)
    for row in range(len(embeddings)):
        code, steps, pace = embeddings[row], channels[row], 1e-6
        for step in range(DESCRIPTOR_STEPS):
            before, after = max(step - 1, 0), min(step + 1, DESCRIPTOR_STEPS - 1)
            for axis in range(2):
                at = axis * DESCRIPTOR_STEPS
                steps[step, axis] = PLACE_WEIGHT * code[at + step]
                steps[step, 2 + axis] = (code[at + after] - code[at + before]) / (after - before)
            steps[step, 4] = LIFT_WEIGHT * code[2 * DESCRIPTOR_STEPS + step]
            pace += np.sqrt(steps[step, 2] ** 2 + steps[step, 3] ** 2) / DESCRIPTOR_STEPS
        for step in range(DESCRIPTOR_STEPS):
            for axis in range(2, 4):
                steps[step, axis] *= DIRECTION_WEIGHT / pace
    return channels
