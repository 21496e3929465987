from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.evidence.ranges import measurement_ranges
from core.evidence.variation import known_scale, natural_variation
from core.ink.details import Details, Writing

WRITER = SyntheticWriter(3)
KNOWN = {number: WRITER.signature(number) for number in range(6)}


def test_a_sample_lies_on_its_own_aligned_profile_and_inside_the_band():
    speed = natural_variation(KNOWN[0], KNOWN, same_device=True)["speed"]
    np.testing.assert_allclose(speed.known[0], speed.questioned.values)
    assert not speed.outside.any()


def test_only_the_stretch_that_was_changed_is_marked():
    sample = KNOWN[0]
    starts, stops = sample.stroke_bounds()
    middle = (starts + stops)[np.argmax(stops - starts)] // 2
    pressure = sample.pressure.copy()
    pressure[middle - 10 : middle + 10] += 2000
    pressure[middle + 20] += 2000  # too brief to count
    found = natural_variation(replace(sample, pressure=pressure), KNOWN, same_device=True)
    assert list(np.flatnonzero(found["pressure"].outside)) == list(range(middle - 10, middle + 10))


def test_another_signature_cannot_hide_in_the_band():
    def share_outside(questioned):
        speed = natural_variation(questioned, KNOWN, same_device=True)["speed"]
        return speed.outside[questioned.contact].mean()

    assert share_outside(WRITER.signature(9)) < 0.05
    assert share_outside(SyntheticWriter(8).signature()) > 0.2


def test_two_references_give_profiles_but_no_band():
    speed = natural_variation(KNOWN[0], {1: KNOWN[1], 2: KNOWN[2]}, same_device=True)["speed"]
    assert (list(speed.known), speed.low, speed.outside) == ([1, 2], None, None)


def test_across_devices_pressure_is_left_out_and_unknown_units_are_matched_by_size():
    enlarged = replace(KNOWN[0], x=KNOWN[0].x * 40, y=KNOWN[0].y * 40, unit="device")
    assert known_scale(KNOWN[0], enlarged, same_device=False) == pytest.approx(1 / 40)
    assert known_scale(KNOWN[0], KNOWN[1], same_device=False) == 1
    found = natural_variation(KNOWN[0], {0: enlarged}, same_device=False)
    assert list(found) == ["speed", "acceleration", "jerk"]
    np.testing.assert_allclose(found["speed"].known[0], found["speed"].questioned.values)


def test_an_azimuth_near_north_is_not_torn_in_two():
    def leaning(sample, degrees):
        return replace(sample, azimuth=np.full(len(sample), degrees))

    known = {i: leaning(KNOWN[i], degrees) for i, degrees in enumerate((356.0, 2.0, 4.0))}
    azimuth = natural_variation(leaning(KNOWN[4], 359.0), known, same_device=True)["azimuth"]
    assert np.nanmax(azimuth.high - azimuth.low) == pytest.approx(16)
    assert not azimuth.outside.any()


def ranges(questioned, population=(), **flags):
    known = [Writing(sample) for sample in KNOWN.values()]
    flags = {"same_device": True, "same_text": True} | flags
    found = measurement_ranges([Writing(questioned)], known, population, **flags)
    return {entry.measurement.name: entry for entry in found}


def test_a_doubled_signature_is_outside_the_range_in_size_alone():
    found = ranges(replace(KNOWN[0], x=KNOWN[0].x * 2, y=KNOWN[0].y * 2))
    assert found["width"].typical == pytest.approx(2 * np.ptp(KNOWN[0].ink().x))
    assert not found["width"].within_known
    assert found["total_time"].within_known


def test_what_cannot_be_compared_is_not_shown():
    in_pixels = ranges(replace(KNOWN[0], unit="px"), same_device=False)
    assert "slant" in in_pixels
    assert not {"width", "mean_speed", "mean_pressure", "altitude"} & in_pixels.keys()
    assert "total_time" not in ranges(KNOWN[0], same_text=False)
    elsewhere = Writing(replace(KNOWN[1], format="another"), Details(device="Other pad"))
    found = ranges(KNOWN[0], [elsewhere])
    assert (len(found["width"].population), len(found["mean_pressure"].population)) == (1, 0)
