"""What one finding takes from the rest of the gallery, kept so that it can be repeated."""

from dataclasses import dataclass, fields

import numpy as np

from core.ink.sample import Arrays, Integers
from core.matching.text.cohort import CohortStatistics


@dataclass(frozen=True, kw_only=True, eq=False)
class Background:
    """The cohort's statistics, and the judgements that needed the other writers."""

    statistics: CohortStatistics
    population: int
    """The place in the model of the one that the known writing fits, or `NO_POPULATION`."""
    fold: int
    roles: Integers
    """The `Role` of each of the writer's samples."""
    other_writers: int
    """Those in the cohort."""
    recorded_alike: int
    """How many other writers were recorded as the known writing was."""
    copies_only: bool = False
    """Whether the score rests on copies of the questioned words, which few others wrote."""
    foreign: bool = False
    """Whether the item was made otherwise than the population's writing, as some known was too."""
    mirrored: bool = False
    """Whether one side seems to have been read upside down."""
    mixed: bool = False
    """Whether the parts of a pooled item seem to have more than one author."""
    writers_searched: int = 1
    rival: float = -np.inf
    """The best score of any other writer, population included."""

    def to_arrays(self) -> Arrays:
        """For storing with a result."""
        figures = {f.name: np.array(getattr(self, f.name)) for f in fields(self)[1:]}
        return self.statistics.to_arrays() | figures

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Background":
        """The inverse of `to_arrays`."""
        stored = {f.name: arrays[f.name] for f in fields(cls)[1:]}
        figures = {name: array if array.ndim else array.item() for name, array in stored.items()}
        return cls(statistics=CohortStatistics.from_arrays(arrays), **figures)  # type: ignore[arg-type]
