"""Kutzner et al. 2019, features 19 to 51."""

import math

import numpy as np

from core.features.feature import Feature
from core.features.kutzner.geometrical import UNDEFINED
from core.features.kutzner.temporal import TIME, time_moving
from core.features.kutzner.warping import LONGEST, halves_distance
from core.features.quantities import ratio
from core.features.smoothing import count_swings
from core.features.trace import Trace, greatest
from core.ink.sample import Floats

_MOMENT = f"{UNDEFINED} Taken as a moment of the points."
_VALUE = "The text repeats features 60 to 63. We follow the name: the velocity itself, signed."
_REVERSALS = "The paper's “number of points” is read as the name suggests: zeros of the velocity."
_MOVING = "Read as the points that moved along this axis, or it would repeat feature 24."


def _deviation(trace: Trace, axis: int) -> float:
    """Equation 10."""
    return math.sqrt(ratio(trace.moments[axis] * len(trace), len(trace) - 1))


def _reversals_by_speed(trace: Trace, values: Floats) -> float:
    """Equation 19."""
    return ratio(sum(count_swings(values, trace.ink.stroke, 0.0)), trace.mean_speed)


def _balance(trace: Trace, x_power: int, y_power: int) -> float:
    x, y = trace.centred
    terms = math.prod([x] * x_power + [y] * y_power)
    return ratio(np.sum(terms), np.abs(terms).sum())


def _spread(trace: Trace) -> float:
    xx, yy, _ = trace.moments
    return math.sqrt(xx + yy)


def _elongation(trace: Trace) -> float:
    xx, yy, xy = trace.moments
    return ratio(math.hypot(xx - yy, 2 * xy), xx + yy)


def _flatness(trace: Trace) -> float:
    xx, yy, _ = trace.moments
    return ratio(xx - yy, xx + yy)


