"""The named measurements as terms of the score: how far each lies from a writer's usual value."""

import numpy as np

from core.features.measurements import MEASUREMENTS, NAMES, comparable, measure
from core.features.quantities import circular_difference
from core.ink.sample import Floats, Integers, Sample
from core.matching.text.parameters import (
    PRESSURE_SPREAD,
    SAME_TEXT_PRESSURE,
    SAME_TEXT_TRAIT_WEIGHT,
    TRAIT_FREEDOM,
    TRAIT_PRIOR_SAMPLES,
    TRAIT_SPREADS,
    TRAIT_WEIGHTS,
)
from core.matching.text.pieces import is_graded

ANY_TEXT_WEIGHTS = np.array([TRAIT_WEIGHTS.get(name, 0.0) for name in NAMES])
_LEVELS = np.isin(NAMES, ("mean_pressure", "peak_pressure"))
SAME_TEXT_WEIGHTS = np.where(_LEVELS, SAME_TEXT_PRESSURE[1], SAME_TEXT_TRAIT_WEIGHT)
DEVICE_BOUND = np.array([m.group in ("pressure", "pen angles") for m in MEASUREMENTS])
UNIT_BOUND = np.array([m.depends_on_unit for m in MEASUREMENTS])

_AZIMUTH = NAMES.index("azimuth")
_NEEDS_PAUSES = np.array([m.needs_pauses for m in MEASUREMENTS])
_PRESSURES = np.array([m.group == "pressure" for m in MEASUREMENTS])


def measured(sample: Sample) -> Floats:
    """As `measure`, less what a filled-in pause or a constant pressure would only pretend."""
    values = measure(sample)
    if not sample.pauses_measured:
        values[_NEEDS_PAUSES] = np.nan
    if sample.pressure is None or not is_graded(sample.pressure[sample.contact]):
        values[_PRESSURES] = np.nan
    return values


def averageable(sample: Sample) -> Floats:
    """The comparable values with the pen's direction as a cosine, and its sine appended."""
    values = comparable(measured(sample))
    azimuth = np.radians(values[_AZIMUTH])
    values[_AZIMUTH] = np.cos(azimuth)
    return np.append(values, np.sin(azimuth))


def from_averageable(rows: Floats) -> Floats:
    """The inverse of `averageable` for rows of its values, shaped (rows, measurements)."""
    values = rows[:, :-1].astype(float)
    values[:, _AZIMUTH] = np.degrees(np.arctan2(rows[:, -1], rows[:, _AZIMUTH]))
    return values


def differences(first: Floats, second: Floats) -> Floats:
    """Row by row, with the pen's direction taken the short way round."""
    gaps = first - second
    gaps[:, _AZIMUTH] = circular_difference(gaps[:, _AZIMUTH], 0.0)
    return gaps


def likeness(questioned: Floats, known: Floats, spreads: Floats) -> Floats:
    """The log density of each difference under Student's t, shaped (rows, measurements).

    It is 0 at best, and NaN where either side lacks the value.
    """
    apart = differences(questioned, known) / spreads
    return -(TRAIT_FREEDOM + 1) / 2 * np.log1p(apart**2 / TRAIT_FREEDOM)


def usual_spreads(values: Floats, means: Floats, groups: Integers) -> Floats:
    """How far a sample lies from the mean of its group, pooled over the groups."""
    known = np.isfinite(values)
    level = np.abs(np.where(known, values, 0)).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    prior = np.array([TRAIT_SPREADS.get(name, TRAIT_SPREADS["other"]) for name in NAMES])
    prior = np.where(_LEVELS, PRESSURE_SPREAD * level + 1e-9, prior)
    gaps = differences(values, means[groups])
    freedom = (1 - 1 / np.bincount(groups)[groups]) @ np.isfinite(gaps)
    squares = np.nansum(gaps**2, axis=0)
    return np.sqrt((squares + TRAIT_PRIOR_SAMPLES * prior**2) / (freedom + TRAIT_PRIOR_SAMPLES))
