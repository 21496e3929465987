"""Lay one drawn line into another, which may be longer and of another size."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.dtw.distance import UNREACHED
from core.matching.dtw.subsequence import subsequence_path
from core.matching.signature.parameters import (
    LIFT_COST,
    PART_LIFT_SHARE,
    PART_PENALTY,
    PART_SCALES,
    SHAPE_STEPS,
    SKIP_COST,
    SLIVER,
)

_STEPS = [round(SHAPE_STEPS * scale) for scale in PART_SCALES]


@dataclass(frozen=True, eq=False)
class Line:
    """The direction of a line along its length, which neither size nor place affects."""

    ink: Sample
    along: Floats
    """The share of the length that lies before each point."""
    courses: list[Floats]
    """(channel, step) for each of `PART_SCALES`: the direction, and half the share in the air."""

    @classmethod
    def of(cls, ink: Sample) -> "Line":
        """From a sample whose points are all in contact."""
        lifted = np.diff(ink.stroke) != 0
        moves = np.diff(ink.x + 1j * ink.y) * np.where(lifted, PART_LIFT_SHARE, 1)
        lengths = np.abs(moves)
        sums = np.zeros((4, len(ink)))
        np.cumsum([lengths, moves.real, moves.imag, lengths * lifted / 2], axis=1, out=sums[:, 1:])
        along, *rising = sums / (sums[0, -1] or 1.0)
        courses = []
        for steps in _STEPS:
            edges = np.array([np.interp(np.arange(steps + 1) / steps, along, r) for r in rising])
            courses.append(((edges[:, 1:] - edges[:, :-1]) * steps).astype(np.float32))
        return cls(ink, along, courses)

    @cached_property
    def _costs(self) -> tuple[Floats, Floats]:
        """Where strokes were left out, the way through the air leads somewhere else."""
        in_air = self.courses[0][2]
        skip = np.where(in_air + np.roll(in_air, 1) > 0, *SKIP_COST)
        return skip.astype(np.float32), np.where(in_air > 1 / 4, LIFT_COST, UNREACHED).astype(
            np.float32
        )

    def within(self, whole: "Line") -> "Placement":
        """Where this line best fits into the other, at whichever scale."""
        placements = []
        for course, steps in zip(whole.courses, _STEPS, strict=True):
            cost, path = subsequence_path(self.courses[0], course, PART_PENALTY, *self._costs)
            placements.append(Placement(self, whole, cost, path, steps))
        return min(placements, key=lambda placement: placement.cost)


@dataclass(frozen=True, eq=False)
class Placement:
    """One line laid into another."""

    part: Line
    whole: Line
    cost: float
    """The mean difference of direction, with the penalties for warping and skipping."""
    path: Integers
    """For each of the part's `SHAPE_STEPS`, its step among the whole's `steps`."""
    steps: int

    def along_whole(self, along_part: Floats) -> Floats:
        """Shares of the part's length, as shares of the whole's."""
        middles = (np.arange(SHAPE_STEPS) + 0.5) / SHAPE_STEPS
        return np.interp(along_part, middles, (self.path + 0.5) / self.steps)

    def covered(self) -> Flags:
        """The whole's points that have a counterpart in the part."""
        matched = np.zeros(self.steps + 1, bool)
        matched[self.path] = matched[self.path[:-1][np.diff(self.path) == 2] + 1] = True
        matched[-1] = matched[-2]
        return without_slivers(self.whole, matched[(self.whole.along * self.steps).astype(int)])


def without_slivers(line: Line, keep: Flags) -> Flags:
    """The flags, with each very short stretch following the greater part of its stroke."""
    stroke = line.ink.stroke
    drawn = np.diff(stroke) == 0
    lengths = np.append(np.diff(line.along) * drawn, 0) + 1e-12
    run = np.concatenate(([0], np.cumsum(~drawn | (keep[1:] != keep[:-1]))))
    mostly = np.bincount(stroke, lengths * keep) > np.bincount(stroke, lengths) / 2
    return np.where(np.bincount(run, lengths)[run] < SLIVER, mostly[stroke], keep)
