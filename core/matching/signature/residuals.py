"""What is left over, function by function, once one series has been warped onto another."""

from dataclasses import dataclass

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers
from core.matching.dtw.path import warping_path
from core.matching.signature.parameters import DRIFT_REACH, RHYTHM_REACH, STRIDE
from core.matching.signature.preprocessing import Series
from core.matching.signature.time_functions import FUNCTIONS

COMPARED = (*FUNCTIONS, "rhythm")
"""Rhythm is the log of the local stretch of time, less that of the whole."""


@dataclass(frozen=True, eq=False)
class Residuals:
    """Along the first series' time, with the functions in the order of `COMPARED`."""

    mean: Floats
    """The mean absolute difference of each function."""
    size: Floats
    """(block, function): the same within each block."""
    drift: Floats
    """The signed difference averaged over 0.2 s, which jitter cancels out of."""


def residuals(series: Series, known: Series) -> Residuals:
    """Align `known` with `series`, and give the differences along `series`."""
    mine, theirs = warping_path(series.functions, known.functions)
    return Residuals(*_along(series.functions, known.functions, mine, theirs))


def mutual_residuals(a: Series, b: Series) -> tuple[Residuals, Residuals]:
    """Along `a` and along `b`, for the price of one path."""
    first, second = warping_path(a.functions, b.functions)
    return (
        Residuals(*_along(a.functions, b.functions, first, second)),
        Residuals(*_along(b.functions, a.functions, second, first)),
    )


@compiled(fastmath=True)
def _along(a: Floats, b: Floats, mine: Integers, theirs: Integers) -> tuple[Floats, ...]:
    n, width = a.shape
    signed = np.zeros((n, width + 1), np.float32)
    matches, matched_step = np.zeros(n, np.float32), np.zeros(n, np.float32)
    for at in range(len(mine)):
        i, j = mine[at], theirs[at]
        matches[i] += 1
        matched_step[i] += j
        for f in range(width):
            signed[i, f] += b[j, f] - a[i, f]
    for i in range(n):
        matched_step[i] /= matches[i]
        for f in range(width):
            signed[i, f] /= matches[i]
    for i in range(n):
        low, high = max(i - RHYTHM_REACH, 0), min(i + RHYTHM_REACH, n - 1)
        stretch = (matched_step[high] - matched_step[low] + 1) / (high - low + 1)
        signed[i, width] = np.log(stretch * n / len(b))

    running = np.zeros((n + 1, width + 1), np.float32)
    size = np.zeros((n // STRIDE, width + 1), np.float32)
    mean, drift = np.zeros(width + 1, np.float32), np.empty_like(size)
    for i in range(n):
        for f in range(width + 1):
            running[i + 1, f] = running[i, f] + signed[i, f]
    for block in range(len(size)):
        for i in range(block * STRIDE, (block + 1) * STRIDE):
            for f in range(width + 1):
                size[block, f] += abs(signed[i, f]) * np.float32(1 / STRIDE)
        middle = block * STRIDE + STRIDE // 2
        low, high = max(middle - DRIFT_REACH, 0), min(middle + DRIFT_REACH + 1, n)
        for f in range(width + 1):
            mean[f] += size[block, f] / np.float32(len(size))
            drift[block, f] = (running[high, f] - running[low, f]) / np.float32(high - low)
    return mean, size, drift
