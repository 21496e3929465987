"""Every expected value was worked out on paper from this shape.

    stroke  points (x, y) at time t                      steps                     length
    1       (0,4) 0   (3,8) 1   (9,0) 2    (6,4) 4       (3,4) (6,-8) (-3,4)       20
    2       (14,12) 6 (9,0) 7   (15,8) 9   (15,5) 11     (-5,-12) (6,8) (0,-3)     26
    3       (1,4) 12, a dot                                                        0

The mean point is (8, 5). About it, Σx² = 278, Σy² = 120 and Σxy = 55. The velocities are
(3, 4) (4.5, -2) (1, -4/3) (-1.5, 2) and (-5, -12) (1/3, -4/3) (1.5, 1.25) (0, -1.5).
"""

import math
from math import hypot, sqrt

import numpy as np
import pytest

from core.features.kutzner.warping import LONGEST, halves_distance
from core.features.sets import FEATURE_SETS
from tests.features.shapes import drawn

KUTZNER = FEATURE_SETS["kutzner"]
SHAPE = drawn(
    [(0, 4, 0), (3, 8, 1), (9, 0, 2), (6, 4, 4)],
    [(14, 12, 6), (9, 0, 7), (15, 8, 9), (15, 5, 11)],
    [(1, 4, 12)],
)


def atan(slope):
    return math.degrees(math.atan(slope))


def acos(cosine):
    return math.degrees(math.acos(cosine))


SPEED = 46 / 9
LEANS, WEIGHTS = np.array([-atan(6 / 8), atan(5 / 12), 0]), [64 / 10, 144 / 13, 3]
SLANT = np.average(LEANS, weights=WEIGHTS)

EXPECTED = {
    "GEO_REGRESSION_LOWER_HORANGLE": 4 + 0 + 4 + 0 + 4,
    "GEO_REGRESSION_ON_HORANGLE": 5,
    "GEO_CENTRAL_POINT": 8,
    "GEO_REGRESSION_UPPER_HORANGLE": 8 + 12 + 8,
    "GEO_EUCLID": 46 / 3,
    "GEO_POINT_ANGLE": (0 + atan(7)) / 2,
    "GEO_HORIZONTAL_POINT_ANGLE": (0 + atan((6 / 10 - 1 / 11) / (1 + 6 / 10 + 1 / 11)) + 0) / 3,
    "GEO_SPHI": (20 / 6 + 26 / sqrt(50)) / 2,
    "GEO_HYP_ANGLE": (acos(16 / 4 / sqrt(52)) + acos(270 / sqrt(340 * 250)) + 0) / 3,
    "GEO_REG_ANGLE": (atan(-24 / 45) + atan(31.75 / 24.75)) / 2,
    "GEO_WORD_WIDTH": 15,
    "GEO_WORD_HEIGHT": 12,
    "GEO_SURFACE": 180,
    "GEO_SLANT_AMPLITUDE": sqrt(np.average(LEANS**2, weights=WEIGHTS) - SLANT**2),
    "GEO_SLANT": SLANT,
    "GEO_ORIENTATION": atan(110 / 158) / 2,
    "GEO_WIDTH": (9 + 6 + 0) / 3,
    "GEO_HEIGHT": (8 + 12 + 0) / 3,
    "STAT_POINTS": 9,
    "STAT_SEGMENTS": 3,
    "STAT_NUM_STROKES": 3,
    "STAT_STANDARD_DERIVATION_X": sqrt(278 / 8),
    "STAT_STANDARD_DERIVATION_Y": sqrt(120 / 8),
    "STAT_MEAN_NUMBER_POINTS/SEGMENT": 3,
    "STAT_DTW_Y": 17,
    "STAT_DTW_X": 37,
    "STAT_DTW_T": 34,
    "STAT_RELATION_VX_NEGATIVE": 3 / SPEED,
    "STAT_RELATION_VX_POSITIVE": 6 / SPEED,
    "STAT_RELATION_VY_NEGATIVE": 4 / SPEED,
    "STAT_RELATION_VY_POSITIVE": 5 / SPEED,
    "STAT_MEDIAN_X": 9,
    "STAT_MEDIAN_Y": 4,
    "STAT_MIN_VX": -5,
    "STAT_MIN_VY": -12,
    "STAT_MAX_VX": 4.5,
    "STAT_MAX_VY": 4,
    "STAT_RELATION_VX_MAX": 1 / SPEED,
    "STAT_RELATION_NVxz": 2 / SPEED,
    "STAT_RELATION_NVyz": 4 / SPEED,
    "STAT_VERTICAL_SKEWNESS": 144 / 650,
    "STAT_SPREADNESS": sqrt(398 / 9),
    "STAT_INERTIAL_RATIO": hypot(158, 110) / 398,
    "STAT_ASPECT_RATIO": 158 / 398,
    "STAT_HORIZONTAL_SKEWNESS": -84 / 1892,
    "STAT_BALANCE_HORIZONTAL_EXTENSION": 347 / 601,
    "STAT_BALANCE_VERTICAL_EXTENSION": 345 / 469,
    "STAT_DWH": 15 / 12,
    "STAT_RELATION_POINTS_SPEED": 9 / SPEED,
    "STAT_X_NUMBER_POINTS/SEGMENT": 5 / 3,
    "STAT_Y_NUMBER_POINTS/SEGMENT": 6 / 3,
    "TEMP_TIME": 12,
    "TEMP_RELATIVE_WRITING_DURATION": 9 / 12,
    "TEMP_TIME_V_MAX": 6,
    "TEMP_RELATION_TIME_GAP_ALL": 12 / 2,
    "TEMP_TIME_MIN_X": 0,
    "TEMP_TIME_MIN_Y": 2,
    "TEMP_TIME_MAX_X": 9,
    "TEMP_TIME_MAX_Y": 6,
    "TEMP_TIME_VX_MAX": 1,
    "TEMP_TIME_VY_MAX": 0,
    "TEMP_TIME_VX_MIN": 6,
    "TEMP_TIME_VY_MIN": 6,
    "TEMP_TIME_X_POS": 6,
    "TEMP_TIME_Y_POS": 5,
    "TEMP_TIME_X_NEG": 3,
    "TEMP_TIME_Y_NEG": 4,
}


def measured(sample):
    return dict(zip(KUTZNER.names, KUTZNER.measure(sample), strict=True))


def test_the_features_are_the_papers_in_its_order():
    assert KUTZNER.names == list(EXPECTED)
    assert [KUTZNER.groups.count(g) for g in dict.fromkeys(KUTZNER.groups)] == [18, 33, 16]


@pytest.mark.parametrize("name", EXPECTED)
def test_value_on_the_worked_shape(name):
    assert measured(SHAPE)[name] == pytest.approx(EXPECTED[name])


def test_the_five_peaks_of_velocity_are_told_apart():
    steps = [(9, 0), (0, 8), (-7, 0), (0, -6), (8, 7)]
    values = measured(drawn(*([(0, 0, 2 * n), (*to, 2 * n + 1)] for n, to in enumerate(steps))))
    peaks = ("VX_MAX", "VY_MAX", "VX_MIN", "VY_MIN", "V_MAX")
    assert [values[f"TEMP_TIME_{peak}"] for peak in peaks] == [0, 2, 4, 6, 8]


def test_thinning_a_long_series_keeps_the_scale_of_its_distance():
    assert halves_distance(np.repeat([0.0, 1.0], 50 * LONGEST)) == pytest.approx(50 * LONGEST)
