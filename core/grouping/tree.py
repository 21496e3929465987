"""From the likeness of all pairs to a tree, by average linkage (Sokal and Michener, 1958)."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from core.grouping.parameters import SMALL_GROUP_ALLOWANCE
from core.grouping.result import Tree
from core.ink.sample import Floats, Integers

MOST_SHOWN = 250
"""Leaves of one tree whose matrix is kept. A screen could not show more."""


def grow(members: Sequence[int], likeness: Floats) -> Tree:
    """`likeness` is (member, member) and symmetric. Its diagonal is ignored."""
    order, joins = _leaves_and_joins(likeness)
    shown = np.linspace(0, len(order) - 1, min(len(order), MOST_SHOWN)).round().astype(int)
    tenths = (10 * likeness[np.ix_(order[shown], order[shown])]).round().clip(-127, 127)
    return Tree(
        tuple(int(members[index]) for index in order),
        tuple(joins.round(3).tolist()),
        tuple(shown.tolist()),
        tenths.astype(np.int8).tobytes(),
    )


def _leaves_and_joins(likeness: Floats) -> tuple[Integers, Floats]:
    count = len(likeness)
    if count == 1:
        return np.zeros(1, int), np.zeros(0)
    pairs = squareform(likeness, checks=False)
    top = float(pairs.max())
    merges = linkage(top - pairs, "average")
    sizes = np.concatenate((np.ones(count), merges[:, 3])).astype(int)
    # Among many pairs a few are alike by chance, but whole groups seldom are. So a small group
    # needs more likeness, unless it is part of a larger one that holds.
    holds = top - merges[:, 2] - SMALL_GROUP_ALLOWANCE / (merges[:, 3] - 1)
    start, inherited = np.zeros(len(sizes), int), np.full(len(sizes), -np.inf)
    joins = np.empty(count - 1)
    for node in range(len(sizes) - 1, count - 1, -1):
        left, right = merges[node - count, :2].astype(int)
        start[left], start[right] = start[node], start[node] + sizes[left]
        join = max(holds[node - count], inherited[node])
        joins[start[right] - 1] = inherited[left] = inherited[right] = join
    return np.argsort(start[:count]), joins
