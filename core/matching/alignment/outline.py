"""A signature's path in a few numbers, for a quick first pass over a large gallery.

It is traced by length and not by time, so it serves whatever was recorded and however slowly
the signature was written.
"""

import numpy as np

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


def _channels(codes: Floats) -> Floats:
    """(code, step, channel)."""
    x, y, lifted = np.split(codes, 3, axis=1)
    dx, dy = np.gradient(x, axis=1), np.gradient(y, axis=1)
    scale = _DIRECTION / (np.hypot(dx, dy).mean(axis=1, keepdims=True) + np.float32(1e-6))
    return np.stack((_PLACE * x, _PLACE * y, scale * dx, scale * dy, _LIFT * lifted), axis=2)
