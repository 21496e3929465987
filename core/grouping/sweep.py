"""The sweep for copies: a quick search for pairs that share fragments, then a close look."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from core.grouping.fragments import FragmentIndex, fragments
from core.grouping.parameters import FEWEST_DRAWN_STEPS
from core.grouping.result import CopiedPair
from core.ink.sample import Sample
from core.matching.signature.cleaning import Cleaned
from core.matching.signature.copies import find_copy
from core.progress import Progress


def _changes(original: Cleaned, other: Cleaned) -> tuple[str, ...] | None:
    """What turns the original into the other, or None where that is no copy of it."""
    if (copy := find_copy(other, original)) is None:
        return None
    if min(len(np.unique(points)) for points in copy.matched) < FEWEST_DRAWN_STEPS:
        return None  # a whole line, shrunk onto one spot of the other, fits it perfectly
    a, b = (s.x[at] + 1j * s.y[at] for s, at in zip((copy.a, copy.b), copy.matched, strict=True))
    if copy.changes or not np.allclose(a - b, a[0] - b[0]):
        return copy.changes or ("slightly altered",)
    return ("saved anew",) if a[0] == b[0] else ("moved",)


def _content(sample: Sample) -> tuple[str, int]:
    """Equal for the same sample of identical files."""
    return sample.sha256, hash((sample.x.tobytes(), sample.y.tobytes()))


class Sweep:
    """Finds the copies within a heap, and then those of samples from outside it.

    `inks` holds, by member, the prepared form of those with enough writing to compare.
    """

    def __init__(
        self, heap: Sequence[Sample], inks: Mapping[int, Cleaned], progress: Progress
    ) -> None:
        self._inks, self._progress = inks, progress
        self._linked = DisjointSet(range(len(heap)))
        self._first_with: dict[tuple[str, int], int] = {}
        self.pairs: list[CopiedPair] = []
        """Just enough to link each set of copies."""
        for member, sample in enumerate(heap):
            first = self._first_with.setdefault(_content(sample), member)
            if self._linked.merge(first, member):
                self.pairs.append(CopiedPair(first, member, ()))
        self._fragments = {}
        for member in sorted(inks.keys() & self._first_with.values()):
            progress("Preparing the sweep for copies", member, len(heap))
            self._fragments[member] = fragments(inks[member].sample)
        self._members = list(self._fragments)
        self._index = self._link(self._members)
        # Many close copies crowd each other's nearest places, so their sets are searched again.
        count = 0
        while count != (count := len(self.pairs)):
            firsts = (min(linked) for linked in self._linked.subsets() if len(linked) > 1)
            self._link(sorted(first for first in firsts if first in self._fragments))

    def _link(self, members: Sequence[int]) -> FragmentIndex | None:
        if not members:
            return None
        index, tried = FragmentIndex([self._fragments[member] for member in members]), set()
        for at, member in enumerate(members):
            self._progress("Sweeping for copies", at, len(members))
            for partner in index.partners(self._fragments[member], at):
                earlier, later = pair = tuple(sorted((member, members[partner])))
                if pair not in tried and not self._linked.connected(earlier, later):
                    tried.add(pair)
                    if (changes := _changes(self._inks[earlier], self._inks[later])) is not None:
                        self._linked.merge(earlier, later)
                        self.pairs.append(CopiedPair(earlier, later, changes))
        return index

    def copies_of(self, known: Sample, ink: Cleaned | None) -> dict[int, tuple[str, ...]]:
        """A member of each set of copies that repeats this sample, with what was changed."""
        if (identical := self._first_with.get(_content(known))) is not None:
            return {identical: ()}
        found: dict[int, tuple[str, ...]] = {}
        if self._index and ink:
            for member in (self._members[at] for at in self._index.partners(fragments(ink.sample))):
                is_new = not any(self._linked.connected(member, other) for other in found)
                if is_new and (changes := _changes(ink, self._inks[member])) is not None:
                    found[member] = changes
        return found
