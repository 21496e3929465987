"""How a signature differs from a group of known ones, and how they differ among themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from core.compiled import compiled
from core.features.measurements import NAMES, comparable
from core.features.quantities import ratio
from core.ink.sample import Flags, Floats
from core.matching.dtw.path import CHANNELS
from core.matching.signature.channels import Channels
from core.matching.signature.cleaning import Cleaned
from core.matching.signature.parameters import BEST_SHARE, LEAST_DIFFERENCE
from core.matching.signature.pose import Course
from core.matching.signature.preprocessing import Series, prepare
from core.matching.signature.residuals import COMPARED, Residuals, mutual_residuals, residuals

SUMMARIES = ("distance", "excursion", "best part")
_LEVELS = [NAMES.index(name) for name in ("mean_pressure", "peak_pressure")]


@dataclass(frozen=True, eq=False)
class Signature:
    """A cleaned signature, prepared for one set of channels."""

    cleaned: Cleaned
    series: Series
    measures: Floats
    """Its measurements, on scales where a difference means the same on any device."""

    @classmethod
    def of(cls, cleaned: Cleaned, channels: Channels) -> "Signature":
        """With the time functions that these channels allow."""
        measures = comparable(cleaned.values)
        measures[_LEVELS] = np.log(np.maximum(cleaned.values[_LEVELS], 1e-9))
        return cls(cleaned, prepare(cleaned.sample, channels), measures)

    def value(self, name: str) -> float:
        """One of the measurements, in its unit."""
        return float(self.cleaned.values[NAMES.index(name)])

    @cached_property
    def course(self) -> Course:
        """For finding how it is turned."""
        return Course.of(self.series)

    @property
    def turning(self) -> float:
        """Degrees, summed along the line."""
        heights = ratio(self.value("path_length"), self.value("stroke_height"))
        return float(np.nan_to_num(self.value("curvature") * heights))

    @property
    def size(self) -> float:
        """The diagonal of its box."""
        return float(np.hypot(self.value("width"), self.value("height")))


@dataclass(frozen=True, eq=False)
class Differences:
    """One signature's `Residuals` against each of several, as (reference, block, function)."""

    size: Floats
    drift: Floats

    @classmethod
    def stacked(cls, found: Sequence[Residuals]) -> "Differences":
        """From residuals along one signature."""
        return cls(np.array([r.size for r in found]), np.array([r.drift for r in found]))

    @classmethod
    def of(cls, signature: Signature, known: Sequence[Signature]) -> "Differences":
        """Align the signature with each of the known."""
        return cls.stacked([residuals(signature.series, other.series) for other in known])

    @classmethod
    def within(cls, signatures: Sequence[Signature]) -> list["Differences"]:
        """Each signature against all of them. Its row against itself is zero."""
        blocks = [(len(signatures), s.series.blocks, len(COMPARED)) for s in signatures]
        found = [cls(np.zeros(shape, np.float32), np.zeros(shape, np.float32)) for shape in blocks]
        for i, j in combinations(range(len(signatures)), 2):
            both = mutual_residuals(signatures[i].series, signatures[j].series)
            for own, other, pair in zip((i, j), (j, i), both, strict=True):
                found[own].size[other], found[own].drift[other] = pair.size, pair.drift
        return found

    def summary(self, references: Sequence[int] | None = None, kept: Flags | None = None) -> Floats:
        """The logs of the `SUMMARIES`, as (summary, function). NaN without references.

        The *distance* averages the least and the mean difference over the references. The
        *excursion* is how far the writing strays beyond all of them, so it is lenient where the
        writer is unsteady. The *best part* is the distance over the blocks that match best.
        By default all references count, and all blocks are `kept`.
        """
        count, blocks, _ = self.size.shape
        rows = np.arange(count) if references is None else np.array(references, np.int64)
        if not len(rows):
            return np.full((len(SUMMARIES), len(COMPARED)), np.nan)
        at = np.arange(blocks) if kept is None else np.flatnonzero(kept)
        return _summary(self.size, self.drift, rows, at)

    def excursions(self) -> Floats:
        """(block, function): how far the writing lies beyond all references, on either side."""
        return np.maximum(np.maximum(self.drift.min(axis=0), -self.drift.max(axis=0)), 0)


@compiled(fastmath=True)
def _summary(size: Floats, drift: Floats, rows: Floats, blocks: Floats) -> Floats:
    width = size.shape[2]
    misfit = np.zeros(len(blocks) + 2)
    for at, block in enumerate(blocks):
        total = 0.0
        for row in rows:
            for f in range(CHANNELS):
                total += size[row, block, f]
        for near in range(at, at + 3):
            misfit[near] += total
    misfit = misfit[1:-1]
    worst = np.sort(misfit)[int(BEST_SHARE * len(blocks))]

    found = np.zeros((len(SUMMARIES), width))
    for summary, chosen in ((0, blocks), (2, blocks[misfit <= worst])):
        least = np.full(width, np.float32(1e30))
        for row in rows:
            sums = np.zeros(width, np.float32)
            for block in chosen:
                for f in range(width):
                    sums[f] += size[row, block, f]
            for f in range(width):
                least[f] = min(least[f], sums[f])
                found[summary, f] += sums[f] / len(rows)
        for f in range(width):
            found[summary, f] = (found[summary, f] + least[f]) / (2 * len(chosen))
    low, high = np.empty(width, np.float32), np.empty(width, np.float32)
    for block in blocks:
        low[:], high[:] = 1e30, -1e30
        for row in rows:
            for f in range(width):
                low[f], high[f] = (
                    min(low[f], drift[row, block, f]),
                    max(high[f], drift[row, block, f]),
                )
        for f in range(width):
            found[1, f] += max(low[f], -high[f], 0) / len(blocks)
    return np.log(found + LEAST_DIFFERENCE)


@dataclass(frozen=True, eq=False)
class ReferenceStatistics:
    """A writer's natural variation. NaN marks what one signature cannot show."""

    count: int
    summary: Floats
    """The mean of `Differences.summary` over the signatures, each against the others."""
    centre: Floats
    variance: Floats
    """Of the measures."""

    @classmethod
    def of(
        cls, signatures: Sequence[Signature], within: Sequence[Differences], members: Sequence[int]
    ) -> "ReferenceStatistics":
        """Of the `members` among the signatures, whose `Differences.within` are given."""
        summaries = (within[i].summary([j for j in members if j != i]) for i in members)
        measures = np.array([signatures[i].measures for i in members])
        measured = np.isfinite(measures)
        counts = measured.sum(axis=0)
        centre = np.where(measured, measures, 0).sum(axis=0) / np.where(counts, counts, np.nan)
        squares = (np.where(measured, measures - centre, 0) ** 2).sum(axis=0)
        variance = squares / np.where(counts > 1, counts - 1, np.nan)
        return cls(len(members), np.asarray(sum(summaries)) / len(members), centre, variance)
