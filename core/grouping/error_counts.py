"""Counting a tree's errors, where it is known who wrote each sample."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.grouping.result import ErrorCounts, Tree
from core.ink.sample import Flags, Floats, Integers

THRESHOLDS = np.arange(-12, 13) / 4
"""Those that the examiner can choose."""
UNKNOWN_HAND = -1
"""None of the numbered hands. Whether two such samples share a hand is not known."""

Trial = tuple[Tree, Integers]
"""A tree, and the hand of each member of its heap."""


def same_hand(hands: Integers) -> tuple[Flags, Flags]:
    """(sample, sample): whether they are by one hand, and whether that is known."""
    known = np.logical_or.outer(hands != UNKNOWN_HAND, hands != UNKNOWN_HAND)
    return np.equal.outer(hands, hands) & known, known


def one_each(hands: Integers) -> Iterator[Integers]:
    """The rising positions of heaps in which no two samples are by one hand."""
    by_hand = [np.flatnonzero(hands == hand) for hand in np.unique(hands)]
    for turn in range(int(np.median([len(own) for own in by_hand]))):
        yield np.sort([own[turn] for own in by_hand if turn < len(own)])


def count_errors(
    trials: Sequence[Trial], lone: Sequence[Tree], thresholds: Floats
) -> list[ErrorCounts]:
    """The counts at each threshold. In the `lone` trees, every sample is by another hand."""
    right, wrong, nearest = (list[Floats]([np.zeros(0)]) for _ in range(3))
    for tree, hands in trials:
        same, known = same_hand(hands[list(tree.members)])
        for leaf in range(len(tree.joins)):
            joined_up_to, later = np.minimum.accumulate(tree.joins[leaf:]), slice(leaf + 1, None)
            right.append(joined_up_to[same[leaf, later]])
            wrong.append(joined_up_to[known[leaf, later] & ~same[leaf, later]])
    for tree in lone:
        nearest.append(np.maximum([-np.inf, *tree.joins], [*tree.joins, -np.inf]))

    def reaching(parts: list[Floats]) -> tuple[list[int], int]:
        joins = np.sort(np.concatenate(parts))
        return (len(joins) - np.searchsorted(joins, thresholds)).tolist(), len(joins)

    (hits, one_hand), (misses, _), (grouped, alone) = map(reaching, (right, wrong, nearest))
    return [
        ErrorCounts(at, hit + miss, miss, one_hand, alone, chance)
        for at, hit, miss, chance in zip(thresholds.tolist(), hits, misses, grouped, strict=True)
    ]
