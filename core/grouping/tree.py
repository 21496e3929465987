"""From the likeness of all pairs to a tree, by average linkage (Sokal and Michener, 1958)."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from core.grouping.parameters import ALLOWANCE_DECAY, PAIR_ALLOWANCE
from core.grouping.result import Tree
from core.ink.sample import Floats, Integers

MOST_SHOWN = 250
"""Leaves of one tree whose matrix is kept. A screen could not show more."""


Relief = Callable[[Integers, Integers], float]
"""What to add to the likeness between two clusters, given the positions in each."""


def grow(members: Sequence[int], likeness: Floats, relief: Relief = lambda *_: 0.0) -> Tree:
    """`likeness` is (member, member) and symmetric. Its diagonal is ignored."""
    count = len(members)
    if count == 1:
        return Tree((int(members[0]),), (), (0,), bytes(1))
    pairs = squareform(likeness, checks=False)
    top = float(pairs.max())
    merges = linkage(top - pairs, "average")
    order = leaves_list(merges)
    shown = np.linspace(0, count - 1, min(count, MOST_SHOWN)).round().astype(int)
    cells = likeness[np.ix_(order[shown], order[shown])]

    sizes = np.concatenate((np.ones(count), merges[:, 3])).astype(int)
    starts, inherited = np.zeros(len(sizes), int), np.full(len(sizes), -np.inf)
    joins = np.empty(count - 1)
    for node in range(len(sizes) - 1, count - 1, -1):
        left, right = merges[node - count, :2].astype(int)
        start, middle, stop = bounds = starts[node] + np.array([0, sizes[left], sizes[node]])
        starts[left], starts[right] = start, middle
        added = relief(order[start:middle], order[middle:stop])
        a, b, c = np.searchsorted(shown, bounds)
        cells[a:b, b:c] += added
        cells[b:c, a:b] += added
        # Among many pairs a few are alike by chance, but whole groups seldom are. So a small group
        # needs more likeness, unless it is part of a larger one that holds.
        allowance = PAIR_ALLOWANCE / (sizes[node] - 1) ** ALLOWANCE_DECAY
        join = max(top - merges[node - count, 2] + added - allowance, inherited[node])
        joins[middle - 1] = inherited[left] = inherited[right] = join
    return Tree(
        tuple(int(members[index]) for index in order),
        tuple(joins.round(3).tolist()),
        tuple(shown.tolist()),
        (10 * cells).round().clip(-127, 127).astype(np.int8).tobytes(),
    )
