"""Test normalisation, or T-norm (Auckenthaler, Carey and Lloyd-Thomas 2000).

A score counts standard deviations above what unrelated writers get for the same questioned item.
Each comparison is scaled by the spread of the very terms it used, so strangers score alike
whatever channels they share with the questioned writing.
"""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Flags, Floats
from core.matching.text.parameters import (
    ENOUGH_HOLDERS,
    STRANGERS_ALIGNMENT,
    STRANGERS_STREAM,
    STRANGERS_TRAIT,
)
from core.matching.text.terms import ALIGNMENT, IS_STREAM, WEIGHTS

_PRIOR_MEANS, _PRIOR_SPREADS = np.where(IS_STREAM[:, None], STRANGERS_STREAM, STRANGERS_TRAIT).T
_PRIOR_MEANS[ALIGNMENT], _PRIOR_SPREADS[ALIGNMENT] = STRANGERS_ALIGNMENT


def holders_needed(writers: int) -> int:
    """How many writers must have a term before it can be told what is usual for it."""
    return min(ENOUGH_HOLDERS, max((writers + 1) // 2, 2), writers)


@dataclass(frozen=True, eq=False)
class TNorm:
    """The terms of one questioned item against writers who did not write it.

    Its methods take terms shaped (writers, TERMS), with NaN for a missing one.
    """

    used: Flags
    means: Floats
    covariance: Floats
    """Like `means`, of the used terms only."""

    @classmethod
    def of(cls, terms: Floats) -> "TNorm":
        """From a row for every writer. The best-fitting one may be the author and is left out."""
        used = (np.isfinite(terms).sum(axis=0) >= holders_needed(len(terms))) & (WEIGHTS > 0)
        leader = np.nan_to_num(cls._over(terms, used).scores(terms), nan=-np.inf).argmax()
        return cls._over(np.delete(terms, leader, axis=0), used)

    @classmethod
    def _over(cls, terms: Floats, used: Flags) -> "TNorm":
        terms = terms[:, used]
        present = np.isfinite(terms).astype(float)
        counts = present.sum(axis=0)
        means = np.nansum(terms, axis=0) / np.maximum(counts, 1)
        means = np.where(counts > 0, means, _PRIOR_MEANS[used])
        centred = np.where(present, terms - means, 0.0)
        pairs = present.T @ present
        prior = np.diag(_PRIOR_SPREADS[used] ** 2) / np.maximum(counts, 1)
        return cls(used, means, (centred.T @ centred + prior) / np.maximum(pairs - 1, 1))

    def weights(self, terms: Floats) -> Floats:
        """For each row, the points of score that a unit of each used term is worth."""
        weights = np.isfinite(terms[:, self.used]) * WEIGHTS[self.used]
        variances = ((weights @ self.covariance) * weights).sum(axis=1)
        # Covariances from different sets of writers need not fit together.
        variances = np.maximum(variances, weights**2 @ np.diag(self.covariance) / 2)
        return weights / np.sqrt(np.where(variances > 0, variances, np.nan))[:, None]

    def centred(self, terms: Floats) -> Floats:
        """The used terms less their means, with 0 for a missing one."""
        terms = terms[:, self.used]
        return np.where(np.isnan(terms), 0.0, terms - self.means)

    def scores(self, terms: Floats) -> Floats:
        """The score of each row, or NaN for one that has none of the used terms."""
        if not self.used.any():
            return np.full(len(terms), np.nan)
        return (self.weights(terms) * self.centred(terms)).sum(axis=1)

    def breadth(self, terms: Floats) -> Floats:
        """The summed weight of the streams behind each row's score."""
        return np.isfinite(terms).astype(float) @ (WEIGHTS * (self.used & IS_STREAM))
