"""What one finding takes from the rest of the gallery, kept so that it can be repeated."""

from dataclasses import dataclass, fields

import numpy as np

from core.ink.sample import Arrays
from core.matching.text.roster import Standard


@dataclass(frozen=True, kw_only=True, eq=False)
class Background:
    standard: Standard
    other_writers: int
    writers_searched: int
    """1 for a claim."""
    rival: float = -np.inf
    """The best score of any other writer, population included."""
    mirrored: bool = False
    """Whether the item seems to have been read upside down."""
    foreign_device: bool = False
    """Whether the other writers used another device than the item's."""
    mixed: bool = False
    """Whether the parts of a pooled item seem to have more than one author."""
    shared_words: bool = False
    """Whether known samples seem to repeat the item's words, and the other writers' do not."""

    def to_arrays(self) -> Arrays:
        figures = {f.name: np.array(getattr(self, f.name)) for f in fields(self)[1:]}
        return self.standard.to_arrays() | figures

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Background | None":
        """None for a finding that had nothing to compare."""
        if not arrays:
            return None
        figures = {f.name: arrays[f.name].item() for f in fields(cls)[1:]}
        return cls(standard=Standard.from_arrays(arrays), **figures)
