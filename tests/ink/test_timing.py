import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.ink.timing import FILLED_PAUSE, repair_clock

NAN = float("nan")


def repaired(*strokes):
    """The clock of these strokes of stamps in milliseconds."""
    stroke = np.repeat(range(len(strokes)), [len(stamps) for stamps in strokes])
    stamps = np.concatenate(strokes, dtype=float)
    return repair_clock(stamps, 1e-3, np.ones(len(stamps), bool), np.diff(stroke) == 0)


def assert_milliseconds(clock, expected):
    np.testing.assert_allclose(clock.time * 1000, expected, atol=1e-6)
    assert clock.notes


def test_a_sound_clock_is_only_moved_to_zero():
    clock = repaired([500, 507, 520], [900, 910])
    np.testing.assert_allclose(clock.time, [0, 0.007, 0.02, 0.4, 0.41])
    assert clock.pauses_measured
    assert not clock.notes


@pytest.mark.parametrize(
    "stamps",
    [
        [0, 10, 20, 20, 40, 50, 60, 70],  # delivered early
        [0, 10, 30, 30, 40, 50, 60, 70],  # delivered late
        [0, 10, 20, 20, 30, 40, 50, 60],  # the clock missed a beat
        [0, 10, 20, 11, 21, 31, 41, 51],  # the clock was set back
        [0, 10, 30, 20, 40, 50, 60, 70],
        [0, 10, 20, 99999, 40, 50, 60, 70],
        [0, 10, 20, NAN, 40, 50, 60, NAN],
        [65506, 65516, 65526, 0, 10, 20, 30, 40],
        [0, 10, 20, 30, 5e8, 5e8 + 10, 5e8 + 20, 5e8 + 30],
    ],
)
def test_a_fault_in_a_steady_clock_leaves_the_true_steps(stamps):
    assert_milliseconds(repaired(stamps), range(0, 80, 10))


def test_points_delivered_in_batches_are_spread_evenly():
    clock = repaired(np.repeat(range(0, 300, 15), 3))
    np.testing.assert_allclose(np.diff(clock.time)[:-2], 0.005)


def test_a_repeat_is_not_stretched_over_the_pause_after_it():
    assert np.diff(repaired([0, 10, 20, 20], [900, 910]).time)[:3].max() < 0.016


def test_a_wrong_first_stamp_goes_beside_its_stroke():
    assert_milliseconds(repaired([100, 110], [0, 510, 520]), [0, 10, 400, 410, 420])


@pytest.mark.parametrize("period", [2**16, 2**32, 86_400_000])
def test_a_pause_across_a_wrap_keeps_its_length(period):
    clock = repaired([period - 120, period - 110], [300, 310])
    assert_milliseconds(clock, [0, 10, 420, 430])
    assert clock.pauses_measured


def test_a_clock_that_restarts_at_each_stroke_leaves_the_pauses_unmeasured():
    clock = repaired([0, 10, 20], [0, 10, 20], [0, 10])
    np.testing.assert_allclose(np.diff(clock.time)[[1, 2, 5]], [0.01, FILLED_PAUSE, FILLED_PAUSE])
    assert not clock.pauses_measured


def test_a_gap_of_days_is_closed_and_the_other_pauses_still_count():
    clock = repaired([0, 10], [300, 310], [3e8, 3e8 + 10])
    assert_milliseconds(clock, [0, 10, 300, 310, 460, 470])
    assert clock.pauses_measured


@pytest.mark.parametrize(
    "strokes",
    [
        ([0, 10, 20], [NAN, NAN, NAN]),
        ([0, 10, 20], [0] * 20),
        ([0, 0, 0],),
        ([0, 0, 0], [400, 400, 400]),
    ],
)
def test_no_speed_is_invented_for_strokes_without_time(strokes):
    clock = repaired(*strokes)
    assert clock.time is None
    assert clock.notes


STAMPS = st.integers(0, 8).map(lambda n: 10 * n) | st.sampled_from([NAN, 65530, 1e9, -5])


@settings(max_examples=300)
@given(st.lists(st.lists(STAMPS, min_size=1, max_size=8), min_size=1, max_size=4))
def test_any_stamps_give_a_rising_clock_wherever_it_began(strokes):
    clock, shifted = repaired(*strokes), repaired(*(np.add(s, 1.7e12) for s in strokes))
    if clock.time is not None:
        assert (np.diff(clock.time) > 0).all()
        np.testing.assert_allclose(clock.time, shifted.time, atol=1e-9)
