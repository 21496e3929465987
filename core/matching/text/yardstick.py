"""Put scores on one scale: standard deviations above what unrelated writers get.

Each comparison is scaled by the spread of the very terms it used, so strangers score alike
whatever channels they share with the questioned writing.
"""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Flags, Floats
from core.matching.text.terms import IS_STREAM, WEIGHTS

ENOUGH_HOLDERS = 10

# What a stranger's term is taken to be until the gallery has strangers to show it.
_PRIOR_MEANS = np.where(IS_STREAM, 0.0, -2.0)
_PRIOR_SPREADS = np.where(IS_STREAM, 0.3, 2.0)
_PRIOR_SPREADS[-1] = 0.25


def holders_needed(writers: int) -> int:
    """How many writers must have a term before it can be told what is usual for it."""
    return min(ENOUGH_HOLDERS, max((writers + 1) // 2, 2), writers)


@dataclass(frozen=True, eq=False)
class Yardstick:
    """The terms of one questioned item against writers who did not write it."""

    used: Flags
    means: Floats
    covariance: Floats
    """Like `means`, of the used terms only."""

    @classmethod
    def of(cls, terms: Floats) -> "Yardstick":
        """From a row for every writer. The best-fitting one may be the author and is left out."""
        used = (np.isfinite(terms).sum(axis=0) >= holders_needed(len(terms))) & (WEIGHTS > 0)
        leader = np.nan_to_num(cls._over(terms, used).scores(terms), nan=-np.inf).argmax()
        return cls._over(np.delete(terms, leader, axis=0), used)

    @classmethod
    def _over(cls, terms: Floats, used: Flags) -> "Yardstick":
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
        terms = terms[:, self.used]
        return np.where(np.isnan(terms), 0.0, terms - self.means)

    def scores(self, terms: Floats) -> Floats:
        """NaN for a row that has none of the used terms."""
        if not self.used.any():
            return np.full(len(terms), np.nan)
        return (self.weights(terms) * self.centred(terms)).sum(axis=1)

    def breadth(self, terms: Floats) -> Floats:
        """The summed weight of the streams behind each row's score."""
        return np.isfinite(terms).astype(float) @ (WEIGHTS * (self.used & IS_STREAM))
