"""A Gaussian mixture of typical frames, and how a piece departs from it: its Fisher vector."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.ink.sample import Floats, Integers
from core.matching.text.parameters import RELEVANCE, ROOT_FLOOR, SOFTNESS
from core.matching.text.softmax import softmax_by_column

_FRAMES_AT_ONCE = 224
"""So few stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Mixture:
    """A diagonal Gaussian mixture over decorrelated frames.

    It works in double precision, so that every computer rounds a vector to the same stored levels.
    """

    centre: Floats
    """(frame values,)"""
    axes: Floats
    """(frame values, dimensions). They decorrelate the centred frames."""
    shares: Floats
    """(components,)"""
    means: Floats
    """(components, dimensions), like `variances`."""
    variances: Floats

    def vector(self, frames: Floats) -> Floats:
        """The Fisher vector of frames, shaped (frames, frame values). It has length 1.

        It is that of Sánchez, Perronnin, Mensink and Verbeek (2013), with signed roots. Each
        Gaussian's part is divided by its frames as in the relevance adaptation of Reynolds,
        Quatieri and Dunn (2000), so that it says how a form is made rather than how often.
        """
        return self.vector_by_section(frames, np.zeros(len(frames), np.int64))[0]

    def vector_by_section(self, frames: Floats, sections: Integers) -> Floats:
        """A row for each run of equal `sections`. The rows add up to `vector`."""
        edges = [0, *(np.flatnonzero(np.diff(sections)) + 1).tolist(), len(frames)]
        sums = np.stack([self._sums(frames[run]) for run in map(slice, edges, edges[1:])])
        counts = sums[..., -1].sum(axis=0) + RELEVANCE * len(frames) * self.shares
        rows = (self._gradients(sums) / counts[:, None]).reshape(len(sums), -1)
        whole = rows.sum(axis=0)
        roots = 1 / np.sqrt(np.sqrt(whole * whole + ROOT_FLOOR))
        return rows * (roots / np.linalg.norm(whole * roots))

    def _sums(self, frames: Floats) -> Floats:
        """(components, moments): each Gaussian's share of the frames' moments, added up."""
        sums = np.zeros(self._coefficients.shape)
        for start in range(0, len(frames), _FRAMES_AT_ONCE):
            moments = self._moments(frames[start : start + _FRAMES_AT_ONCE])
            softmax_by_column(memberships := self._coefficients @ moments)
            sums += memberships @ moments.T
        return sums

    def _moments(self, frames: Floats) -> Floats:
        """A column for each frame: its decorrelated values, their squares, and 1."""
        dimensions = self.axes.shape[1]
        moments = np.ones((2 * dimensions + 1, len(frames)))
        np.matmul(self.axes.T, (frames - self.centre).T, out=moments[:dimensions])
        np.square(moments[:dimensions], out=moments[dimensions:-1])
        return moments

    @cached_property
    def _coefficients(self) -> Floats:
        precise = self.means / self.variances
        constant = np.log(self.shares) - (self.means * precise + np.log(self.variances)).sum(1) / 2
        return SOFTNESS * np.column_stack((precise, -0.5 / self.variances, constant))

    def _gradients(self, sums: Floats) -> Floats:
        """By the means, the variances and the shares, from (sections, components, moments)."""
        dimensions = self.means.shape[1]
        first, second, counts = sums[..., :dimensions], sums[..., dimensions:-1], sums[..., -1:]
        shift = first - counts * self.means
        widening = (second - self.means * (first + shift)) / self.variances - counts
        surplus = counts - counts.sum(axis=1, keepdims=True) * self.shares[:, None]
        return np.concatenate((shift / np.sqrt(self.variances), widening * 0.5**0.5, surplus), 2)
