"""The SVM's dual problem (Hasan et al. 2022, Equations 2 and 3), for every class against the rest.

scikit-learn's one-vs-rest wrapper rebuilds the kernel and rechecks its input for every class.
With a class for each writer that is nearly all of its time, so the classes share one kernel here.
"""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Flags, Floats, Integers

TOLERANCE = 1e-3
MOST_PASSES = 1000
ZERO, TWO, FLATTEST, BARRED = map(np.float32, (0, 2, 1e-6, 1e30))


@compiled(fastmath=True)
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


@compiled(fastmath=True, error_model="numpy")
def _solve(kernel: Floats, diagonal: Floats, own: Flags, cost: float, weights: Floats) -> float:
    count = len(own)
    # What each sample's label exceeds the decision function by, before the bias.
    residual = np.where(own, np.float32(1), np.float32(-1))
    # A weight at its bound is barred by a sum, not a test, so that the loops are vector code.
    bar_rise: Floats = np.where(own, ZERO, BARRED)
    bar_fall: Floats = np.where(own, BARRED, ZERO)
    merit, gaps = np.empty(count, np.float32), np.empty(count, np.float32)
    merit_bits, gap_bits = merit.view(np.int32), gaps.view(np.int32)
    rising = int(own.argmax())
    highest = widest = ZERO
    for _ in range(MOST_PASSES * count):
        highest, norm = residual[rising], diagonal[rising]
        for at in range(count):
            gaps[at] = gap = max(highest - residual[at] - bar_fall[at], ZERO)
            merit[at] = gap * gap / max(norm + diagonal[at] - TWO * kernel[rising, at], FLATTEST)
        falling, widest = _argmax(merit_bits), np.int32(_max(gap_bits)).view(np.float32)
        if widest < TOLERANCE:
            break
        curvature = max(norm + diagonal[falling] - 2 * kernel[rising, falling], FLATTEST)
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
        short_step = np.float32(step)
        for at in range(count):
            residual[at] -= short_step * (kernel[rising, at] - kernel[falling, at])
            merit[at] = residual[at] - bar_rise[at]
        rising = _argmax(merit_bits)
    return float(highest - widest / 2)


@compiled(inline="always")
def _max(bits: Integers) -> np.int32:
    """Of floats, given and returned as bits: unlike theirs, an integer maximum is vector code."""
    best = np.int32(-(2**31))
    for at in range(len(bits)):
        best = max(best, _ordered(bits[at]))
    return _ordered(best)


@compiled(inline="always")
def _argmax(bits: Integers) -> int:
    best, position = _max(bits), np.int32(0)
    for at in range(len(bits)):
        position = max(position, np.int32(at) if bits[at] == best else np.int32(0))
    return int(np.int64(position))


@compiled(inline="always")
def _ordered(bits: np.int32) -> np.int32:
    """Turns a float's bits into an integer that sorts as the float does, and back."""
    return np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF))
