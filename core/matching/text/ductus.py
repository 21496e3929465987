"""The course of the line from its first stroke to its last, which follows the words it spells.

It is traced in stroke heights with each new line joined on, so the layout of a page plays no part.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.ink.sample import Floats, Sample
from core.matching.dtw.distance import Lanes
from core.matching.text.frames import COSINE, HEIGHT, LIFT, SINE
from core.matching.text.pieces import LONGEST_STEP, cut
from core.matching.text.streams import STREAMS

_TRACING = replace(STREAMS[0], blur=1.0, channels=(COSINE, SINE, HEIGHT, LIFT), offsets=(0,))
_STEP = 0.2
"""Stroke heights, within these bounds on the number of steps."""
_FEWEST_STEPS, _MOST_STEPS = 40, 2500
_GAIN = 3.0
"""Set against the kernel's penalty for warping."""


def ductus(sample: Sample) -> Floats | None:
    """(step, channel). None where the pen never moved."""
    pieces = cut(sample)
    if not pieces:
        return None
    length = sum(np.minimum(piece.lengths, LONGEST_STEP).sum() for piece in pieces)
    tracing = replace(_TRACING, tick=np.clip(_STEP, length / _MOST_STEPS, length / _FEWEST_STEPS))
    steps = np.vstack([tracing.frames(piece)[0] for piece in pieces])
    line = steps[:, :-1]
    line[:] = (line - line.mean(axis=0)) / (line.std(axis=0) + 1e-6)
    return (steps * _GAIN).astype(np.float32)


def nearest_distances(known: Sequence[Floats], questioned: Sequence[Floats]) -> Floats:
    """From each of the known to the questioned ductus that is most like it."""
    lanes = Lanes(known)
    return np.min([lanes.distances(part) for part in questioned], axis=0) / _GAIN
