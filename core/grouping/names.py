"""The first step: which signatures of a heap are the same signature, whoever wrote them.

A quick distance between coarse shapes gathers those that plainly are. The signature engine then
decides, for each such cluster from the largest down, whether it belongs with an earlier one.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from core.evidence.signature.identity import same_signature
from core.grouping.parameters import (
    NAME_REFERENCES,
    NAMES_TRIED,
    PLAINLY_DIFFERENT,
    PLAINLY_SAME,
    PREFILTER_BAND,
    SURE_LOG_ODDS,
)
from core.grouping.traits import Traits
from core.ink.sample import Floats, Integers
from core.matching.dtw.distance import Lanes
from core.matching.signature.cleaning import Cleaned
from core.progress import Progress

_ROWS_AT_ONCE = 128


class Names:
    """`sets` holds the rising positions of each signature's recordings, the largest set first."""

    def __init__(
        self, signatures: Sequence[Cleaned], traits: Sequence[Traits], progress: Progress
    ) -> None:
        self._signatures = signatures
        shapes = np.array([each.coarse_shape for each in traits])
        self._lanes = Lanes(shapes)
        self._set_of = np.full(len(shapes), -1)
        clusters, count = _plainly_same(shapes, progress), 0
        for done, cluster in enumerate(clusters):
            progress("Telling the signatures apart", done, len(clusters))
            asked = sorted({int(cluster[0]), int(cluster[-1])})
            found = self.find([signatures[at] for at in asked], [traits[at] for at in asked])
            self._set_of[cluster] = count if found is None else found
            count += found is None
        self.sets = _largest_first(self._set_of)
        for number, members in enumerate(self.sets):
            self._set_of[members] = number

    def find(self, signatures: Sequence[Cleaned], traits: Sequence[Traits]) -> int | None:
        """The set that these recordings of one signature belong to, if any."""
        rows = [self._lanes.distances(each.coarse_shape, PREFILTER_BAND) for each in traits]
        distances = np.mean(rows, axis=0)
        near = np.flatnonzero((distances < PLAINLY_DIFFERENT) & (self._set_of >= 0))
        near = near[np.argsort(distances[near], kind="stable")]
        odds = {}
        for number in list(dict.fromkeys(self._set_of[near].tolist()))[:NAMES_TRIED]:
            nearest = near[self._set_of[near] == number][:NAME_REFERENCES]
            references = [self._signatures[at] for at in nearest.tolist()]
            odds[number] = float(np.mean([same_signature(each, references) for each in signatures]))
        best = max(odds, key=odds.__getitem__, default=None)
        return best if best is not None and odds[best] > SURE_LOG_ODDS else None


def _plainly_same(shapes: Floats, progress: Progress) -> list[Integers]:
    count, filled = len(shapes), 0
    if count == 1:
        return [np.zeros(1, int)]
    pairs = np.empty(count * (count - 1) // 2)
    for start in range(0, count - 1, _ROWS_AT_ONCE):
        progress("Comparing shapes", filled // 1000, len(pairs) // 1000)
        lanes = Lanes(shapes[start:])
        for row, shape in enumerate(shapes[start : start + _ROWS_AT_ONCE], 1):
            later = lanes.distances(shape, PREFILTER_BAND)[row:]
            pairs[filled : (filled := filled + len(later))] = later.clip(0)
    return _largest_first(fcluster(linkage(pairs, "average"), PLAINLY_SAME, "distance"))


def _largest_first(labels: Integers) -> list[Integers]:
    sets = (np.flatnonzero(labels == label) for label in np.unique(labels))
    return sorted(sets, key=lambda members: (-len(members), members[0]))
