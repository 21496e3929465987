"""Each measurement of the questioned writing, beside the writer's and the population's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.evidence.variation import share_a_scale
from core.features.measurements import MEASUREMENTS, NAMES, Measurement, measure
from core.features.quantities import circular_difference
from core.ink.details import Kind, Writing
from core.ink.gallery import Gallery, References
from core.ink.quality import LOW_RATE, SATURATED_SHARE, quality
from core.ink.sample import Flags, Floats, Sample
from core.matching.devices import Device
from core.results import Measured

POPULATION_SAMPLES = 200

_DEVICE_BOUND = np.array([m.group in ("pressure", "pen angles") for m in MEASUREMENTS])
_PRESSURES = np.array([m.group == "pressure" for m in MEASUREMENTS])
_NEED_FINE_SAMPLING = np.isin(NAMES, ("tremor", "normalised_jerk", "acceleration"))
_UNIT_BOUND = np.array([m.depends_on_unit for m in MEASUREMENTS])


@dataclass(frozen=True, eq=False)
class Range:
    """Only the values that could be measured and compared. The population may have none."""

    measurement: Measurement
    questioned: Floats
    known: Floats
    population: Floats

    @property
    def typical(self) -> float:
        """The questioned value; of pooled parts, their median."""
        return float(np.median(self.questioned))

    @property
    def within_known(self) -> bool:
        return bool(self.known.min() <= self.typical <= self.known.max())


def population_of(gallery: Gallery, writer: str) -> list[Writing]:
    """Other writers' genuine samples, evenly spread over the gallery."""
    table = gallery.table
    ids = table.index[(table["writer"] != writer) & ~table["simulation"]]
    chosen = np.linspace(0, len(ids) - 1, min(len(ids), POPULATION_SAMPLES)).round().astype(int)
    return list(gallery.references(ids[chosen].tolist()).values())


def copies_of(questioned: Writing, kind: Kind, references: References) -> dict[int, Writing]:
    """The references that repeat the same movement, and so can be aligned with it."""
    text = questioned.details.text
    return {
        sample: writing
        for sample, writing in references.items()
        if kind == "signature" or (text and writing.details.text == text)
    }


def item_ranges(
    questioned: Sequence[Writing],
    kind: Kind,
    references: References,
    population: Sequence[Writing] = (),
    *,
    same_device: bool,
    stored: Sequence[Measured] = (),
) -> list[Range]:
    """Against copies of the same writing where there are any, and else against all references.

    A result's `stored` values stand for the two sides, where it has any.
    """
    first, *others = questioned
    copies = {} if others and kind == "text" else copies_of(first, kind, references)
    if copies and kind == "text":
        population = [w for w in population if w.details.text == first.details.text]
    known = list((copies or references).values())
    fresh: list[Range] = []
    if population or not stored:
        fresh = measurement_ranges(
            questioned, known, population, same_device=same_device, same_text=bool(copies)
        )
    of_others = {found.measurement.name: found.population for found in fresh}
    return [
        Range(
            MEASUREMENTS[NAMES.index(each.name)],
            np.array(each.questioned),
            np.array(each.known),
            of_others.get(each.name, np.empty(0)),
        )
        for each in stored
    ] or fresh


def unreliable(sample: Sample) -> Flags:
    """For each of `MEASUREMENTS`, whether a low rate or a saturated sensor makes it no evidence."""
    found = quality(sample)
    coarse, saturated = 0 < (found.rate or 0) < LOW_RATE, (found.saturation or 0) > SATURATED_SHARE
    return (_NEED_FINE_SAMPLING & coarse) | (_PRESSURES & saturated)


def measurement_ranges(
    questioned: Sequence[Writing],
    known: Sequence[Writing],
    population: Sequence[Writing],
    *,
    same_device: bool,
    same_text: bool,
) -> list[Range]:
    """In the unit of the first questioned part. What grows with the text needs `same_text`."""
    first = questioned[0]
    device = Device.of(first)

    def measured(writings: Sequence[Writing], stated: bool | None = None) -> Floats:
        rows = np.empty((len(writings), len(MEASUREMENTS)))
        for row, writing in zip(rows, writings, strict=True):
            alike = not device.difference(Device.of(writing)) if stated is None else stated
            row[:] = np.where(unreliable(writing.sample), np.nan, measure(writing.sample))
            if not alike:
                row[_DEVICE_BOUND] = np.nan
            if not share_a_scale(first.sample, writing.sample, same_device=alike):
                row[_UNIT_BOUND] = np.nan
        return rows.T

    sides = measured(questioned), measured(known, same_device), measured(population)
    ranges = []
    for measurement, *columns in zip(MEASUREMENTS, *sides, strict=True):
        values = [column[~np.isnan(column)] for column in columns]
        if len(values[0]) and len(values[1]) and (same_text or not measurement.grows_with_text):
            if measurement.circular:
                centre = values[1][0]
                values = [centre + circular_difference(side, centre) for side in values]
            ranges.append(Range(measurement, *values))
    return ranges
