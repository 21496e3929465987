"""Supervised discretisation by minimum description length (Fayyad and Irani 1993)."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from core.compiled import compiled
from core.ink.sample import Floats, Integers


class MdlDiscretiser(TransformerMixin, BaseEstimator):
    """Replaces each value with the number of its interval. A useless feature has one interval."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y, dtype=float)
        classes = np.unique(labels, return_inverse=True)[1]
        self.cuts_ = []
        for column in values.T:
            order = column.argsort(kind="stable")
            self.cuts_.append(np.array(_cuts(column[order], classes[order])))
        return self

    def transform(self, X: ArrayLike) -> Integers:
        check_is_fitted(self)
        values = validate_data(self, X, dtype=float, reset=False)
        return np.column_stack(list(map(np.searchsorted, self.cuts_, values.T)))


def entropy(codes: Integers) -> float:
    """In bits."""
    return float(_running_information(np.unique(codes, return_inverse=True)[1])[-1]) / len(codes)


def _cuts(rising: Floats, classes: Integers) -> list[float]:
    cuts, spans = [], [(0, len(rising))]
    while spans:
        start, stop = spans.pop()
        if size := _worthwhile_cut(rising[start:stop], classes[start:stop]):
            at = start + size
            cuts.append((rising[at - 1] + rising[at]) / 2)
            spans += [(start, at), (at, stop)]
    return sorted(cuts)


def _worthwhile_cut(rising: Floats, classes: Integers) -> int:
    """How many values lie below the best cut, or 0 if that cut does not pay for itself."""
    count = len(rising)
    if rising[0] == rising[-1]:
        return 0
    below = _running_information(classes)
    above = _running_information(classes[::-1].copy())[::-1]
    remaining = np.where(rising[1:] > rising[:-1], below[:-1] + above[1:], np.inf)
    size = int(remaining.argmin()) + 1
    kinds, kinds_below, kinds_above = (
        int(np.count_nonzero(np.bincount(part)))
        for part in (classes, classes[:size], classes[size:])
    )
    description = math.log2(3**kinds - 2) - (
        kinds * below[-1] / count
        - kinds_below * below[size - 1] / size
        - kinds_above * above[size] / (count - size)
    )
    gain = below[-1] - remaining[size - 1]
    return size if kinds > 1 and gain > math.log2(count - 1) + description else 0


@compiled
def _running_information(classes: Integers) -> Floats:
    """Length × entropy of each leading run of `classes`: n log n − Σ count log count."""
    counts = np.zeros(classes.max() + 1)
    information = np.empty(len(classes))
    weighted = 0.0
    for at, label in enumerate(classes):
        before = counts[label]
        weighted += (before + 1) * np.log2(before + 1) - before * np.log2(max(before, 1.0))
        counts[label] += 1
        information[at] = (at + 1) * np.log2(at + 1) - weighted
    return information
