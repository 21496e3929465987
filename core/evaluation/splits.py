"""Hold known samples out, so that they can stand in for questioned writing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Level = Literal["session", "document", "sample"]


@dataclass(frozen=True, eq=False)
class Split:
    by: Level
    """What a held-out sample never shares with its writer's remaining samples."""
    folds: tuple[NDArray[np.int64], ...]
    """The sample ids held out in each round; none where no writer has two samples."""

    @property
    def one_session(self) -> bool:
        return self.by != "session"


def held_out_folds(table: pd.DataFrame, folds: int = 4) -> Split:
    """Split a gallery's table by session where it has sessions, else by document, else by sample.

    A level serves where at least half of the writers with several samples have two of it. Every
    writer keeps references in every round, so one who lacks a second session (or document) is
    never held out. Nor is a simulation, or a sample that leaves the level unstated.
    """
    known = table[~table["simulation"].astype(bool)]
    testable = int((known["writer"].value_counts() > 1).sum())
    levels: tuple[Level, ...] = ("session", "document")
    for level in levels:
        stated = known[known[level] != ""]
        group = _group_numbers(stated["writer"], stated[level])
        if len(group) and 2 * stated.loc[group.index, "writer"].nunique() >= testable:
            return Split(level, _deal(group, folds))
    return Split("sample", _deal(_group_numbers(known["writer"], known.index.to_series()), folds))


def _group_numbers(writers: pd.Series, labels: pd.Series) -> pd.Series:
    """Number each writer's groups from 0 as they appear, leaving out writers who have just one."""
    pairs = pd.DataFrame({"writer": writers, "label": labels})
    appearance = pairs.groupby(["writer", "label"], sort=False).ngroup()
    numbers = appearance.groupby(writers).rank(method="dense").astype(int) - 1
    return numbers[numbers.groupby(writers).transform("max") > 0]


def _deal(group: pd.Series, folds: int) -> tuple[NDArray[np.int64], ...]:
    return tuple(part.index.to_numpy(np.int64) for _, part in group.groupby(group % folds))
