"""Find a series within a longer one, whose other stretches need no counterpart.

This is subsequence DTW (Müller 2007, section 4.4), with a further move that skips any stretch of
the longer series for a fixed cost:

    D[0, j] = c(0, j)
    D[i, j] = c(i, j) + min(D[i-1, j-1], D[i-1, j] + p, D[i-1, j-2] + p, min(D[i-1, :j-2]) + s[i])

The cost c is L1, and at most `ceiling[i]`. Each step of the part is matched exactly once, so the
totals for different longer series can be compared.
"""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers
from core.matching.dtw.distance import UNREACHED


@compiled(fastmath=True)
def subsequence_path(
    part: Floats, whole: Floats, penalty: float, skip: Floats, ceiling: Floats
) -> tuple[float, Integers]:
    """The mean cost a step, and for each step of `part` its step of `whole`.

    Both series are (channel, step). `skip` and `ceiling` have a value for each step of `part`.
    """
    n, m = part.shape[1], whole.shape[1]
    # Two guard columns on the left spare the inner loop its tests.
    total = np.full((n, m + 2), UNREACHED, np.float32)
    cost, least = np.empty(m, np.float32), np.full(m + 2, UNREACHED, np.float32)
    warp = np.float32(penalty)
    for i in range(n):
        cost[:] = 0
        for c in range(len(part)):
            for j in range(m):
                cost[j] += abs(part[c, i] - whole[c, j])
        above, row, most, leap = total[i - 1], total[i], ceiling[i], skip[i]
        for j in range(m):
            before = min(above[j + 1], min(above[j + 2], above[j]) + warp, least[j] + leap)
            row[j + 2] = min(cost[j], most) + (before if i else np.float32(0))
        for j in range(2, m + 2):
            least[j] = min(least[j - 1], row[j])

    path = np.empty(n, np.int64)
    j = int(total[n - 1].argmin())
    mean = total[n - 1, j] / n
    for i in range(n - 1, 0, -1):
        path[i], above = j - 2, total[i - 1]
        source, best = j - 1, above[j - 1]
        for at in range(2, j + 1):
            reached = above[at] + (warp if at >= j - 2 else skip[i])
            if reached < best:
                source, best = at, reached
        j = source
    path[0] = j - 2
    return mean, path
