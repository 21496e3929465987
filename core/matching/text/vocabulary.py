"""A mixture of typical frames, and how a piece's frames depart from it: its Fisher vector.

Sánchez, Perronnin, Mensink and Verbeek, International Journal of Computer Vision 105 (2013).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.ink.sample import Floats, Integers

COMPONENTS = 64

_ROUNDS = 12
_LEAST_VARIANCE = 0.05
_SOFTNESS = 0.4
"""Shares each frame among more components than the mixture would, which steadies short samples."""
_ROOT_FLOOR = 1e-6
"""Keeps the signed root's slope finite at zero, where it would magnify rounding."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A diagonal Gaussian mixture over whitened frames, in float32."""

    centre: Floats
    whitening: Floats
    shares: Floats
    means: Floats
    variances: Floats

    @classmethod
    def fit(cls, frames: Floats, dimensions: int) -> "Vocabulary":
        """By expectation-maximisation from a fixed seed."""
        centre, spread = frames.mean(axis=0), frames.std(axis=0) + 1e-3
        standard = (frames - centre) / spread
        sizes, axes = np.linalg.eigh((standard.T @ standard).astype(float) / len(frames))
        whitening = axes[:, -dimensions:] / np.sqrt(sizes[-dimensions:] + 1e-3) / spread[:, None]
        whitening = np.ascontiguousarray(whitening, np.float32)
        seeds = np.random.default_rng(0).choice(len(frames), COMPONENTS, len(frames) < COMPONENTS)
        means = (frames[seeds] - centre) @ whitening
        even = np.full(COMPONENTS, 1 / COMPONENTS, np.float32)
        fitted = cls(centre, whitening, even, means, np.full_like(means, 0.5))
        moments = fitted._moments(frames)
        for _ in range(_ROUNDS):
            sums = fitted._memberships(moments, 1.0) @ moments.T
            counts = sums[:, -1:] + 1e-2
            means = sums[:, :dimensions] / counts
            variances = np.maximum(sums[:, dimensions:-1] / counts - means**2, _LEAST_VARIANCE)
            fitted = cls(centre, whitening, counts[:, 0] / counts.sum(), means, variances)
        return fitted

    @property
    def width(self) -> int:
        return 2 * self.means.size + COMPONENTS

    def vector(self, frames: Floats) -> Floats:
        """The Fisher vector after signed roots, of length 1."""
        moments = self._moments(frames)
        gradient = self._gradient(self._memberships(moments, _SOFTNESS) @ moments.T) / len(frames)
        return gradient * _normaliser(gradient)

    def vector_by_section(self, frames: Floats, sections: Integers) -> Floats:
        """A row for each run of equal `sections`. The rows add up to `vector`."""
        moments = self._moments(frames)
        memberships = self._memberships(moments, _SOFTNESS)
        runs = np.split(np.arange(len(frames)), np.flatnonzero(np.diff(sections)) + 1)
        sums = (memberships[:, run] @ moments[:, run].T for run in runs)
        gradients = np.stack([self._gradient(part) for part in sums]) / len(frames)
        return gradients * _normaliser(gradients.sum(axis=0))

    def log_density(self, frames: Floats) -> float:
        """The mean over the frames, each under its likeliest component, up to a constant."""
        return float((self._coefficients @ self._moments(frames)).max(axis=0).mean())

    def _moments(self, frames: Floats) -> Floats:
        """A column for each frame: its whitened values, their squares, and 1."""
        dimensions = self.whitening.shape[1]
        moments = np.ones((2 * dimensions + 1, len(frames)), np.float32)
        np.matmul(self.whitening.T, (frames - self.centre).T, out=moments[:dimensions])
        np.square(moments[:dimensions], out=moments[dimensions:-1])
        return moments

    @cached_property
    def _coefficients(self) -> Floats:
        precise = self.means / self.variances
        constant = np.log(self.shares) - (self.means * precise + np.log(self.variances)).sum(1) / 2
        return np.column_stack((precise, -0.5 / self.variances, constant))

    def _memberships(self, moments: Floats, softness: float) -> Floats:
        logs = (self._coefficients * softness) @ moments
        logs -= logs.max(axis=0)
        # Subnormal numbers would slow the products that follow many times over.
        np.exp(np.maximum(logs, -30, out=logs), out=logs)
        logs *= 1 / logs.sum(axis=0)
        return logs

    def _gradient(self, sums: Floats) -> Floats:
        dimensions = self.means.shape[1]
        first, second, counts = sums[:, :dimensions], sums[:, dimensions:-1], sums[:, -1:]
        shift = first - counts * self.means
        widening = (second - self.means * (first + shift)) / self.variances - counts
        surplus = counts - counts.sum() * self.shares[:, None]
        parts = np.hstack((shift / np.sqrt(self.variances), widening * 0.5**0.5, surplus))
        return (parts / np.sqrt(self.shares)[:, None]).ravel()


def _normaliser(gradient: Floats) -> Floats:
    """The factors that take signed roots and bring the result to length 1."""
    factors = 1 / np.sqrt(np.sqrt(gradient * gradient + _ROOT_FLOOR))
    return factors / (np.linalg.norm(gradient * factors) + np.float32(1e-12))
