"""The second step: the tree of the signatures in one name, allowing for chance likeness."""

from collections.abc import Sequence

import numpy as np

from core.grouping.hand_model import HandModel, shared_levels
from core.grouping.parameters import (
    CROWDING_NEIGHBOURS,
    CROWDING_RANGE,
    CROWDING_WEIGHT,
    KNOWN_CROWDING,
    LARGE_GROUP_CROWDING,
    OWN_NEIGHBOURS,
    RELIEF_MEMBERS,
)
from core.grouping.traits import Traits
from core.grouping.tree import grow
from core.ink.sample import Floats, Integers
from core.progress import Progress, silent

_ROWS_AT_ONCE = 128


def crowding(scores: Floats) -> Floats:
    """For each row, how alike its nearest neighbours are. A missing neighbour counts as unlike.

    The more signatures there are, and the more ordinary a hand is, the closer others come by
    chance. Subtracting this allows for both, as in adaptive score normalisation.
    """
    return _highest(scores, CROWDING_NEIGHBOURS).clip(*CROWDING_RANGE).mean(axis=1)


def _highest(scores: Floats, count: int) -> Floats:
    missing = np.full((len(scores), count), -np.inf, np.float32)
    return np.partition(np.hstack((scores, missing)), -count)[:, -count:]


class Hands:
    """The signatures in one name, each compared with every other. `members` must be rising."""

    def __init__(
        self,
        members: Sequence[int],
        traits: Sequence[Traits],
        model: HandModel,
        progress: Progress = silent,
    ) -> None:
        self._traits, self._model = traits, model
        scores = np.empty((len(traits), len(traits)), np.float32)
        self._crowding = np.empty(len(traits), np.float32)
        for start in range(0, len(traits), _ROWS_AT_ONCE):
            progress("Comparing hands", start, len(traits))
            rows = slice(start, start + _ROWS_AT_ONCE)
            block = model.scores(traits[rows], traits[start:])
            scores[rows, start:], scores[start:, rows] = block, block.T
            np.fill_diagonal(scores[rows, rows], -np.inf)
            self._crowding[rows] = crowding(scores[rows])
        likeness = self._likeness(scores, traits, self._crowding, self._crowding)
        self.tree = grow(members, likeness, lambda *sides: self._relief(scores, *sides))
        self._order = np.searchsorted(members, self.tree.members)

    def likeness_of(self, known: Traits) -> Floats:
        """To each leaf, for a signature from outside the heap, which changes nothing in it."""
        scores = self._model.scores([known], self._traits)
        crowded = (np.minimum(each, KNOWN_CROWDING) for each in (crowding(scores), self._crowding))
        return self._likeness(scores, [known], *crowded)[0, self._order]

    def _likeness(
        self, scores: Floats, rows: Sequence[Traits], of_rows: Floats, of_columns: Floats
    ) -> Floats:
        """The scores less their crowding, counted from the default threshold."""
        likeness = scores - self._model.thresholds[shared_levels(rows, self._traits)]
        likeness -= CROWDING_WEIGHT / 2 * of_rows[:, None]
        likeness -= CROWDING_WEIGHT / 2 * of_columns
        return likeness

    def _relief(self, scores: Floats, left: Integers, right: Integers) -> float:
        """A large group's members crowd each other, which is no sign of chance. So only a few of
        them count as neighbours when the group itself is judged.
        """
        if len(left) + len(right) <= OWN_NEIGHBOURS + 1:
            return 0.0
        first, second = (side[:: -(-len(side) // RELIEF_MEMBERS)] for side in (left, right))
        asked, inside = np.concatenate((first, second)), np.concatenate((left, right))
        rows = scores[asked]
        own = _highest(rows[:, inside], OWN_NEIGHBOURS)
        rows[:, inside] = -np.inf
        outside = np.maximum(crowding(np.hstack((own, rows))), LARGE_GROUP_CROWDING)
        excess = np.maximum(self._crowding[asked] - outside, 0)
        return (
            CROWDING_WEIGHT / 2 * float(excess[: len(first)].mean() + excess[len(first) :].mean())
        )
