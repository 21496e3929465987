"""Whether two writings are the same signature at all, whoever wrote them.

A genuine signature and its simulation are the same signature. Another name is not, and nor is
another form of the same name. Only the drawn line decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.ink.sample import Floats
from core.matching.signature.parameters import REFERENCE_COUNTS
from core.matching.signature.shape import Shape


def shape_terms(differences: Floats, known: Sequence[Shape]) -> Floats:
    """From `Shape.differences`, shaped (reference, difference), to the terms of the decision.

    Each difference counts by its least and its mean value. The known signatures' own traits follow,
    since a simple line is more often matched by chance.
    """
    traits = sum(shape.traits for shape in known) / len(known)
    summary = (differences.min(axis=0) + differences.sum(axis=0) / len(known)) / 2
    return np.concatenate((summary, traits))


@dataclass(frozen=True, eq=False)
class Identity:
    """A logistic regression of imitations against other signers' signatures."""

    weight: Floats
    """For each of `shape_terms`."""
    offset: Floats
    """For each of `REFERENCE_COUNTS`, set so that few other signers pass 0."""

    def of_terms(self, terms: Floats, references: int) -> Floats:
        """The log odds for `shape_terms` along the last axis."""
        return terms @ self.weight + np.interp(references, REFERENCE_COUNTS, self.offset)

    def log_odds(self, shape: Shape, known: Sequence[Shape]) -> float:
        """Above 0 where `shape` is the same signature as the known ones."""
        differences = np.array([shape.differences(other) for other in known])
        return float(self.of_terms(shape_terms(differences, known), len(known)))
