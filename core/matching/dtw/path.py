"""The warping path between two series, by the recurrence in `distance`."""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers
from core.matching.dtw.distance import UNREACHED
from core.matching.dtw.simd import LANES, gap, load, spread, store
from core.matching.parameters import WARPING_PENALTY, WARPING_REACH

CHANNELS = 10
"""The columns that are aligned. A constant count lets the compiler unroll them."""


@compiled
def warping_path(a: Floats, b: Floats) -> Integers:
    """Two rows of matched steps, for arrays of (step, function) whose first columns are aligned.

    Cells on one anti-diagonal do not depend on each other. With `b` reversed they are also
    neighbours in memory, so a vector of them is filled at once.
    """
    n, m = len(a), len(b)
    forwards = np.zeros(CHANNELS * n + LANES, np.float32)
    backwards = np.zeros(CHANNELS * m + LANES, np.float32)
    for c in range(CHANNELS):
        for i in range(n):
            forwards[c * n + i] = a[i, c]
        for j in range(m):
            backwards[c * m + j] = b[m - 1 - j, c]

    # Cell (i, j) is total[origin[i + j + 2] + i], and each diagonal has a guard at both ends.
    total = np.empty(
        min(n * m, (n + m) * (2 * WARPING_REACH + 1)) + 2 * (n + m + LANES), np.float32
    )
    origin = np.empty(n + m + 1, np.int64)
    total[:4] = UNREACHED
    total[0], origin[0], origin[1], here = 0, 1, 3, 5
    for k in range(n + m - 1):
        middle = k * n // (n + m)
        low, high = max(0, k - m + 1, middle - WARPING_REACH), min(n - 1, k, middle + WARPING_REACH)
        origin[k + 2] = here - low
        for i in range(low, high + 1, LANES):
            cost = spread(0.0)
            for c in range(CHANNELS):
                mine, theirs = load(forwards, c * n + i), load(backwards, c * m + m - 1 - k + i)
                cost = cost + gap(mine, theirs)
            last = origin[k + 1] + i
            sideways = min(load(total, last - 1), load(total, last)) + spread(WARPING_PENALTY)
            store(total, origin[k + 2] + i, cost + min(load(total, origin[k] + i - 1), sideways))
        total[here - 1] = total[here + high - low + 1] = UNREACHED
        here += high - low + 3

    path = np.empty((2, n + m), np.int32)
    i, j, at = n - 1, m - 1, n + m - 1
    path[0, at], path[1, at] = i, j
    while i > 0 or j > 0:
        both = total[origin[i + j] + i - 1]
        up, left = total[origin[i + j + 1] + i - 1], total[origin[i + j + 1] + i]
        if i > 0 and j > 0 and both <= min(up, left) + WARPING_PENALTY:
            i, j = i - 1, j - 1
        elif j == 0 or (i > 0 and up <= left):
            i -= 1
        else:
            j -= 1
        at -= 1
        path[0, at], path[1, at] = i, j
    return path[:, at:].copy()
