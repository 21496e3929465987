"""Kutzner et al. 2019, features 1 to 18."""

import math

import numpy as np

from core.features.feature import Feature
from core.features.quantities import downstroke_leans, line_slope, ratio, slant
from core.features.trace import Trace, measurable
from core.ink.sample import Floats

AXIS_BAND = 0.05  # of the height, to either side of the mean
CENTRE_SHIFT = 8  # length units, Equation 6

UNDEFINED = "Named but not defined in the paper."


def _mean(values: Floats) -> float:
    return ratio(values.sum(), len(values))


def _height_sum(trace: Trace, side: int) -> float:
    """Equations 1, 2 and 4, for the points below (-1), on (0) or above (1) the axis."""
    above = trace.centred[1]
    sides = np.sign(above) * (np.abs(above) > AXIS_BAND * trace.height)
    return float(trace.y[sides == side].sum())


def _point_angle(trace: Trace) -> float:
    """Equation 5."""
    first, last = trace.stroke_ends
    chords = (last - first)[last != first]
    return _mean(np.degrees(np.arctan2(np.abs(chords.imag), np.abs(chords.real))))


def _horizontal_point_angle(trace: Trace) -> float:
    """Equation 6, multiplied through by both runs so that an upright line divides by nothing."""
    centres = np.add(*trace.stroke_boxes) / 2 - CENTRE_SHIFT
    first, last = (centres - end for end in trace.stroke_ends)
    one, other = np.abs(first.imag * last.real), np.abs(last.imag * first.real)
    return _mean(np.degrees(np.arctan2(one - other, np.abs(first.real * last.real) + one + other)))


def _length_to_chord(trace: Trace) -> float:
    """Equation 7."""
    first, last = trace.stroke_ends
    is_open = first != last
    return _mean(trace.stroke_lengths[is_open] / np.abs(last - first)[is_open])


def _angle_between_ends(trace: Trace) -> float:
    """Equation 8."""
    first, last = trace.stroke_ends
    turns = last * first.conj()
    return _mean(np.abs(np.angle(turns[turns != 0], deg=True)))


def _regression_angle(trace: Trace) -> float:
    """Equation 9."""
    bounds = zip(trace.starts, trace.stops, strict=True)
    return _mean(measurable(np.array([line_slope(trace.x[a:b], trace.y[a:b]) for a, b in bounds])))


def _slant_amplitude(trace: Trace) -> float:
    leans, weights = downstroke_leans(trace.steps)
    return math.sqrt(ratio((leans - slant(trace.steps)) ** 2 @ weights, weights.sum()))


def _orientation(trace: Trace) -> float:
    xx, yy, xy = trace.moments
    return math.degrees(math.atan2(2 * xy, xx - yy)) / 2 if xx + yy else math.nan


def _mean_stroke_size(trace: Trace) -> complex:
    lower_left, upper_right = trace.stroke_boxes
    return complex((upper_right - lower_left).mean())


# fmt: off
GEOMETRICAL = (
    Feature("GEO_REGRESSION_LOWER_HORANGLE", "{length}",
            "Summed heights of the points below the horizontal axis.",
            "Σ y over y < ȳ − 0.05 H", lambda t: _height_sum(t, -1),
            reading="The text speaks of points and the name of an angle. We follow the formula, "
                    "with the axis at the mean height."),
    Feature("GEO_REGRESSION_ON_HORANGLE", "{length}",
            "Summed heights of the points on the horizontal axis.",
            "Σ y over abs(y − ȳ) ≤ 0.05 H", lambda t: _height_sum(t, 0),
            reading="The paper tests for equality, which almost never holds. We allow a band."),
    Feature("GEO_CENTRAL_POINT", "{length}", "Mean horizontal position.",
            "x̄", lambda t: _mean(t.x)),
    Feature("GEO_REGRESSION_UPPER_HORANGLE", "{length}",
            "Summed heights of the points above the horizontal axis.",
            "Σ y over y > ȳ + 0.05 H", lambda t: _height_sum(t, 1), reading="As feature 1."),
    Feature("GEO_EUCLID", "{length}", "Mean length of a stroke.",
            "L / S", lambda t: _mean(t.stroke_lengths),
            reading="The distances between a stroke's neighbouring points are summed."),
    Feature("GEO_POINT_ANGLE", "°", "Steepness of the chord between a stroke's ends.",
            "⟨atan(abs(Δy) / abs(Δx)) of the chord⟩", _point_angle,
            reading="A stroke that ends where it began is left out."),
    Feature("GEO_HORIZONTAL_POINT_ANGLE", "°",
            "Angle between a stroke's ends, seen from 8 units left of its centre.",
            "⟨atan((m₁ − m₂) / (1 + m₁ + m₂))⟩, with m the absolute slope to each end",
            _horizontal_point_angle, fixed_length=True,
            reading="As printed, with the centre of the stroke's box. The 8 is in the sample's "
                    "own unit."),
    Feature("GEO_SPHI", "", "A stroke's length over the distance between its ends.",
            "⟨length / chord⟩", _length_to_chord, reading="As feature 6."),
    Feature("GEO_HYP_ANGLE", "°", "Angle between a stroke's ends, seen from the origin.",
            "⟨acos(a₁·a₂ / (‖a₁‖ ‖a₂‖))⟩", _angle_between_ends,
            reading="A stroke with an end at the origin is left out."),
    Feature("GEO_REG_ANGLE", "°", "Slope of a stroke's regression line.",
            "⟨atan(μ11 / μ20) of the stroke⟩", _regression_angle,
            reading="All points count. An upright stroke gives 90°, and a dot is left out."),
    Feature("GEO_WORD_WIDTH", "{length}", "Width of the ink.", "W", lambda t: t.width),
    Feature("GEO_WORD_HEIGHT", "{length}", "Height of the ink.", "H", lambda t: t.height),
    Feature("GEO_SURFACE", "{length}²", "Area of the box around the ink.",
            "W H", lambda t: t.width * t.height),
    Feature("GEO_SLANT_AMPLITUDE", "°", "How much the slant varies.",
            "standard deviation of θ, weighted as in feature 15", _slant_amplitude,
            reading=UNDEFINED),
    Feature("GEO_SLANT", "°", "Lean of the downstrokes, positive to the right.",
            "mean lean θ of the downward steps, weighted by length × cos² θ",
            lambda t: slant(t.steps), reading=UNDEFINED),
    Feature("GEO_ORIENTATION", "°", "Slope of the ink's long axis.",
            "½ atan2(2 μ11, μ20 − μ02)", _orientation, reading=UNDEFINED),
    Feature("GEO_WIDTH", "{length}", "Mean width of a stroke.",
            "⟨max x − min x⟩", lambda t: _mean_stroke_size(t).real, reading=UNDEFINED),
    Feature("GEO_HEIGHT", "{length}", "Mean height of a stroke.",
            "⟨max y − min y⟩", lambda t: _mean_stroke_size(t).imag, reading=UNDEFINED),
)
# fmt: on
