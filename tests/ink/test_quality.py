import numpy as np
import pytest

from core.ink.quality import quality
from core.ink.sample import Sample


def line(time=None, points=11, **channels):
    steps = np.arange(points, dtype=float)
    stroke, contact = np.zeros(points, int), np.ones(points, bool)
    return Sample(x=3 * steps, y=4 * steps, stroke=stroke, contact=contact, time=time, **channels)


def test_a_clean_recording_raises_no_concern():
    found = quality(line(np.arange(11) / 200, pressure=np.arange(11.0)))
    assert (found.rate, found.ink_seconds) == pytest.approx((200, 0.05))
    assert (found.ink_length, found.gaps, found.saturation) == (50, 0, 0)
    assert found.missing_channels == ("azimuth", "altitude")
    assert found.concerns == ()


def test_a_gap_is_reported_and_does_not_lower_the_rate():
    time = np.arange(11) / 100 + 0.29 * (np.arange(11) > 5)
    found = quality(line(time))
    assert (found.gaps, found.longest_gap, found.rate) == pytest.approx((1, 0.3, 100))
    assert found.concerns == ("The strokes have a gap of 0.30 s without points.",)


def test_a_lift_is_neither_a_gap_nor_ink():
    sample = Sample(
        x=np.array([0.0, 1, 50, 90, 91]),
        y=np.zeros(5),
        stroke=np.array([0, 0, 0, 1, 1]),
        contact=np.array([True, True, False, True, True]),
        time=np.array([0, 0.01, 1, 2, 2.01]),
    )
    found = quality(sample)
    assert (found.gaps, found.ink_length, found.points, found.points_in_air) == (0, 2, 4, 1)


def test_saturation_and_a_low_rate_are_concerns():
    found = quality(line(np.arange(10) / 20, 10, pressure=np.minimum(np.arange(10.0), 6)))
    assert found.saturation == 0.4
    assert "20 points a second" in found.concerns[0]
    assert "40% of the ink" in found.concerns[1]


@pytest.mark.parametrize("sample", [line(), line(np.zeros(1), points=1)], ids=["untimed", "dot"])
def test_what_cannot_be_told_is_none(sample):
    found = quality(sample)
    assert (found.rate, found.gaps, found.ink_seconds, found.saturation) == (None,) * 4
