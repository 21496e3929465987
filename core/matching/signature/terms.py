"""The named terms of the score. In each, more means less alike."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from core.features.measurements import MEASUREMENTS, NAMES, Measurement
from core.ink.sample import Flags, Floats
from core.matching.signature.channels import Channels
from core.matching.signature.differences import SUMMARIES, ReferenceStatistics
from core.matching.signature.parameters import DEGREES_OF_FREEDOM, POPULATION_SHARE
from core.matching.signature.residuals import COMPARED

IMITATED = {
    "total_time": 1,
    "writing_time": 1,
    "normalised_jerk": 1,
    "speed_peaks": 1,
    "peak_pressure": -1,
}
"""Imitation raises or lowers these measurements, so a difference that way counts once more."""
_IMITATED, _WAY = [NAMES.index(name) for name in IMITATED], np.array(list(IMITATED.values()))


@dataclass(frozen=True)
class Term:
    """One number that the score weighs."""

    source: str
    """A function of `COMPARED`, a measurement, or the form as a whole."""
    form: str
    """Such as a summary, with "own" before it where it is set against the writer's own."""


TERMS = (
    *(Term(function, f"own {summary}") for summary in SUMMARIES for function in COMPARED),
    *(Term(function, summary) for summary in SUMMARIES for function in COMPARED),
    *(Term(name, "measured") for name in NAMES),
    *(Term(name, "as imitated") for name in IMITATED),
    Term("form", "different"),
)
ALIGNED_TERMS = 2 * len(SUMMARIES) * len(COMPARED)
DIFFERENT_FORM = TERMS.index(Term("form", "different"))
FINE_DETAIL = np.array([term.source in ("jerk", "tremor", "normalised_jerk") for term in TERMS])
"""Terms that depend as much on a device's noise as on the hand."""


def term_values(
    summary: Floats,
    measures: Floats,
    known: ReferenceStatistics,
    identity: Floats | float,
    usual: Floats,
) -> Floats:
    """A value for each of `TERMS`, NaN where there is none. Leading axes are kept.

    `summary` is (summary, function), and `identity` the log odds of the same signature. `usual` is
    the population's variance of each measure within one writer. A measure that lies z standard
    deviations from the known counts as log(1 + z²/n), which is the log density of Student's t with
    n degrees of freedom, up to a factor.
    """
    own = np.where(np.isnan(known.variance), usual, known.variance)
    z = (measures - known.centre) / np.sqrt(POPULATION_SHARE * usual + (1 - POPULATION_SHARE) * own)
    flat, far = (*summary.shape[:-2], -1), np.log1p(z**2 / DEGREES_OF_FREEDOM)
    return np.concatenate(
        (
            (summary - known.summary).reshape(flat),
            summary.reshape(flat),
            far,
            far[..., _IMITATED] * (_WAY * z[..., _IMITATED] > 0),
            np.maximum(-np.asarray(identity), 0)[..., None],
        ),
        axis=-1,
    )


@cache
def usable(channels: Channels) -> Flags:
    """Which of `TERMS` these channels can supply."""
    measured = {m.name for m in MEASUREMENTS if _can_measure(m, channels)} | {"form"}
    absent = set()
    if not channels.pressure:
        absent |= {"pressure", "pressure_change"}
    if not channels.angles:
        absent |= {"lean_x", "lean_y", "altitude"}
    if channels.timing == "none":
        absent |= {"speed", "tangential", "raw_speed"}
    aligned = [term.source not in absent for term in TERMS[:ALIGNED_TERMS]]
    return np.array(aligned + [term.source in measured for term in TERMS[ALIGNED_TERMS:]])


def _can_measure(measurement: Measurement, channels: Channels) -> bool:
    offered = {
        "time": channels.timing != "none",
        "pressure": channels.pressure,
        "azimuth": channels.angles,
        "altitude": channels.angles,
    }
    return (
        all(offered[channel] for channel in measurement.channels)
        and (channels.size or not measurement.depends_on_unit)
        and (channels.timing == "full" or not measurement.needs_pauses)
        and not measurement.circular  # the lean of the pen is compared along the path
    )
