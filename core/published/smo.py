"""The SVM's dual problem (Hasan et al. 2022, Equations 2 and 3), for every class against the rest.

scikit-learn's one-vs-rest wrapper rebuilds the kernel and rechecks its input for every class.
With a class for each writer that is nearly all of its time, so the classes share one kernel here.
"""

import numpy as np
from numba import njit

from core.ink.sample import Floats, Integers

TOLERANCE = 1e-3
BARRED = 1e30


@njit(cache=True, nogil=True, fastmath=True)
def solve_one_vs_all(kernel: Floats, classes: Integers, cost: float) -> tuple[Floats, Floats]:
    """Each class's signed weight for every sample, and its bias.

    Sequential minimal optimisation, with the second-order choice of pair of Fan et al. 2005.
    """
    count = len(classes)
    weights = np.zeros((classes.max() + 1, count))
    biases = np.zeros(len(weights))
    diagonal = np.diag(kernel).copy()
    for label in range(len(weights)):
        biases[label] = _solve(kernel, diagonal, classes == label, cost, weights[label])
    return weights, biases


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _solve(kernel: Floats, diagonal: Floats, own: Integers, cost: float, weights: Floats) -> float:
    count = len(own)
    # What each sample's label exceeds the decision function by, before the bias.
    residual = np.where(own, np.float32(1), np.float32(-1))
    # Adding BARRED in place of a test lets the searches below run on whole vectors.
    bar_rise = np.where(own, np.float32(0), np.float32(BARRED))
    bar_fall = np.where(own, np.float32(BARRED), np.float32(0))
    merit = np.empty(count, np.float32)
    highest = lowest = np.float32(0)
    for _ in range(1000 * count):
        for at in range(count):
            merit[at] = residual[at] - bar_rise[at]
        rising = _argmax(merit)
        highest, row = residual[rising], kernel[rising]
        for at in range(count):
            merit[at] = -residual[at] - bar_fall[at]
        lowest = residual[_argmax(merit)]
        if highest - lowest < TOLERANCE:
            break
        own_norm = diagonal[rising]
        for at in range(count):
            gap = max(highest + merit[at], np.float32(0))
            merit[at] = (
                gap * gap / max(own_norm + diagonal[at] - row[at] - row[at], np.float32(1e-6))
            )
        falling = _argmax(merit)
        curvature = max(own_norm + diagonal[falling] - 2 * row[falling], 1e-6)
        step = min(
            (highest - residual[falling]) / curvature,
            cost * own[rising] - weights[rising],
            cost * (not own[falling]) + weights[falling],
        )
        for at, change in ((rising, step), (falling, -step)):
            weights[at] += change
            ceiling = cost * own[at]
            bar_rise[at] = BARRED * (weights[at] >= ceiling - 1e-12 * cost)
            bar_fall[at] = BARRED * (weights[at] <= ceiling - cost + 1e-12 * cost)
        other, short_step = kernel[falling], np.float32(step)
        for at in range(count):
            residual[at] -= short_step * (row[at] - other[at])
    return (highest + lowest) / 2


@njit(cache=True, nogil=True, inline="always")
def _argmax(values: Floats) -> int:
    """Through integer keys of value and position, whose maximum compiles to vector code."""
    bits = values.view(np.int32)
    best = np.int64(np.iinfo(np.int64).min)
    for at in range(len(bits)):
        signed = np.int64(bits[at])
        best = max(best, ((signed ^ ((signed >> 31) & 0x7FFFFFFF)) << 32) | at)
    return best & 0xFFFFFFFF
