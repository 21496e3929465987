"""The best-matching stretch of two sequences, wherever it lies in either."""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats


@compiled(fastmath=True)
def best_local_gain(first: Floats, second: Floats, allowed: float, warping: float) -> float:
    """The most that any path gains, for sequences shaped (4, steps), in single precision.

    A step gains `allowed` less the squared distance there, and a path may start afresh anywhere
    (Smith and Waterman 1981). Its slope stays between a half and two, and a step off the diagonal
    costs `warping`. No cell depends on its own row, so the rows are vectorised.
    """
    count, zero = second.shape[1], np.float32(0)
    gain, off = np.float32(allowed), np.float32(warping)
    before, last, row = [np.zeros(count + 2, np.float32) for _ in range(3)]
    best = np.zeros(count, np.float32)
    a, b, c, d = second[0], second[1], second[2], second[3]
    for i in range(first.shape[1]):
        p, q, r, s = first[0, i], first[1, i], first[2, i], first[3, i]
        for j in range(count):
            da, db, dc, dd = a[j] - p, b[j] - q, c[j] - r, d[j] - s
            reached = max(last[j + 1], max(last[j], before[j + 1]) - off)
            value = max(reached + gain - (da * da + db * db + dc * dc + dd * dd), zero)
            row[j + 2], best[j] = value, max(best[j], value)
        before, last, row = last, row, before
    return best.max()
