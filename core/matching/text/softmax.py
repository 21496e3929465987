"""The step that takes most of the time in encoding, compiled."""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats


@compiled(fastmath=True)
def softmax_by_column(logs: Floats) -> None:
    """Turn log weights, shaped (components, frames), into shares of each frame, in place."""
    components, frames = logs.shape
    highest, totals = logs[0].copy(), np.zeros(frames)
    for k in range(1, components):
        row = logs[k]
        for i in range(frames):
            highest[i] = max(highest[i], row[i])
    for k in range(components):
        row = logs[k]
        for i in range(frames):
            # exp(x) as exp(x / 64) to the 64th, which the processor does for several at once.
            x = max(row[i] - highest[i], -30.0) / 64
            weight = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x / 24)))
            for _ in range(6):
                weight *= weight
            row[i] = weight
            totals[i] += weight
    for i in range(frames):
        totals[i] = 1 / totals[i]
    for k in range(components):
        row = logs[k]
        for i in range(frames):
            row[i] *= totals[i]
