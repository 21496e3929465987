"""What grouping a heap returns. A *member* is a sample's position in the heap.

Likeness is counted from the default threshold: above 0, writings are joined by default. A case
stores these classes as JSON, so add a field with a default, and rename one only with a migration.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from core.ink.details import Kind
from core.ink.sample import Floats


@dataclass(frozen=True)
class CopiedPair:
    """Two members that are one recording. Which of them was made first cannot be told."""

    earlier: int
    later: int
    changes: tuple[str, ...]
    """What turns the earlier into the later, in phrases. Empty where nothing differs."""


@dataclass(frozen=True)
class Tree:
    """Writings that can be compared with each other, such as the signatures in one name."""

    members: tuple[int, ...]
    """In the order of the tree's leaves. Of a set of copies only the earliest is here."""
    joins: tuple[float, ...]
    """For each leaf but the last, the threshold up to which it is joined to the next."""
    shown: tuple[int, ...]
    """The leaves that `cells` holds: all of them, or an even choice from a large tree."""
    cells: bytes
    """The likeness of each pair of those, in tenths, as signed bytes."""

    def matrix(self) -> Floats:
        """(shown leaf, shown leaf), with NaN on the diagonal."""
        matrix = np.frombuffer(self.cells, np.int8).reshape(len(self.shown), -1) / 10
        np.fill_diagonal(matrix, np.nan)
        return matrix

    def runs(self, threshold: float) -> list[range]:
        """The leaves of each cluster at this threshold."""
        cuts = [leaf + 1 for leaf, join in enumerate(self.joins) if join < threshold]
        return [range(*ends) for ends in pairwise([0, *cuts, len(self.members)])]

    def branches(self) -> Iterator[list[tuple[float, float]]]:
        """Each fork of the drawn tree as four corners of (place among the leaves, threshold)."""
        top = max(self.joins, default=0.0) + 0.5
        # For the cluster that ends or starts at a leaf: its other end, its place and its height.
        clusters = {leaf: (leaf, float(leaf), top) for leaf in range(len(self.members))}
        for leaf in np.argsort(np.negative(self.joins), kind="stable").tolist():
            (first, left, low), (last, right, high) = clusters[leaf], clusters[leaf + 1]
            join, middle = self.joins[leaf], (left + right) / 2
            clusters[first], clusters[last] = (last, middle, join), (first, middle, join)
            yield [(left, low), (left, join), (right, join), (right, high)]


@dataclass(frozen=True)
class ErrorCounts:
    """How grouping fared at one threshold, on writing whose hands are known."""

    threshold: float
    joined: int
    """Pairs that were put in one group."""
    wrongly_joined: int
    one_hand: int
    """Pairs that were really by one hand."""
    lone: int
    """Samples in trials where every sample was by another hand."""
    lone_grouped: int

    @property
    def precision(self) -> float:
        """The share of joined pairs that are by one hand."""
        return 1 - self.wrongly_joined / max(self.joined, 1)

    @property
    def recall(self) -> float:
        """The share of one hand's pairs that are joined."""
        return (self.joined - self.wrongly_joined) / max(self.one_hand, 1)


@dataclass(frozen=True)
class KnownFinding:
    """How one known sample stands to the heap."""

    copies: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The members that are the same recording, each with what was changed."""
    tree: int | None = None
    """The tree that it can be compared with, if any."""
    likeness: tuple[float, ...] = ()
    """To each leaf of that tree."""


@dataclass(frozen=True)
class Group:
    """Members that are alike enough for one hand, with their copies. It may be a single one."""

    number: int | None
    """From 1, by size. None for a member on its own."""
    members: tuple[int, ...]
    tree: int | None
    leaves: range
    recordings: int
    """How many of the members are not copies of earlier ones."""


@dataclass(frozen=True, kw_only=True)
class Grouping:
    """The copies in a heap, and the trees from which groups are cut at any threshold."""

    kind: Kind
    size: int
    copies: tuple[CopiedPair, ...]
    trees: tuple[Tree, ...]
    """The largest first."""
    errors: tuple[ErrorCounts, ...]
    """By rising threshold, with 0 among them. Empty where nothing could be grouped by hand."""
    error_source: str
    """The material on which `errors` were counted."""
    notes: tuple[str, ...] = ()
    too_little: tuple[int, ...] = ()
    """Members with too little writing to compare."""

    @cached_property
    def copy_of(self) -> dict[int, int]:
        """For each member that repeats an earlier one, the earliest of its set of copies."""
        return earliest_of(self.copies)

    def error_at(self, threshold: float) -> ErrorCounts:
        return min(self.errors, key=lambda counts: abs(counts.threshold - threshold))

    def groups(self, threshold: float = 0.0) -> list[Group]:
        """Every member in just one group, the largest group first."""
        copies = defaultdict(list)
        for member, first in self.copy_of.items():
            copies[first].append(member)
        found = []
        for originals, tree, leaves in self._clusters(threshold):
            members = tuple(sorted(m for first in originals for m in (first, *copies[first])))
            found.append(Group(None, members, tree, leaves, len(originals)))
        found.sort(key=lambda group: (-len(group.members), group.members))
        return [replace(g, number=n) if g.members[1:] else g for n, g in enumerate(found, 1)]

    def _clusters(self, threshold: float) -> Iterator[tuple[Sequence[int], int | None, range]]:
        for index, tree in enumerate(self.trees):
            for run in tree.runs(threshold):
                yield tree.members[run.start : run.stop], index, run
        placed = {member for tree in self.trees for member in tree.members} | self.copy_of.keys()
        yield from (
            ((member,), None, range(0)) for member in range(self.size) if member not in placed
        )


def earliest_of(pairs: Sequence[CopiedPair]) -> dict[int, int]:
    """For each member that a chain of copies links to earlier ones, the earliest of them."""
    linked = DisjointSet(member for pair in pairs for member in (pair.earlier, pair.later))
    for pair in pairs:
        linked.merge(pair.earlier, pair.later)
    return {m: first for first, *later in map(sorted, linked.subsets()) for m in later}


def groups_of_writer(
    groups: Sequence[Group], known: Sequence[KnownFinding], threshold: float
) -> list[Group]:
    """The groups that one writer's known samples would join, by their mean likeness."""
    found = []
    for tree in sorted({finding.tree for finding in known if finding.tree is not None}):
        mean = np.mean([finding.likeness for finding in known if finding.tree == tree], axis=0)
        found += [g for g in groups if g.tree == tree and mean[g.leaves].mean() >= threshold]
    return found
