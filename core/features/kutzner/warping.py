"""Kutzner et al. 2019, Equations 12 to 14: a series warped against itself."""

import math

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats

LONGEST = 1000


def halves_distance(values: Floats) -> float:
    """The DTW distance between the first half of `values` and the rest.

    Warping takes quadratic time, so a longer series is thinned and its distance scaled back up.
    """
    if len(values) < 2:
        return math.nan
    kept = values[np.linspace(0, len(values) - 1, min(len(values), LONGEST)).round().astype(int)]
    kept, half = kept.astype(float), len(kept) // 2
    return _warp(kept[:half], kept[half:]) * len(values) / len(kept)


@compiled
def _warp(first: Floats, second: Floats) -> float:
    row = np.full(len(second), np.inf)
    corner = 0.0
    for value in first:
        left = np.inf
        for column in range(len(second)):
            above = row[column]
            left = abs(value - second[column]) + min(left, min(above, corner))
            row[column], corner = left, above
        corner = np.inf
    return row[-1]
