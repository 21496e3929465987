"""What the pen did at each point, as curves fit to be looked at."""

from dataclasses import dataclass, replace

import numpy as np

from core.features.catalogue import UNIT_NAMES
from core.features.parameters import TIME_SIGMA, TIME_STEP
from core.features.smoothing import smooth
from core.ink.kinematics import Kinematics, inked_steps
from core.ink.sample import Floats, Sample


@dataclass(frozen=True, eq=False)
class Profile:
    label: str
    unit: str
    values: Floats
    """One for each point of the sample; NaN in the air, and where it cannot be measured."""


def profiles(sample: Sample) -> dict[str, Profile]:
    """Those that the sample has of speed, acceleration, jerk, pressure, azimuth and altitude."""
    ink, length = sample.ink(), UNIT_NAMES[sample.unit]
    curves: dict[str, tuple[str, Floats | None]] = {}
    if motion := _smoothed_motion(ink):
        curves["speed"] = f"{length}/s", motion.speed
        curves["acceleration"] = f"{length}/s²", motion.acceleration
        curves["jerk"] = f"{length}/s³", motion.jerk
    curves["pressure"] = "levels", ink.pressure
    curves["azimuth"] = "°", ink.azimuth
    curves["altitude"] = "°", ink.altitude

    found = {}
    for name, (unit, inked) in curves.items():
        if inked is not None:
            values = np.full(len(sample), np.nan)
            values[sample.contact] = inked
            found[name] = Profile(name.capitalize(), unit, values)
    return found


def progression(sample: Sample) -> Profile:
    """What profiles are drawn against: time, or without a clock the length of line so far."""
    if sample.time is not None:
        return Profile("Time", "s", sample.time)
    steps = np.hypot(np.diff(sample.x), np.diff(sample.y)) * inked_steps(sample)
    return Profile("Length of line", UNIT_NAMES[sample.unit], np.append(0, steps.cumsum()))


def _smoothed_motion(ink: Sample) -> Kinematics | None:
    """Filtered as the measurements are, since each derivative magnifies a tablet's rounding."""
    drawn = inked_steps(ink)
    if ink.time is None or not drawn.any():
        return None
    sigma = TIME_SIGMA * TIME_STEP / max(float(np.median(np.diff(ink.time)[drawn])), 1e-4)
    stroke = ink.stroke.astype(np.int64)
    # Filtering the clock with the positions keeps uneven time stamps from showing as speed.
    x, y, time = (smooth(np.array(v, float), stroke, sigma) for v in (ink.x, ink.y, ink.time))
    return Kinematics(replace(ink, x=x, y=y, time=time))
