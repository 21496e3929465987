"""One score from the terms: a weighted sum in which no difference counts as a likeness."""

from dataclasses import dataclass, replace

import numpy as np

from core.ink.sample import Floats
from core.matching.signature.differences import ReferenceStatistics
from core.matching.signature.parameters import PART_POWER, REFERENCE_COUNTS
from core.matching.signature.terms import FINE_DETAIL, term_values


@dataclass(frozen=True, eq=False)
class Weights:
    """score = base + weight · (terms − neutral), on the scale of log odds against simulation.

    Each array but `usual` has a value for each of `TERMS`.
    """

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
        identity: Floats | float = 0.0,
        *,
        same_device: bool = True,
    ) -> Floats:
        """As `term_values`. What cannot be measured, or compared between devices, is neutral."""
        values = term_values(summary, measures, known, identity, self.usual)
        return self.bounded(values if same_device else np.where(FINE_DETAIL, np.nan, values))

    def bounded(self, values: Floats) -> Floats:
        """Raw terms with NaN made neutral, and none below its least."""
        return np.where(np.isnan(values), self.neutral, np.maximum(values, self.least))

    def score(self, terms: Floats) -> Floats:
        """For terms along the last axis."""
        return self.base + ((terms - self.neutral) * self.weight).sum(axis=-1)

    def for_part(self, share: float) -> "Weights":
        """For comparing only this share of a signature, which says less in either direction."""
        if share == 1:
            return self
        factor = share**PART_POWER
        return replace(self, base=factor * self.base, weight=factor * self.weight)


@dataclass(frozen=True, eq=False)
class Fusion:
    """The `Weights` for one set of channels, with a row for each of `REFERENCE_COUNTS`."""

    base: Floats
    weight: Floats
    neutral: Floats
    least: Floats
    usual: Floats

    def at(self, references: int) -> Weights:
        """Interpolated in the log of the count."""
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
