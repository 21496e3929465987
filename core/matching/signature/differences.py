"""How a signature differs from a group of known ones, and how they differ among themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from core.features.measurements import NAMES, comparable, measure
from core.features.quantities import ratio
from core.ink.sample import Floats, Sample
from core.matching.signature.channels import Channels
from core.matching.signature.parameters import LEAST_DIFFERENCE
from core.matching.signature.pose import Course
from core.matching.signature.preprocessing import Series, prepare
from core.matching.signature.residuals import COMPARED, Residuals, mutual_residuals

SUMMARIES = ("distance", "excursion")
DISTANCE = SUMMARIES.index("distance")
_FORM = [COMPARED.index(name) for name in ("x", "y", "height", "sine", "cosine")]
_LEVELS = [NAMES.index(name) for name in ("mean_pressure", "peak_pressure")]

Pairs = Mapping[tuple[int, int], Residuals]


@dataclass(frozen=True, eq=False)
class Signature:
    sample: Sample
    series: Series
    values: Floats
    """The measurements in their units."""
    measures: Floats
    """The same on scales where a difference means the same on any device."""

    @classmethod
    def of(cls, sample: Sample, channels: Channels) -> "Signature":
        values = measure(sample)
        measures = comparable(values)
        measures[_LEVELS] = np.log(np.maximum(values[_LEVELS], 1e-9))
        return cls(sample, prepare(sample, channels), values, measures)

    def value(self, name: str) -> float:
        return float(self.values[NAMES.index(name)])

    @cached_property
    def course(self) -> Course:
        return Course.of(self.series)

    @cached_property
    def amount(self) -> Floats:
        """How much was written: degrees of turning, seconds in contact, and the diagonal."""
        heights = ratio(self.value("path_length"), self.value("stroke_height"))
        turning = np.nan_to_num(self.value("curvature") * heights)
        diagonal = np.hypot(self.value("width"), self.value("height"))
        return np.array([turning, self.value("writing_time"), diagonal])


@dataclass(frozen=True, eq=False)
class ReferenceStatistics:
    """A writer's natural variation. NaN marks what one signature cannot show."""

    count: int
    summary: Floats
    """The mean of `summarise` over the signatures, each against the others."""
    centre: Floats
    variance: Floats
    """Of the measures."""

    @classmethod
    def of(cls, summaries: Floats, measures: Floats) -> "ReferenceStatistics":
        measured = np.isfinite(measures)
        counts = measured.sum(axis=0).astype(float)
        centre = np.nansum(measures, axis=0) / np.where(counts > 0, counts, np.nan)
        squares = np.nansum((measures - centre) ** 2, axis=0)
        variance = squares / np.where(counts > 1, counts - 1, np.nan)
        return cls(len(measures), summaries.mean(axis=0), centre, variance)


def excursions(found: Sequence[Residuals]) -> Floats:
    """(block, function): how far the writing strays beyond all of the known, on either side.

    Where a writer is unsteady the known ones spread widely, so a difference there counts little.
    """
    drift = np.array([residuals.drift for residuals in found])
    return np.maximum(np.maximum(drift.min(axis=0), -drift.max(axis=0)), 0)


def summarise(found: Sequence[Residuals]) -> Floats:
    """The logs of the `SUMMARIES` of each function, as (summary, function)."""
    if not found:
        return np.full((len(SUMMARIES), len(COMPARED)), np.nan)
    sizes = np.array([residuals.mean for residuals in found])
    distance = (sizes.min(axis=0) + sizes.sum(axis=0) / len(found)) / 2
    return np.log(np.array([distance, excursions(found).mean(axis=0)]) + LEAST_DIFFERENCE)


def likeness_of_form(distances: Floats) -> Floats:
    """From the functions' log distances: higher where the line is alike, however performed."""
    return -distances[..., _FORM].mean(axis=-1)


def all_pairs(signatures: Sequence[Signature]) -> Pairs:
    """Keyed (i, j): signature j warped onto signature i."""
    pairs = {}
    for i, j in combinations(range(len(signatures)), 2):
        pairs[i, j], pairs[j, i] = mutual_residuals(signatures[i].series, signatures[j].series)
    return pairs


def summaries_within(pairs: Pairs, members: Sequence[int]) -> Floats:
    """(member, summary, function): each member against the other members."""
    return np.array([summarise([pairs[i, j] for j in members if j != i]) for i in members])
