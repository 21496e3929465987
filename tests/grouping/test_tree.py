import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from core.grouping import tree as trees
from core.grouping.error_counts import UNKNOWN_HAND, count_errors
from core.grouping.hands import crowding
from core.grouping.result import CopiedPair, Grouping, Tree


def clusters(tree, threshold):
    return {frozenset(tree.members[leaf] for leaf in run) for run in tree.runs(threshold)}


@pytest.mark.parametrize("threshold", [-2.5, -1.5, -0.8])
def test_without_an_allowance_the_groups_are_those_of_average_linkage(monkeypatch, threshold):
    monkeypatch.setattr(trees, "PAIR_ALLOWANCE", 0)
    distances = pdist(np.random.default_rng(0).normal(size=(40, 3)))
    labels = fcluster(linkage(distances, "average"), -threshold, "distance")
    expected = {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}
    assert clusters(trees.grow(range(40), -squareform(distances)), threshold) == expected


def test_a_pair_needs_more_likeness_than_a_larger_group():
    hands = np.array([0, 1, 0, 0, 1, 0, 0])
    tree = trees.grow(range(7), np.where(np.equal.outer(hands, hands), 1.0, -5.0))
    assert clusters(tree, 0) == {frozenset({0, 2, 3, 5, 6}), frozenset({1}), frozenset({4})}


def test_more_strangers_raise_the_bar():
    scores = np.random.default_rng(0).normal(-2, 1, (1, 1000))
    few, some, many = (crowding(scores[:, :count])[0] for count in (10, 100, 1000))
    assert few < some < many


# Leaves  a   b   c   d     a, b and d are by one hand
# Joins     2   0  -1
TREE = Tree((0, 1, 2, 3), (2.0, 0.0, -1.0), (), b"")


def test_errors_are_counted_over_pairs_whose_truth_is_known():
    strict, lenient = count_errors([(TREE, np.array([5, 5, 6, 5]))], [TREE], np.array([1.0, 0.0]))
    assert (strict.joined, strict.wrongly_joined, strict.one_hand) == (1, 0, 3)
    assert (lenient.precision, lenient.recall) == pytest.approx((1 / 3, 1 / 3))
    assert (strict.lone_grouped, lenient.lone_grouped, lenient.lone) == (2, 3, 4)
    (unknown,) = count_errors([(TREE, np.array([UNKNOWN_HAND] * 2 + [1, 1]))], [], np.zeros(1))
    assert (unknown.joined, unknown.wrongly_joined) == (2, 2)


def test_each_fork_of_the_drawn_tree_stands_midway_between_its_branches():
    assert list(TREE.branches()) == [
        [(0, 2.5), (0, 2), (1, 2), (1, 2.5)],
        [(0.5, 2), (0.5, 0), (2, 0), (2, 2.5)],
        [(1.25, 0), (1.25, -1), (3, -1), (3, 2.5)],
    ]


def test_copies_follow_their_earliest_recording_into_its_group():
    copies = (CopiedPair(3, 6, ()), CopiedPair(4, 6, ("moved",)))
    grouping = Grouping(
        kind="signature", size=7, copies=copies, trees=(TREE,), errors=(), error_source=""
    )
    assert grouping.copy_of == {4: 3, 6: 3}
    found = [(group.number, group.members) for group in grouping.groups(1)]
    assert found == [(1, (3, 4, 6)), (2, (0, 1)), (None, (2,)), (None, (5,))]
