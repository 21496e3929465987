"""One score from the terms: a weighted sum in which no difference counts as a likeness."""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Floats
from core.matching.signature.differences import ReferenceStatistics
from core.matching.signature.terms import FINE_DETAIL, term_values

REFERENCE_COUNTS = (1, 2, 3, 5, 10)
"""Weights are fitted at these, and interpolated between them."""


@dataclass(frozen=True, eq=False)
class Weights:
    """score = base + weight · (terms − neutral), on the scale of log odds against simulation."""

    base: float
    weight: Floats
    """None is above zero."""
    neutral: Floats
    """Midway between the mean terms of genuine signatures and of simulations."""
    least: Floats
    """A channel that hardly varies gives tiny differences, which must not pass for likeness."""
    usual: Floats
    """The variance of each measure within one writer."""

    def terms(
        self,
        summary: Floats,
        measures: Floats,
        known: ReferenceStatistics,
        *,
        same_device: bool = True,
    ) -> Floats:
        """What cannot be measured, or compared between devices, is neutral."""
        values = term_values(summary, measures, known, self.usual)
        missing = np.isnan(values) if same_device else np.isnan(values) | FINE_DETAIL
        return np.where(missing, self.neutral, np.maximum(values, self.least))

    def score(self, terms: Floats) -> Floats:
        return self.base + ((terms - self.neutral) * self.weight).sum(axis=-1)


@dataclass(frozen=True, eq=False)
class Fusion:
    """The weights for one set of channels, with a row for each of `REFERENCE_COUNTS`."""

    base: Floats
    weight: Floats
    neutral: Floats
    least: Floats
    usual: Floats

    def at(self, references: int) -> Weights:
        levels = np.log(REFERENCE_COUNTS)
        upper = int(np.clip(np.searchsorted(REFERENCE_COUNTS, references), 1, len(levels) - 1))
        share = (np.log(references) - levels[upper - 1]) / (levels[upper] - levels[upper - 1])

        def between(rows: Floats, share: float) -> Floats:
            return (1 - share) * rows[upper - 1].astype(float) + share * rows[upper].astype(float)

        # More references go on lessening the differences, but earn no more weight.
        held = min(share, 1.0)
        return Weights(
            float(between(self.base, held)),
            between(self.weight, held),
            between(self.neutral, share),
            between(self.least, share),
            self.usual.astype(float),
        )
