"""Stratified folds that also suit writers who have fewer samples than there are folds."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import BaseCrossValidator

from core.ink.sample import Integers


def shuffled_by_class(y: ArrayLike, seed: int) -> list[Integers]:
    """Each class's positions in random order, with classes in order of first appearance."""
    _, first, classes = np.unique(np.asarray(y), return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    ordered = shuffled[np.argsort(first[classes][shuffled], kind="stable")]
    return np.split(ordered, np.flatnonzero(np.diff(classes[ordered])) + 1)


class DealtKFold(BaseCrossValidator):
    """Deals the samples of one class after another round the folds, like cards.

    A class with a single sample always stays in training. Folds left empty are dropped.
    """

    def __init__(self, n_splits: int = 5, *, seed: int = 0) -> None:
        self.n_splits = n_splits
        self.seed = seed

    def split(
        self, X: object, y: ArrayLike, groups: object = None
    ) -> Iterator[tuple[Integers, Integers]]:
        dealt = [at for part in shuffled_by_class(y, self.seed) if len(part) > 1 for at in part]
        for fold in range(min(self.n_splits, len(dealt))):
            test = np.sort(dealt[fold :: self.n_splits])
            yield np.setdiff1d(np.arange(np.size(y)), test), test

    def get_n_splits(self, X: object = None, y: ArrayLike = (), groups: object = None) -> int:
        return sum(1 for _ in self.split(X, y))
