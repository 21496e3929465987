"""The named measurements as terms of the score: how far each lies from a writer's usual value."""

import numpy as np

from core.features.measurements import MEASUREMENTS, NAMES, comparable, measure
from core.features.quantities import circular_difference
from core.ink.sample import Floats, Integers, Sample

# The weight in any text, and a writer's spread on the comparable scale until the gallery shows it.
# The streams already hold most of what these say, so the weights are small except for what the
# streams leave out: size, the level of pressure and the pen's angles.
_ANY_TEXT = {
    "stroke_height": (0.005, 0.2),
    "slant": (0.01, 4.0),
    "curvature": (0.003, 0.15),
    "anticlockwise_share": (0.003, 10.0),
    "wavering": (0.003, 0.3),
    "mean_speed": (0.005, 0.15),
    "peak_speed": (0.01, 0.15),
    "relative_speed": (0.003, 0.15),
    "acceleration": (0.01, 0.2),
    "speed_variation": (0.003, 0.15),
    "rhythm": (0.003, 0.1),
    "normalised_jerk": (0.003, 0.5),
    "tremor": (0.003, 0.15),
    "hesitation": (0.003, 0.4),
    "stroke_length": (0.003, 0.25),
    "air_share": (0.003, 10.0),
    "pause": (0.005, 0.3),
    "mean_pressure": (0.06, None),
    "peak_pressure": (0.06, None),
    "pressure_variation": (0.005, 0.2),
    "azimuth": (0.04, 10.0),
    "azimuth_variation": (0.005, 0.3),
    "altitude": (0.04, 4.0),
    "altitude_variation": (0.005, 0.3),
}
_SAME_TEXT_WEIGHT = 0.03
_PRESSURE_SPREAD = 0.15
"""Of the gallery's mean level, since every device has levels of its own."""
_PRIOR_SAMPLES = 5
_TAIL = 4
"""Degrees of freedom of Student's t, under which one wild measurement cannot decide the score."""

ANY_TEXT_WEIGHTS = np.array([_ANY_TEXT.get(name, (0.0,))[0] for name in NAMES])
SAME_TEXT_WEIGHTS = np.maximum(ANY_TEXT_WEIGHTS, _SAME_TEXT_WEIGHT)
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
    if not values[NAMES.index("pressure_variation")] > 1e-6:
        values[_PRESSURES] = np.nan
    return values


def averageable(sample: Sample) -> Floats:
    """The comparable values with the pen's direction as a cosine, and its sine appended."""
    values = comparable(measured(sample))
    azimuth = np.radians(values[_AZIMUTH])
    values[_AZIMUTH] = np.cos(azimuth)
    return np.append(values, np.sin(azimuth))


def from_averageable(rows: Floats) -> Floats:
    values = rows[:, :-1].astype(float)
    values[:, _AZIMUTH] = np.degrees(np.arctan2(rows[:, -1], rows[:, _AZIMUTH]))
    return values


def differences(first: Floats, second: Floats) -> Floats:
    gaps = first - second
    gaps[:, _AZIMUTH] = circular_difference(gaps[:, _AZIMUTH], 0.0)
    return gaps


def likeness(questioned: Floats, known: Floats, spreads: Floats) -> Floats:
    """The log density of each difference: 0 at best, NaN where either side lacks the value."""
    return -(_TAIL + 1) / 2 * np.log1p((differences(questioned, known) / spreads) ** 2 / _TAIL)


def usual_spreads(values: Floats, means: Floats, groups: Integers) -> Floats:
    """How far a sample lies from the mean of its group, pooled over the groups."""
    known = np.isfinite(values)
    level = np.abs(np.where(known, values, 0)).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    prior = np.array([_ANY_TEXT.get(name, (0, 0.3))[1] or np.nan for name in NAMES])
    prior[NAMES.index("line_slope")] = 5.0
    prior = np.where(np.isnan(prior), _PRESSURE_SPREAD * level + 1e-9, prior)
    gaps = differences(values, means[groups])
    freedom = (1 - 1 / np.bincount(groups)[groups]) @ np.isfinite(gaps)
    squares = np.nansum(gaps**2, axis=0)
    return np.sqrt((squares + _PRIOR_SAMPLES * prior**2) / (freedom + _PRIOR_SAMPLES))
