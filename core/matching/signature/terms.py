"""The named terms of the score. In each, more means less alike."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from core.features.measurements import MEASUREMENTS, NAMES, Measurement
from core.ink.sample import Flags, Floats
from core.matching.signature.channels import Channels
from core.matching.signature.differences import (
    DISTANCE,
    SUMMARIES,
    ReferenceStatistics,
    likeness_of_form,
)
from core.matching.signature.parameters import POPULATION_SHARE, SAME_FORM
from core.matching.signature.residuals import COMPARED

SLOWER = ("total_time", "writing_time", "normalised_jerk", "speed_peaks")
"""Simulation raises these, so a rise counts once more."""


@dataclass(frozen=True)
class Term:
    source: str
    """A function of `COMPARED`, a measurement, or the form as a whole."""
    form: str
    """Such as a summary, with "own" before it where it is set against the writer's own."""


TERMS = (
    *(Term(function, f"own {summary}") for summary in SUMMARIES for function in COMPARED),
    *(Term(function, summary) for summary in SUMMARIES for function in COMPARED),
    *(Term(name, "measured") for name in NAMES),
    *(Term(name, "slower") for name in SLOWER),
    Term("form", "unlike"),
)
ALIGNED_TERMS = 2 * len(SUMMARIES) * len(COMPARED)
FINE_DETAIL = np.array([term.source in ("jerk", "tremor", "normalised_jerk") for term in TERMS])
"""Terms that depend as much on a device's noise as on the hand."""

_SLOWER = [NAMES.index(name) for name in SLOWER]


def term_values(
    summary: Floats, measures: Floats, known: ReferenceStatistics, usual: Floats
) -> Floats:
    """A value for each of `TERMS`, NaN where there is none. Leading axes are kept.

    `usual` is the population's variance of each measure within one writer.
    """
    own = np.where(np.isnan(known.variance), usual, known.variance)
    z = (measures - known.centre) / np.sqrt(POPULATION_SHARE * usual + (1 - POPULATION_SHARE) * own)
    flat = (*summary.shape[:-2], -1)
    return np.concatenate(
        (
            (summary - known.summary).reshape(flat),
            summary.reshape(flat),
            np.log1p(z**2 / 4),
            np.log1p(np.maximum(z[..., _SLOWER], 0) ** 2 / 4),
            np.maximum(SAME_FORM - likeness_of_form(summary[..., DISTANCE, :]), 0)[..., None],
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
