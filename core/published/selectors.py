"""The two filters of Kutzner et al. 2019, section 4.1."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from core.ink.sample import Flags, Floats
from core.published.discretiser import MdlDiscretiser, entropy

HIGHEST_FISHER_SCORE = 1000
"""For a feature that never varies within a class, such as a steady count of strokes."""


class Selector(SelectorMixin, BaseEstimator):
    """Fitting sets `support_`, which flags the features that are kept."""

    support_: Flags

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return self.support_


def fisher_scores(values: Floats, labels: ArrayLike) -> Floats:
    """Equation 29, without its second squaring of the variance: between over within classes."""
    _, classes, sizes = np.unique(np.asarray(labels), return_inverse=True, return_counts=True)
    means = np.zeros((len(sizes), values.shape[1]))
    np.add.at(means, classes, values / sizes[classes, None])
    between = sizes @ (means - values.mean(axis=0)) ** 2
    within = ((values - means[classes]) ** 2).sum(axis=0)
    return between / np.maximum(within, between / HIGHEST_FISHER_SCORE + np.finfo(float).tiny)


def information_gains(values: Floats, labels: ArrayLike) -> Floats:
    """Equation 30, in bits, after supervised discretisation."""
    classes = np.unique(np.asarray(labels), return_inverse=True)[1]
    prior = entropy(classes)
    return np.array(
        [
            prior + entropy(bins) - entropy(bins * len(classes) + classes) if bins.any() else 0.0
            for bins in MdlDiscretiser().fit_transform(values, classes).T
        ]
    )


def correlations(values: Floats) -> Floats:
    """Pearson's r between columns, and 0 for a constant one."""
    centred = values - values.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    directions = centred / np.where(lengths > 0, lengths, 1)
    return directions.T @ directions


class FisherSelector(Selector):
    """Drops the lowest Fisher scores, then the weaker of any two features that correlate."""

    def __init__(self, *, quantile: float = 0.3, correlation: float = 0.9) -> None:
        self.quantile = quantile
        self.correlation = correlation

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y, dtype=float)
        self.scores_ = fisher_scores(values, labels)
        least = np.quantile(self.scores_, self.quantile)
        twins = np.abs(correlations(values)) > self.correlation
        # Section 6.1: a feature goes if any better one correlates with it, kept or not.
        rank = np.argsort(-self.scores_, kind="stable").argsort()
        outranked = (twins & (rank < rank[:, None])).any(axis=1)
        self.support_ = (self.scores_ >= least) & ~outranked
        return self


class InfoGainSelector(Selector):
    """Keeps the `most` features that gain most information, and none that gains nothing.

    The paper keeps 37 on one data set and 22 on the other without giving a rule. Where no
    feature gains anything, as with very few samples, there is no ranking and all are kept.
    """

    def __init__(self, *, most: int = 37) -> None:
        self.most = most

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y, dtype=float)
        self.scores_ = information_gains(values, labels)
        self.support_ = self.scores_ > 0
        self.support_[np.argsort(-self.scores_, kind="stable")[self.most :]] = False
        if not self.support_.any():
            self.support_[:] = True
        return self
