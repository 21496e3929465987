"""Speed, acceleration, jerk, direction and curvature, never measured across a lift."""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Flags, Floats, Sample


@dataclass(frozen=True, eq=False)
class Kinematics:
    """One value for each point of the sample, in its length unit, seconds and radians.

    NaN marks what cannot be measured: a point in the air, a stroke of one point, the direction
    of a pen at rest, and every rate of a sample without time.
    """

    vx: Floats
    vy: Floats
    speed: Floats
    acceleration: Floats
    """Along the path: the rate of change of speed."""
    jerk: Floats
    """The length of the third derivative of position."""
    direction: Floats
    curvature: Floats
    """Positive where the pen turns anticlockwise."""


def inked_steps(sample: Sample) -> Flags:
    """For each pair of neighbouring points, whether the pen drew the step between them."""
    return sample.contact[1:] & sample.contact[:-1] & (sample.stroke[1:] == sample.stroke[:-1])


def derivative(values: Floats, over: Floats, joined: Flags) -> Floats:
    """Central differences within runs of `joined` steps, one-sided at their ends."""
    index = np.arange(len(values))
    before = index - np.concatenate(([False], joined))
    after = index + np.concatenate((joined, [False]))
    span = over[after] - over[before]
    return (values[after] - values[before]) / np.where(span > 0, span, np.nan)


def kinematics(sample: Sample) -> Kinematics:
    joined = inked_steps(sample)
    # Direction and curvature belong to the shape, so any rising parameter serves for them.
    clock = np.arange(len(sample), dtype=float) if sample.time is None else sample.time
    vx, vy = derivative(sample.x, clock, joined), derivative(sample.y, clock, joined)
    ax, ay = derivative(vx, clock, joined), derivative(vy, clock, joined)
    speed = np.hypot(vx, vy)
    moving = np.where(speed > 0, speed, np.nan)
    direction = np.arctan2(vy / moving, vx / moving)
    curvature = (vx * ay - vy * ax) / moving**3
    if sample.time is None:
        missing = np.full(len(sample), np.nan)
        return Kinematics(missing, missing, missing, missing, missing, direction, curvature)
    jerk = np.hypot(derivative(ax, clock, joined), derivative(ay, clock, joined))
    return Kinematics(vx, vy, speed, derivative(speed, clock, joined), jerk, direction, curvature)
