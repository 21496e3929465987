from dataclasses import replace

import numpy as np
import pytest

from core.demo.writers import SyntheticWriter
from core.ink.sample import Sample
from core.matching.signature.channels import Channels, shared_channels
from core.matching.signature.correspondence import correspondence
from core.matching.signature.preprocessing import MOST_STEPS, prepare, writing_seconds
from core.matching.signature.time_functions import COLUMN
from tests.evidence.signature.alterations import turned


def circles(time, stroke=None):
    stroke = np.zeros(len(time), np.int32) if stroke is None else stroke
    angle = 2 * np.pi * time
    return Sample(x=np.cos(angle), y=np.sin(angle), time=time, stroke=stroke, contact=stroke >= 0)


def test_any_rate_gives_the_same_functions_at_100_hz():
    slow, fast = (prepare(circles(np.linspace(0, 2, n)), Channels()) for n in (161, 801))
    assert len(slow) == len(fast) == 201
    for series in (slow, fast):
        speed = series.functions[10:-10, COLUMN["raw_speed"]]
        assert speed == pytest.approx(2 * np.pi / 100, rel=0.02)


def test_a_long_pause_is_capped_and_flagged():
    time = np.concatenate((np.linspace(0, 1, 101), np.linspace(31, 32, 101)))
    sample = circles(time, np.repeat([0, 1], 101))
    assert writing_seconds(sample) == pytest.approx(3)
    assert prepare(sample, Channels()).functions[:, COLUMN["lift"]].sum() == 99


def test_shared_channels_are_those_that_all_samples_measured():
    full = SyntheticWriter(1).signature()
    flat = replace(full, pressure=np.full(len(full), 0.5))
    assert shared_channels([full, full], same_device=True) == Channels("full", True, True, True)
    assert shared_channels([full, flat], same_device=True) == Channels(size=True)
    assert shared_channels([full, replace(full, unit="px")], same_device=False) == Channels()
    assert shared_channels([full, replace(full, time=None)], same_device=True).timing == "none"


def test_correspondence_recovers_the_points_of_a_slowed_and_turned_copy():
    sample = SyntheticWriter(1).signature()
    slowed = replace(sample, time=sample.time * (1.2 + 0.03 * sample.time))
    first, second = correspondence(turned(slowed, 90), sample)
    assert sample.contact[first].all() and sample.contact[second].all()
    assert np.abs(first - second).mean() < 2


@pytest.mark.parametrize("points", [1, 2, 100_000])
def test_correspondence_serves_any_length(points):
    sample = circles(np.arange(points) / 100)
    first, second = correspondence(sample, circles(np.arange(50) / 100))
    assert (first[0], first[-1], second[0], second[-1]) == (0, points - 1, 0, 49)
    assert (np.diff(first) >= 0).all() and (np.diff(second) >= 0).all()
    assert len(first) < MOST_STEPS + 50
