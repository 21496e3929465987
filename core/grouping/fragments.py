"""Finding, among many recordings, the few pairs that share a stretch of line.

Each line is cut into overlapping fragments at its turning points, which survive resampling and
cutting. A fragment is described apart from its place, size and slant, so the fragments of a copy
lie next to those of its original in a k-d tree.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from core.compiled import compiled
from core.features.quantities import inked_lengths
from core.grouping.parameters import (
    FRAGMENT_NEIGHBOURS,
    FRAGMENT_REACH,
    FRAGMENT_STEP,
    FRAGMENT_SWINGS,
    FRAGMENT_TERMS,
    LEAST_SWING,
    LEAST_VOTE,
    PARTNERS_TRIED,
)
from core.ink.sample import Floats, Sample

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
    lengths = np.append(inked_lengths(ink), 0)
    weights = lengths / lengths.sum()
    # The spread within strokes is that of the letters, on a page as in a signature.
    shares = np.bincount(ink.stroke, weights)[ink.stroke] + _TINY
    position -= position @ weights
    found = []
    for line in (position, position * np.exp(-0.5j * np.angle(position**2 @ weights))):
        middles = np.bincount(ink.stroke, line.imag * weights)[ink.stroke] / shares
        spread = np.sqrt((line.imag - middles) ** 2 @ weights)
        points, along, ends = _turning_points(line, FRAGMENT_STEP * spread, LEAST_SWING * spread)
        starts = np.append(ends[:-FRAGMENT_SWINGS], 0)
        stops = np.append(ends[FRAGMENT_SWINGS:], along[-1])
        grid = starts[:, None] + np.outer(stops - starts, _PLACES)
        found.append(np.interp(grid, along, points) @ _COSINES)
    terms = np.concatenate(found)
    y = _unit(terms.imag)
    x = _unit(terms.real - y * (terms.real * y).sum(axis=1, keepdims=True))
    return np.hstack((x, y), dtype=np.float32)


def _unit(rows: Floats) -> Floats:
    """Of length 1, and with a sign that mirroring does not change."""
    signs = np.where((rows**3).sum(axis=1) < 0, -1, 1)
    return rows * (signs / (np.linalg.norm(rows, axis=1) + _TINY))[:, None]


@compiled
def _turning_points(line: Floats, step: float, swing: float) -> tuple[Floats, Floats, Floats]:
    """Points at least `step` apart, so that a trembling pen adds no length, and the length up to
    each. Then the length up to both ends, and to each top and bottom of at least `swing`.
    """
    points, along, ends = line.copy(), np.zeros(len(line)), np.zeros(len(line) + 1)
    count, turns, extreme, direction = 1, 1, 0, 0.0
    for point in line:
        length = abs(point - points[count - 1])
        if length <= step:
            continue
        points[count], along[count] = point, along[count - 1] + length
        change = point.imag - points[extreme].imag
        if change * direction > 0:
            extreme = count
        elif abs(change) > swing:
            if direction:
                ends[turns] = along[extreme]
                turns += 1
            extreme, direction = count, change
        count += 1
    ends[turns] = along[count - 1]
    return points[:count], along[:count], ends[: turns + 1]