# fmt: off
STATISTICAL = (
    Feature("STAT_POINTS", "", "Points in contact.", "n", len),
    Feature("STAT_SEGMENTS", "", "Strokes.", "S", lambda t: t.strokes),
    Feature("STAT_NUM_STROKES", "", "Times the pen was lifted.", "S", lambda t: t.strokes,
            reading="The last lift counts, so this equals feature 20, as the paper says."),
    Feature("STAT_STANDARD_DERIVATION_X", "{length}", "Standard deviation of x.",
            "√(Σ (x − x̄)² / (n − 1))", lambda t: _deviation(t, 0),
            reading="The sum takes in all n points."),
    Feature("STAT_STANDARD_DERIVATION_Y", "{length}", "Standard deviation of y.",
            "√(Σ (y − ȳ)² / (n − 1))", lambda t: _deviation(t, 1), reading="As feature 22."),
    Feature("STAT_MEAN_NUMBER_POINTS/SEGMENT", "", "Points in a stroke.",
            "n / S", lambda t: len(t) / t.strokes,
            reading="The formula sums x. We follow the name."),
    Feature("STAT_DTW_Y", "{length}", "How unlike the two halves of the writing are in y.",
            "DTW(first ⌊n/2⌋ values of y, the rest), with cost abs(a − b)",
            lambda t: halves_distance(t.y),
            reading=f"The series is split in the middle. Over {LONGEST:,} points, it is thinned "
                    "to that many and the distance scaled back up."),
    Feature("STAT_DTW_X", "{length}", "How unlike the two halves of the writing are in x.",
            "the same of x", lambda t: halves_distance(t.x), reading="As feature 25."),
    Feature("STAT_DTW_T", "s", "How far apart the two halves of the writing are in time.",
            "the same of t", lambda t: halves_distance(t.time), TIME,
            reading="As feature 25.", needs_pauses=True),
    Feature("STAT_RELATION_VX_NEGATIVE", "s²/{length}", "Time moving left, over mean speed.",
            "feature 66 / v", lambda t: ratio(time_moving(t, t.steps.real < 0), t.mean_speed),
            TIME),
    Feature("STAT_RELATION_VX_POSITIVE", "s²/{length}", "Time moving right, over mean speed.",
            "feature 64 / v", lambda t: ratio(time_moving(t, t.steps.real >= 0), t.mean_speed),
            TIME),
    Feature("STAT_RELATION_VY_NEGATIVE", "s²/{length}", "Time moving down, over mean speed.",
            "feature 67 / v", lambda t: ratio(time_moving(t, t.steps.imag < 0), t.mean_speed),
            TIME),
    Feature("STAT_RELATION_VY_POSITIVE", "s²/{length}", "Time moving up, over mean speed.",
            "feature 65 / v", lambda t: ratio(time_moving(t, t.steps.imag >= 0), t.mean_speed),
            TIME),
    Feature("STAT_MEDIAN_X", "{length}", "Median horizontal position.",
            "median x", lambda t: float(np.median(t.x)),
            reading="The usual median: Equation 17 swaps odd and even."),
    Feature("STAT_MEDIAN_Y", "{length}", "Median vertical position.",
            "median y", lambda t: float(np.median(t.y)), reading="As feature 32."),
    Feature("STAT_MIN_VX", "{length}/s", "Least horizontal velocity.",
            "min vx", lambda t: -greatest(-t.motion.vx), TIME, reading=_VALUE),
    Feature("STAT_MIN_VY", "{length}/s", "Least vertical velocity.",
            "min vy", lambda t: -greatest(-t.motion.vy), TIME, reading="As feature 34."),
    Feature("STAT_MAX_VX", "{length}/s", "Greatest horizontal velocity.",
            "max vx", lambda t: greatest(t.motion.vx), TIME, reading="As feature 34."),
    Feature("STAT_MAX_VY", "{length}/s", "Greatest vertical velocity.",
            "max vy", lambda t: greatest(t.motion.vy), TIME, reading="As feature 34."),
    Feature("STAT_RELATION_VX_MAX", "s²/{length}",
            "When horizontal velocity peaks, over mean speed.",
            "feature 60 / v", lambda t: ratio(t.time_of_greatest(t.motion.vx), t.mean_speed),
            TIME, needs_pauses=True),
    Feature("STAT_RELATION_NVxz", "s/{length}", "Turns between left and right, over mean speed.",
            "reversals of x within strokes / v", lambda t: _reversals_by_speed(t, t.x), TIME,
            reading=_REVERSALS),
    Feature("STAT_RELATION_NVyz", "s/{length}", "Turns between up and down, over mean speed.",
            "reversals of y within strokes / v", lambda t: _reversals_by_speed(t, t.y), TIME,
            reading="As feature 39."),
    Feature("STAT_VERTICAL_SKEWNESS", "", "Whether the ink trails further up than down.",
            "b(0, 3)", lambda t: _balance(t, 0, 3), reading=_MOMENT),
    Feature("STAT_SPREADNESS", "{length}", "How far the ink spreads from its centre.",
            "√(μ20 + μ02)", _spread, reading="As feature 41."),
    Feature("STAT_INERTIAL_RATIO", "", "Elongation: 0 for a circle, 1 for a straight line.",
            "√((μ20 − μ02)² + 4 μ11²) / (μ20 + μ02)", _elongation, reading="As feature 41."),
    Feature("STAT_ASPECT_RATIO", "", "1 for level ink, −1 for upright ink.",
            "(μ20 − μ02) / (μ20 + μ02)", _flatness, reading="As feature 41."),
    Feature("STAT_HORIZONTAL_SKEWNESS", "", "Whether the ink trails further right than left.",
            "b(3, 0)", lambda t: _balance(t, 3, 0), reading="As feature 41."),
    Feature("STAT_BALANCE_HORIZONTAL_EXTENSION", "", "Whether the ink is wider above than below.",
            "b(2, 1)", lambda t: _balance(t, 2, 1), reading="As feature 41."),
    Feature("STAT_BALANCE_VERTICAL_EXTENSION", "", "Whether the ink is taller right than left.",
            "b(1, 2)", lambda t: _balance(t, 1, 2), reading="As feature 41."),
    Feature("STAT_DWH", "", "Width over height.", "W / H", lambda t: ratio(t.width, t.height)),
    Feature("STAT_RELATION_POINTS_SPEED", "s/{length}", "Points over mean speed.",
            "n / v", lambda t: ratio(len(t), t.mean_speed), TIME),
    Feature("STAT_X_NUMBER_POINTS/SEGMENT", "", "Points in a stroke at which x changes.",
            "steps with Δx ≠ 0 / S", lambda t: np.count_nonzero(t.steps.real) / t.strokes,
            reading=_MOVING),
    Feature("STAT_Y_NUMBER_POINTS/SEGMENT", "", "Points in a stroke at which y changes.",
            "steps with Δy ≠ 0 / S", lambda t: np.count_nonzero(t.steps.imag) / t.strokes,
            reading="As feature 50."),
)
# fmt: on
