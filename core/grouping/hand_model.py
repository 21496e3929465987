"""How alike two signatures in one name are in the hand that wrote them.

The score is a weighted sum of log distances: between habits, measured against how much one
imitator varies (the two-covariance model of Aitken and Lucy, 2004), and between profiles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.grouping.parameters import LEAST_DISTANCE
from core.grouping.result import ErrorCounts
from core.grouping.traits import LEVELS, Traits, profile_distances
from core.ink.sample import Floats, Integers

SHIPPED = Path(__file__).with_name("hand_model.npz")


@dataclass(frozen=True, eq=False)
class HandModel:
    """Fitted arrays, each with an entry for each of `LEVELS`."""

    projections: Floats
    """(level, habit, dimension): from habits to a space in which plain distance counts."""
    weights: Floats
    """(level, term), for the terms of `pair_terms`."""
    thresholds: Floats
    """The normalised score from which signatures are joined by default."""
    errors: Floats
    """(level, threshold, field of `ErrorCounts`)."""

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    def error_counts(self, level: int) -> tuple[ErrorCounts, ...]:
        return tuple(ErrorCounts(at, *map(int, rest)) for at, *rest in self.errors[level].tolist())

    def scores(self, rows: Sequence[Traits], columns: Sequence[Traits]) -> Floats:
        """(row, column). Each pair is judged on the richest level that both recorded."""
        found = np.empty((len(rows), len(columns)), np.float32)
        shared = shared_levels(rows, columns)
        for level in np.unique(shared).tolist():
            i, j = (np.flatnonzero((shared == level).any(axis=axis)).tolist() for axis in (1, 0))
            terms = pair_terms(
                [rows[k] for k in i], [columns[k] for k in j], self.projections, level
            )
            block = np.ix_(i, j)
            scores = np.tensordot(self.weights[level], terms, 1)
            found[block] = np.where(shared[block] == level, scores, found[block])
        return found


@cache
def shipped() -> HandModel:
    """The model that is installed with the program."""
    with np.load(SHIPPED) as arrays:
        return HandModel(**arrays)


def shared_levels(rows: Sequence[Traits], columns: Sequence[Traits]) -> Integers:
    """(row, column): the richest level that both recorded."""
    return np.minimum.outer(
        *(np.array([t.level for t in side], np.int8) for side in (rows, columns))
    )


def pair_terms(
    rows: Sequence[Traits], columns: Sequence[Traits], projections: Floats, level: int
) -> Floats:
    """(term, row, column): 1, the profile distance, and the habit distance of each level.

    Distances are logs. Those of levels above `level` are 0.
    """
    terms = np.zeros((2 + len(LEVELS), len(rows), len(columns)), np.float32)
    terms[0], terms[1] = 1, profile_distances(rows, columns, level)
    a, b = (np.array([traits.habits for traits in side]) for side in (rows, columns))
    a, b = a - b[0], b - b[0]  # near the origin, the squares below lose no precision
    for lower in range(level + 1):
        p, q = a @ projections[lower], b @ projections[lower]
        terms[2 + lower] = (p**2).sum(axis=1)[:, None] + (q**2).sum(axis=1) - 2 * p @ q.T
    terms[1 : 3 + level] = np.log(np.maximum(terms[1 : 3 + level], LEAST_DISTANCE))
    return terms
