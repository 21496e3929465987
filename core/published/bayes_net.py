"""A Bayes net over discretised features, with its structure learned from the data."""

import math

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers
from core.published.classifier import BayesClassifier
from core.published.discretiser import MdlDiscretiser


class BayesNet(BayesClassifier):
    """The class is a parent of every feature, and a K2 search adds parents among the features.

    K2 (Cooper and Herskovits 1992) takes the features in order, and gives each the earlier ones
    that raise the Bayesian score most. `parents_` lists them for each feature.
    """

    def __init__(self, *, most_parents: int = 1, prior_count: float = 0.5) -> None:
        self.most_parents = most_parents
        self.prior_count = prior_count

    def _fit(self, values: Floats, classes: Integers) -> None:
        self.discretiser_ = MdlDiscretiser().fit(values, classes)
        self.sizes_ = np.array([len(cuts) + 1 for cuts in self.discretiser_.cuts_])
        bins = self.discretiser_.transform(values)
        self.parents_ = [self._search(bins, classes, node) for node in range(bins.shape[1])]
        self.log_prior_ = self._log_shares(np.bincount(classes))
        self.log_tables_ = []
        for node, parents in enumerate(self.parents_):
            shape = (len(self.classes_), self.sizes_[parents].prod(), self.sizes_[node])
            counts = np.zeros(shape, dtype=np.float32)
            np.add.at(counts, (classes, self._states(bins, parents), bins[:, node]), 1)
            self.log_tables_.append(self._log_shares(counts))

    def _log_joint(self, values: Floats) -> Floats:
        bins = self.discretiser_.transform(values)
        joint = np.tile(self.log_prior_, (len(values), 1))
        for node, (parents, table) in enumerate(zip(self.parents_, self.log_tables_, strict=True)):
            joint += table[:, self._states(bins, parents), bins[:, node]].T
        return joint

    def _search(self, bins: Integers, classes: Integers, node: int) -> list[int]:
        def score(parents: list[int]) -> float:
            states = self._states(bins, parents) * len(self.classes_) + classes
            cells = np.sort(states * self.sizes_[node] + bins[:, node])
            return _log_evidence(cells, self.sizes_[node], self.prior_count)

        parents: list[int] = []
        earlier = np.flatnonzero(self.sizes_[:node] > 1).tolist() if self.sizes_[node] > 1 else []
        while earlier and len(parents) < self.most_parents:
            best = max(earlier, key=lambda parent: score([*parents, parent]))
            if score([*parents, best]) <= score(parents) + 1e-9:
                break
            parents.append(best)
            earlier.remove(best)
        return parents

    def _states(self, bins: Integers, parents: list[int]) -> Integers:
        """One number for each combination of the parents' intervals."""
        states = np.zeros(len(bins), dtype=np.int64)
        for parent in parents:
            states = states * self.sizes_[parent] + bins[:, parent]
        return states

    def _log_shares(self, counts: Floats | Integers) -> Floats:
        smoothed = counts + self.prior_count
        return np.log(smoothed / smoothed.sum(axis=-1, keepdims=True))


@compiled
def _log_evidence(cells: Integers, size: int, prior_count: float) -> float:
    """The Dirichlet marginal likelihood of sorted cells, each parents' state × `size` + interval.

    It is the product of each sample's probability given the samples before it.
    """
    total, in_cell, in_state = 0.0, 0, 0
    for at in range(len(cells)):
        in_cell = in_cell + 1 if at and cells[at] == cells[at - 1] else 0
        in_state = in_state + 1 if at and cells[at] // size == cells[at - 1] // size else 0
        total += math.log((in_cell + prior_count) / (in_state + size * prior_count))
    return total
