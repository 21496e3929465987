from dataclasses import replace
from math import pi, sqrt

import numpy as np
import pytest

from core.features.catalogue import format_value
from core.features.measurements import NAMES, comparable, measure
from tests.features.shapes import drawn


def measured(sample):
    return dict(zip(NAMES, measure(sample), strict=True))


def traced(curve, seconds, rate=200):
    time = np.linspace(0, seconds, round(seconds * rate) + 1)
    return drawn(list(zip(*curve(time), time, strict=True)))


def loops(time):
    return 12 * time + 3 * np.cos(8 * pi * time), 5 * np.sin(8 * pi * time)


def test_a_circle_drawn_at_constant_speed():
    values = measured(traced(lambda t: (10 * np.cos(pi * t), 10 * np.sin(pi * t)), 2))
    expected = {
        "width": 20,
        "aspect": 1,
        "path_length": 20 * pi,
        "stroke_height": 20,
        "curvature": 360 / pi,
        "anticlockwise_share": 100,
        "mean_speed": 10 * pi,
        "peak_speed": 10 * pi,
        "relative_speed": pi / 2,
        "wavering": 0,
        "speed_peaks": 0,
        "hesitation": 0,
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=0.03)


def test_three_leaning_downstrokes_with_pauses():
    strokes = [[(x + 3, 4, start), (x, 0, start + 1)] for x, start in ((0, 0), (50, 2), (90, 6))]
    values = measured(drawn(*strokes, pressure=[1, 3] * 3, azimuth=[350, 20] * 3))
    expected = {
        "slant": np.degrees(np.arctan(3 / 4)),
        "path_length": 15,
        "mean_speed": 5,
        "strokes": 3,
        "stroke_length": 5 / 4,
        "total_time": 7,
        "writing_time": 3,
        "air_time": 4,
        "air_share": 400 / 7,
        "pause": 2,
        "mean_pressure": 2,
        "pressure_variation": 50,
        "azimuth": 5,
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected)


def test_speed_that_surges_twice_a_second():
    values = measured(traced(lambda t: (10 * t - np.sin(4 * pi * t) * 5 / (4 * pi), t * 0), 4))
    assert (values["speed_peaks"], values["rhythm"]) == pytest.approx((8, 2))
    assert values["speed_variation"] == pytest.approx(50 / sqrt(2), rel=0.03)
    assert values["acceleration"] == pytest.approx(5 * 4 * pi * 2 / pi, rel=0.03)


def test_the_smoothest_reach_has_the_normalised_jerk_that_theory_gives():
    def reach(time):
        share = time / 4
        return 10 * share**3 - 15 * share**4 + 6 * share**5, 0 * time

    assert measured(traced(reach, 4))["normalised_jerk"] == pytest.approx(sqrt(360), rel=0.05)


def test_a_shaking_hand_shows_as_tremor_and_wavering():
    steady, shaking = (
        measured(traced(lambda t, size=size: (size * np.sin(20 * pi * t), 10 * t), 1))
        for size in (0, 0.3)
    )
    assert steady["tremor"] < 1
    assert shaking["tremor"] > 30
    assert (steady["wavering"], shaking["wavering"] > 5) == (0, True)


@pytest.mark.parametrize("rate", [70, 133, 1000])
def test_the_sampling_rate_hardly_matters(rate):
    steady = [NAMES.index(name) for name in NAMES if name != "normalised_jerk"]
    usual, other = (measure(traced(loops, 2, each))[steady] for each in (200, rate))
    np.testing.assert_allclose(other, usual, rtol=0.06, atol=0.3)


def test_shape_needs_no_clock():
    sample = traced(loops, 1)
    untimed = measure(replace(sample, time=None))
    np.testing.assert_array_equal(untimed[:10], measure(sample)[:10])


def test_a_size_of_zero_has_no_logarithm():
    values = dict(zip(NAMES, comparable(measure(drawn([(0, 0), (0, np.e)]))), strict=True))
    assert np.isnan(values["width"])
    assert (values["height"], values["line_slope"]) == pytest.approx((1, 90))


@pytest.mark.parametrize(
    ("value", "unit", "shown"),
    [
        (12.345, "{length}/s", "12.3 mm/s"),
        (12345.6, "{length}", "12,346 mm"),
        (-1e-15, "°", "0°"),
        (0.01234, "s", "0.0123 s"),
        (7, "", "7"),
        (np.nan, "s", "not measured"),
    ],
)
def test_values_are_shown_with_their_unit(value, unit, shown):
    assert format_value(value, unit, "mm") == shown
