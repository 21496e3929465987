"""Two straight strokes of six points, half a second apart, so that a tenth is two points.

The steps are 1 2 6 3 4 and 2 2 9 1 5 long. The series below were worked out from them on paper.
"""

import cmath
from itertools import accumulate
from math import cos, degrees, log, radians, sqrt
from statistics import fmean, pstdev

import pytest

from core.features.sets import FEATURE_SETS
from tests.features.shapes import drawn

HASAN = FEATURE_SETS["hasan"]

SPEEDS = [2, 3, 8, 9, 7, 8, 4, 4, 11, 10, 6, 10]
ACCELERATIONS = [2, 6, 6, 1, 1, 2, 0, 7, 6, 5, 0, 8]
PRESSURES = [10, 30, 60, 60, 50, 20, 90, 95, 80, 85, 70, 40]
RISES, FALLS = [40, 60, 10, 10], [-20, -60, -30, -30, -60]
AZIMUTHS = [350, 20, *[325, 25] * 4, 340, 350]
ALTITUDES = [40, 44, 50, 50, 50, 50, 52, 52, 52, 52, 60, 66]


def stroke(steps, start):
    along = accumulate(steps, initial=0)
    return [(0.6 * length, 0.8 * length, start + n / 2) for n, length in enumerate(along)]


SHAPE = drawn(
    stroke([1, 2, 6, 3, 4], 0),
    stroke([2, 2, 9, 1, 5], 4),
    pressure=PRESSURES,
    azimuth=AZIMUTHS,
    altitude=ALTITUDES,
)


def pair(bearing, half_angle):
    """The mean of two unit vectors on either side of a bearing."""
    return cmath.rect(cos(radians(half_angle)), radians(bearing))


def spread(mean_vector):
    return degrees(sqrt(-2 * log(abs(mean_vector))))


ALL_AZIMUTHS = (pair(5, 15) + 4 * pair(355, 30) + pair(345, 5)) / 6

EXPECTED = {
    "Speed mean": 82 / 12,
    "Speed std": pstdev(SPEEDS),
    "Max speed": 11,
    "First speed mean": 2.5,
    "First speed std": 0.5,
    "Last speed mean": 8,
    "Last speed std": 2,
    "Piv": 9 / 0.5,
    "Accel. mean": 44 / 12,
    "Accel. std": pstdev(ACCELERATIONS),
    "Max accel.": 8,
    "First accel. mean": 4,
    "First accel. std": 2,
    "Last accel. mean": 4,
    "Last accel. std": 4,
    "Pia": (18 - 2) / 0.5,
    "Pressure mean": 690 / 12,
    "Pressure std": pstdev(PRESSURES),
    "Max pressure": 95,
    "First pressure mean": 20,
    "First pressure std": 10,
    "Last pressure mean": 55,
    "Last pressure std": 15,
    "Azimuth mean": 360 + degrees(cmath.phase(ALL_AZIMUTHS)),
    "Azimuth std": spread(ALL_AZIMUTHS),
    "First azimuth mean": 5,
    "First azimuth std": spread(pair(5, 15)),
    "Last azimuth mean": 345,
    "Last azimuth std": spread(pair(345, 5)),
    "Altitude mean": 618 / 12,
    "Altitude std": pstdev(ALTITUDES),
    "First altitude mean": 42,
    "First altitude std": 2,
    "Last altitude mean": 63,
    "Last altitude std": 3,
    "Positive pressure change mean": fmean(RISES),
    "Positive pressure changes std": pstdev(RISES),
    "Max positive pressure change": 60,
    "Negative pressure change mean": fmean(FALLS),
    "Negative pressure changes std": pstdev(FALLS),
}


def test_the_features_are_the_papers_in_its_order():
    assert HASAN.names == list(EXPECTED)
    assert len(EXPECTED) == 40


@pytest.mark.parametrize("name", EXPECTED)
def test_value_on_the_worked_shape(name):
    assert HASAN.measure(SHAPE)[HASAN.names.index(name)] == pytest.approx(EXPECTED[name])
