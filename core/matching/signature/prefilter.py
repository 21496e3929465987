"""A signature's path in a few numbers, for a quick first pass over a large gallery.

It is traced by length and not by time, so it serves whatever was recorded and however slowly
the signature was written.
"""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Sample
from core.matching.dtw.distance import Lanes
from core.matching.signature.parameters import (
    DESCRIPTOR_BAND,
    DESCRIPTOR_STEPS,
    DIRECTION_WEIGHT,
    LIFT_WEIGHT,
    PLACE_WEIGHT,
)
from core.matching.signature.pose import Pose

DESCRIPTOR_LENGTH = 3 * DESCRIPTOR_STEPS
_POINTS_A_STEP = 4

OTHER_POSES = (
    *(Pose(turn) for turn in (-30, 30, -60, 60, -90, 90, -135, 135, 180)),
    Pose(0, mirrored=True),
    Pose(180, mirrored=True),
)


def coarse_descriptor(sample: Sample) -> Floats:
    """x, y and the share in the air at even steps along the path, centred and of unit radius."""
    ink = sample.ink()
    position = ink.x + 1j * ink.y
    along = np.concatenate(([0.0], np.abs(np.diff(position)).cumsum()))
    grid = np.linspace(0, along[-1], DESCRIPTOR_STEPS * _POINTS_A_STEP)
    path = np.interp(grid, along, position).reshape(DESCRIPTOR_STEPS, -1).mean(axis=1)
    path -= path.mean()
    path /= np.linalg.norm(path) / np.sqrt(DESCRIPTOR_STEPS) or 1.0
    lifted = (np.interp(grid, along, ink.stroke) % 1 > 0).reshape(DESCRIPTOR_STEPS, -1).mean(axis=1)
    return np.concatenate((path.real, path.imag, lifted), dtype=np.float32)


class Prefilter:
    def __init__(self, embeddings: Floats) -> None:
        self._lanes = Lanes(_channels(embeddings))

    def distances(self, sample: Sample) -> Floats:
        return self._lanes.distances(_channels(coarse_descriptor(sample)[None])[0], DESCRIPTOR_BAND)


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
