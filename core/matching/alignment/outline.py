"""A signature's path in a few numbers, for a quick first pass over a large gallery.

It is traced by length and not by time, so it serves whatever was recorded and however slowly
the signature was written.
"""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Sample
from core.matching.alignment.lanes import Lanes
from core.matching.alignment.pose import Pose

STEPS = 48
BAND = 8
CODE_LENGTH = 3 * STEPS
_POINTS_A_STEP = 4
# Set against the kernel's penalty for warping.
_PLACE, _DIRECTION, _LIFT = 8.0, 8.0, 16.0

OTHER_POSES = (
    *(Pose(turn) for turn in (-30, 30, -60, 60, -90, 90, -135, 135, 180)),
    Pose(0, mirrored=True),
    Pose(180, mirrored=True),
)


def outline(sample: Sample) -> Floats:
    """x, y and the share in the air at `STEPS` even steps, centred and of unit radius."""
    ink = sample.ink()
    position = ink.x + 1j * ink.y
    along = np.concatenate(([0.0], np.abs(np.diff(position)).cumsum()))
    grid = np.linspace(0, along[-1], STEPS * _POINTS_A_STEP)
    path = np.interp(grid, along, position).reshape(STEPS, -1).mean(axis=1)
    path -= path.mean()
    path /= np.linalg.norm(path) / np.sqrt(STEPS) or 1.0
    lifted = (np.interp(grid, along, ink.stroke) % 1 > 0).reshape(STEPS, -1).mean(axis=1)
    return np.concatenate((path.real, path.imag, lifted), dtype=np.float32)


class Outlines:
    def __init__(self, codes: Floats) -> None:
        self._lanes = Lanes(_channels(codes))

    def distances(self, sample: Sample) -> Floats:
        return self._lanes.distances(_channels(outline(sample)[None])[0], BAND)


@compiled
def _channels(codes: Floats) -> Floats:
    """(code, step, channel): place, direction and the share in the air."""
    channels = np.empty((len(codes), STEPS, 5), np.float32)
    for row in range(len(codes)):
        code, steps, pace = codes[row], channels[row], 1e-6
        for step in range(STEPS):
            before, after = max(step - 1, 0), min(step + 1, STEPS - 1)
            for axis in range(2):
                at = axis * STEPS
                steps[step, axis] = _PLACE * code[at + step]
                steps[step, 2 + axis] = (code[at + after] - code[at + before]) / (after - before)
            steps[step, 4] = _LIFT * code[2 * STEPS + step]
            pace += np.sqrt(steps[step, 2] ** 2 + steps[step, 3] ** 2) / STEPS
        for step in range(STEPS):
            for axis in range(2, 4):
                steps[step, axis] *= _DIRECTION / pace
    return channels
