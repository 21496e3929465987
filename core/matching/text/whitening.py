"""Damp the ways in which one writer's writing varies, such as with the words that it spells.

This is within-class covariance normalisation (Hatch, Kajarekar and Stolcke 2006), and it is all
that is fitted on a gallery's vectors. With few samples it would still learn them by heart, wrong
labels included. So the writers are dealt into folds, and each is compared under a covariance to
which their own fold added nothing. A writer who is enrolled later is then treated like any other.
"""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from scipy.linalg import inv, qr

from core.ink.sample import Arrays, Floats, Integers
from core.matching.text.parameters import (
    BETWEEN_WEIGHT,
    FEWEST_OTHER_WRITERS,
    FOLDS,
    SHIPPED_SAMPLES,
    SHRINKAGE,
    WHITENING_RANK,
)
from core.matching.text.shipped import shipped
from core.matching.text.streams import Stream

_SPARE_AXES, _POWER_ROUNDS = 16, 2


def group_means(rows: Floats, groups: Integers) -> Floats:
    """The mean row of each group, where groups are numbered from 0 without gaps."""
    order = np.argsort(groups, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    return np.stack([rows[part].mean(axis=0) for part in parts])


def principal_axes(rows: Floats, count: int) -> Floats:
    """Orthonormal columns, shaped (width, at most `count`), along which the rows reach furthest.

    By seeded subspace iteration (Halko, Martinsson and Tropp 2011).
    """
    axes = qr(rows.T, mode="economic")[0] if len(rows) <= count + _SPARE_AXES else None
    if axes is None:
        mixing = np.random.default_rng(0).standard_normal((len(rows), count + _SPARE_AXES))
        axes = qr(rows.T @ mixing.astype(rows.dtype), mode="economic")[0]
        for _ in range(_POWER_ROUNDS):
            axes = qr(rows.T @ (rows @ axes), mode="economic")[0]
    reach = rows @ axes
    return axes @ np.linalg.eigh(reach.T @ reach)[1][:, ::-1][:, :count]


@dataclass(frozen=True, eq=False)
class Whitening:
    """One stream's covariance within writers, by fold.

    The whitened product of two centred vectors a and b is a·b − (a·basis) D (b·basis), where D is
    the `damping` for a fold.
    """

    basis: Floats
    """(width, rank), orthonormal."""
    scatters: Floats
    """(FOLDS + 1, rank, rank), in units of the ridge. The last is that of the shipped variation."""
    shares: Floats
    """(FOLDS + 1,). How much of all the writing lies behind each."""
    _dampings: dict[frozenset[int], Floats] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def fit(
        cls, stream: Stream, vectors: Floats, writers: Integers, fold_of: Integers
    ) -> "Whitening":
        """From vectors, shaped (pieces, width), and the number of each one's writer.

        `fold_of` is by writer number.
        """
        rows = shipped(stream).variation * np.float32(SHIPPED_SAMPLES**0.5)
        folds = np.full(len(rows), FOLDS)
        counts = np.append(np.zeros(FOLDS), SHIPPED_SAMPLES)
        present, groups, sizes = np.unique(writers, return_inverse=True, return_counts=True)
        if freedom := len(writers) - len(present):
            means = group_means(vectors, groups)
            # Among few writers, the others' offsets from the mean would give each one's own away.
            weight = BETWEEN_WEIGHT if len(means) > FEWEST_OTHER_WRITERS else 0.0
            between = (means - means.mean(axis=0)) * (weight * freedom / len(means)) ** 0.5
            residuals = vectors - means[groups]
            scale = np.float32(max(float(np.linalg.norm(residuals)) ** 2 / freedom, 0.02) ** -0.5)
            rows = np.vstack((rows, residuals * scale, between * scale))
            folds = np.concatenate((folds, fold_of[writers], fold_of[present]))
            counts[:FOLDS] = np.bincount(fold_of[present], sizes - 1, FOLDS)
        basis = principal_axes(rows, WHITENING_RANK)
        # Each piece has a variance of 1 by now, which is 1 / width in the mean direction.
        reach = rows @ basis * np.float32((len(basis) / SHRINKAGE / counts.sum()) ** 0.5)
        scatters = [own.T @ own for own in (reach[folds == fold] for fold in range(FOLDS + 1))]
        fitted = cls(basis, np.stack(scatters), counts / counts.sum())
        return cls.from_arrays(fitted.to_arrays(""), "")  # rounded as it will be read back

    @staticmethod
    @cache
    def shipped(stream: Stream) -> "Whitening":
        """From the shipped variation alone."""
        nobody = np.empty(0, np.int64)
        return Whitening.fit(stream, np.empty((0, stream.width)), nobody, nobody)

    def damping(self, fold: int, unseen: int | None = None) -> Floats:
        """(rank, rank), from the writers who are neither in this fold nor in the `unseen` one."""
        left_out = frozenset((fold,) if unseen is None else (fold, unseen))
        if left_out not in self._dampings:
            kept = [other for other in range(FOLDS + 1) if other not in left_out]
            covariance = self.scatters[kept].sum(axis=0) / np.float32(self.shares[kept].sum())
            identity = np.eye(len(covariance), dtype=np.float32)
            self._dampings[left_out] = identity - inv(identity + covariance, check_finite=False)
        return self._dampings[left_out]

    def products(self, vectors: Floats, fold: int) -> Floats:
        """The whitened product of each two rows of centred vectors, shaped (rows, rows)."""
        reach = vectors @ self.basis
        return vectors @ vectors.T - reach @ self.damping(fold) @ reach.T

    def whitened(self, vectors: Floats) -> Floats:
        """Rows whose plain products are the whitened ones of the first fold."""
        sizes, turns = np.linalg.eigh(self.damping(0))
        axes = self.basis @ turns
        return vectors - (vectors @ axes * (1 - np.sqrt(np.maximum(1 - sizes, 0)))) @ axes.T

    def to_arrays(self, prefix: str) -> Arrays:
        """In half precision, under names that start with the prefix."""
        return {
            f"{prefix}.basis": self.basis.astype(np.float16),
            f"{prefix}.scatters": self.scatters.astype(np.float16),
            f"{prefix}.shares": self.shares,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Whitening":
        """The inverse of `to_arrays`."""
        basis, scatters = (
            arrays[f"{prefix}.{n}"].astype(np.float32) for n in ("basis", "scatters")
        )
        return cls(basis, scatters, arrays[f"{prefix}.shares"])
