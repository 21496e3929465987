"""Vectors in four bits a value. The rounding adds a hundredth of their variance."""

import numpy as np
from numpy.typing import NDArray

from core.compiled import compiled
from core.ink.sample import Floats, Integers

Bytes = NDArray[np.uint8]


def quantised(vector: Floats, step: float) -> Bytes:
    """The nearest of 16 levels, `step` apart. A byte holds a value from each half of the vector."""
    levels = np.clip(np.floor(vector / step) + 8, 0, 15).astype(np.uint8).reshape(2, -1)
    return levels[0] | levels[1] << 4


@compiled
def add_quantised(
    packed: Bytes, start: int, rows: Integers, steps: Floats, groups: Integers, sums: Floats
) -> None:
    """Add each of these rows' vectors, which begin at byte `start`, to its group's row of `sums`.

    `steps` has the step of each, times any weight that it is to have.
    """
    half, middle = sums.shape[1] // 2, np.float32(7.5)
    for at in range(len(rows)):
        levels, step = packed[rows[at], start : start + half], steps[at]
        first, second = sums[groups[at], :half], sums[groups[at], half:]
        if step:
            for i in range(half):
                first[i] += step * (np.float32(np.int32(levels[i]) & np.int32(15)) - middle)
            for i in range(half):
                second[i] += step * (np.float32(np.int32(levels[i]) >> np.int32(4)) - middle)
