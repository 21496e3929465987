"""The first step: which signatures of a heap are the same signature, whoever wrote them."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from core.grouping.parameters import SAME_SHAPE
from core.grouping.traits import Traits, profile_distances
from core.ink.sample import Sample
from core.progress import Progress


class Names:
    """`sets` holds the rising positions of each signature's recordings, the largest set first."""

    def __init__(self, inks: Sequence[Sample], traits: Sequence[Traits], progress: Progress):
        self._traits = traits
        pairs = squareform(profile_distances(traits, traits, 0).clip(0), checks=False)
        labels = fcluster(linkage(pairs, "average"), SAME_SHAPE, "distance") if len(pairs) else [1]
        sets = (np.flatnonzero(labels == label) for label in np.unique(labels))
        self.sets = sorted(sets, key=len, reverse=True)

    def find(self, ink: Sample, traits: Traits) -> int | None:
        """The set that a signature from outside the heap belongs to, if any."""
        distances = profile_distances([traits], self._traits, 0)[0]
        means = [distances[members].mean() for members in self.sets]
        return int(np.argmin(means)) if min(means) < SAME_SHAPE else None
