"""Finding, among many recordings, the few pairs that share a stretch of line.

Each line is cut into overlapping fragments at its turning points, which survive resampling and
cutting. A fragment is described apart from its place, size and slant, so the fragments of a copy
lie next to those of its original in a k-d tree.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from core.compiled import compiled
from core.grouping.parameters import (
    FRAGMENT_NEIGHBOURS,
    FRAGMENT_REACH,
    FRAGMENT_SWINGS,
    FRAGMENT_TERMS,
    LEAST_SWING,
    LEAST_VOTE,
    PARTNERS_TRIED,
)
from core.ink.sample import Floats, Integers, Sample

_PLACES = (np.arange(32) + 0.5) / 32
_COSINES = np.cos(np.pi * np.outer(_PLACES, np.arange(1, FRAGMENT_TERMS + 1)))
_CLOSEST, _TINY = FRAGMENT_REACH / 20, 1e-12


class FragmentIndex:
    """The fragments of many recordings, to be searched for those of others."""

    def __init__(self, described: Sequence[Floats]) -> None:
        self._counts = np.array([len(each) for each in described])
        self._owners = np.repeat(np.arange(len(described)), self._counts)
        self._tree = KDTree(np.concatenate(described))

    def partners(self, described: Floats, itself: int = -1) -> list[int]:
        """The recordings that share enough with this one to be worth examining, best first."""
        distances, nearest = self._tree.query(
            described, FRAGMENT_NEIGHBOURS, eps=1, distance_upper_bound=FRAGMENT_REACH
        )
        found = np.isfinite(distances)
        others, places = np.unique(self._owners[nearest[found]], return_inverse=True)
        votes = np.bincount(places, np.log(FRAGMENT_REACH / (distances[found] + _CLOSEST)))
        votes = votes / np.sqrt(np.minimum(self._counts[others], len(described)))
        best = [at for at in np.argsort(-votes) if votes[at] >= LEAST_VOTE and others[at] != itself]
        return others[best[:PARTNERS_TRIED]].tolist()


def fragments(ink: Sample) -> Floats:
    """(fragment, value), for the line as it lies and as turned to its own long axis."""
    position = ink.x + 1j * ink.y
    steps = np.abs(np.diff(position))
    along = np.concatenate(([0.0], steps.cumsum()))
    weights = np.append(steps * (ink.stroke[1:] == ink.stroke[:-1]), 0)
    weights /= weights.sum()
    position -= position @ weights
    found = []
    for line in (position, position * np.exp(-0.5j * np.angle(position**2 @ weights))):
        y = line.imag.copy()
        # The spread within strokes is that of the letters, on a page as in a signature.
        middles = np.bincount(ink.stroke, y * weights) / (np.bincount(ink.stroke, weights) + _TINY)
        spread = np.sqrt((y - middles[ink.stroke]) ** 2 @ weights)
        ends = along[_turning_points(y, LEAST_SWING * spread)]
        starts = np.append(ends[:-FRAGMENT_SWINGS], 0)
        stops = np.append(ends[FRAGMENT_SWINGS:], along[-1])
        grid = starts[:, None] + np.outer(stops - starts, _PLACES)
        found.append(np.interp(grid, along, line) @ _COSINES)
    terms = np.concatenate(found)
    y = _unit(terms.imag)
    x = _unit(terms.real - y * (terms.real * y).sum(axis=1, keepdims=True))
    return np.hstack((x, y), dtype=np.float32)


def _unit(rows: Floats) -> Floats:
    """Of length 1, and with a sign that mirroring does not change."""
    signs = np.where((rows**3).sum(axis=1) < 0, -1, 1)
    return rows * (signs / (np.linalg.norm(rows, axis=1) + _TINY))[:, None]


@compiled
def _turning_points(y: Floats, least: float) -> Integers:
    """The ends of the line, and each top and bottom from which it swings back by `least`."""
    found, extreme, direction = [0], 0, 0.0
    for i in range(len(y)):
        change = y[i] - y[extreme]
        if change * direction > 0:
            extreme = i
        elif abs(change) > least:
            if direction:
                found.append(extreme)
            extreme, direction = i, np.sign(change)
    found.append(len(y) - 1)
    return np.array(found)
