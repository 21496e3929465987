"""How alike two signatures in one name are in the hand that wrote them.

The score is a weighted sum of log distances: between habits, measured against how much one
imitator varies (the two-covariance model of Aitken and Lucy, 2004), and between profiles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.grouping.parameters import (
    CROWDING_CEILING,
    CROWDING_NEIGHBOURS,
    CROWDING_RANGE,
    CROWDING_WEIGHT,
    LEAST_DISTANCE,
)
from core.grouping.result import ErrorCounts
from core.grouping.traits import LEVELS, Traits, profile_distances
from core.ink.sample import Floats, Integers
from core.progress import Progress, silent

SHIPPED = Path(__file__).with_name("hand_model.npz")
_ROWS_AT_ONCE = 128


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
        shared = _shared_levels(rows, columns)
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
    with np.load(SHIPPED) as arrays:
        return HandModel(**arrays)


def _shared_levels(rows: Sequence[Traits], columns: Sequence[Traits]) -> Integers:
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


def crowding(scores: Floats) -> Floats:
    """For each row, how alike its nearest neighbours are. A missing neighbour counts as unlike.

    The more signatures there are, and the more ordinary a hand is, the closer others come by
    chance. Subtracting this allows for both (adaptive score normalisation; Matějka et al. 2017).
    """
    missing = np.full((len(scores), CROWDING_NEIGHBOURS), -np.inf, np.float32)
    nearest = np.partition(np.hstack((scores, missing)), -CROWDING_NEIGHBOURS)
    mean = nearest[:, -CROWDING_NEIGHBOURS:].clip(*CROWDING_RANGE).mean(axis=1)
    return CROWDING_WEIGHT / 2 * np.minimum(mean, CROWDING_CEILING)


class Hands:
    """The signatures in one name. Likeness is counted from the default threshold."""

    def __init__(self, traits: Sequence[Traits], model: HandModel) -> None:
        self._traits, self._model = traits, model
        self._crowding = np.zeros(len(traits), np.float32)

    def compare_all(self, progress: Progress = silent) -> Floats:
        """(signature, signature). Call it before `likeness_of`."""
        traits = self._traits
        scores = np.empty((len(traits), len(traits)), np.float32)
        blocks = [slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(traits), _ROWS_AT_ONCE)]
        for rows in blocks:
            progress("Comparing hands", rows.start, len(traits))
            block = self._model.scores(traits[rows], traits[rows.start :])
            scores[rows, rows.start :], scores[rows.start :, rows] = block, block.T
            np.fill_diagonal(scores[rows, rows], -np.inf)
            self._crowding[rows] = crowding(scores[rows])
        for rows in blocks:
            scores[rows] = self._normalised(scores[rows], traits[rows], self._crowding[rows])
        return scores

    def likeness_of(self, others: Sequence[Traits]) -> Floats:
        """(other, signature), for signatures from outside the heap, which change nothing in it."""
        scores = self._model.scores(others, self._traits)
        return self._normalised(scores, others, crowding(scores))

    def _normalised(self, scores: Floats, rows: Sequence[Traits], crowded: Floats) -> Floats:
        thresholds = self._model.thresholds[_shared_levels(rows, self._traits)]
        return scores - crowded[:, None] - self._crowding - thresholds
