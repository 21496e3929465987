"""The directions in which writers differ most, for how much each of them varies.

Regularised linear discriminant analysis (Friedman 1989) on the whole Fisher vector. Reducing it
by principal components first throws away the quiet directions that tell writers apart best.
"""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Floats, Integers

MOST_DIMENSIONS = 192
SPARE_DIMENSIONS = 64
"""Beyond one for each fitted writer, so that writers enrolled later have room."""

_SHRINKAGE = 1.0
_SPARE_WEIGHT = 0.05
_EVENNESS = 0.15
"""Damps the directions along which many writers differ, where strangers are most often alike."""


@dataclass(frozen=True, eq=False)
class Discriminant:
    axes: Floats
    offset: Floats

    @classmethod
    def fit(cls, vectors: Floats, writers: Integers, dimensions: int) -> "Discriminant":
        """`writers` numbers the writer of each row. Dimensions that the data lacks stay zero."""
        _, writers = np.unique(writers, return_inverse=True)
        means = np.stack([vectors[writers == w].mean(axis=0) for w in range(writers.max() + 1)])
        centre = means.mean(axis=0)
        residuals = vectors - means[writers]
        mixing = np.random.default_rng(0).standard_normal((dimensions, len(vectors)), np.float32)
        spare = mixing @ residuals * (_SPARE_WEIGHT / len(vectors) ** 0.5)
        targets = np.vstack((means - centre, spare))
        whitened = _divide_by_covariance(targets, residuals)
        sizes, turns = np.linalg.eigh((whitened @ targets.T).astype(float))
        sizes, turns = sizes[::-1][:dimensions], turns[:, ::-1][:, :dimensions]
        scales = np.where(sizes > 1e-6 * sizes[0], 1 / np.sqrt(np.maximum(sizes, 1e-12)), 0.0)
        scales *= (
            np.maximum(sizes, max(sizes[: len(means) - 1].min(initial=sizes[0]), 1e-6))
            ** -_EVENNESS
        )
        axes = whitened.T @ (turns * scales).astype(np.float32)
        return cls(axes, centre @ axes)

    def project(self, vectors: Floats) -> Floats:
        return vectors @ self.axes - self.offset


def _divide_by_covariance(targets: Floats, residuals: Floats) -> Floats:
    """Rows times the inverse of the shrunk within-writer covariance."""
    from scipy.linalg import cho_factor, cho_solve

    count, width = residuals.shape
    # Woodbury's identity allows whichever of the two products is the smaller.
    product = residuals @ residuals.T if count < width else residuals.T @ residuals
    # The vectors have length 1, so the floor only matters where no writer has two of them.
    ridge = _SHRINKAGE * max(float(np.trace(product)), 0.05 * count) / width
    product.flat[:: len(product) + 1] += ridge
    factor = cho_factor(product.T, overwrite_a=True, check_finite=False)
    if count < width:
        weights = cho_solve(factor, residuals @ targets.T, check_finite=False)
        return (targets - weights.T @ residuals) * (count / ridge)
    return cho_solve(factor, targets.T, check_finite=False).T * count
