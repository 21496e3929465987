from dataclasses import replace

import numpy as np
import pytest

from core.features.profiles import profiles, progression
from core.features.strokes import stroke_table
from core.ink.sample import Sample


def minimum_jerk(length, points):
    share = np.linspace(0, 1, points)
    return length * (10 * share**3 - 15 * share**4 + 6 * share**5)


@pytest.fixture
def two_strokes():
    """10 mm in one movement; a lift of 0.5 s; then two of 5 mm with a rest between them."""
    hesitant = np.r_[minimum_jerk(5, 51), np.full(30, 5), 5 + minimum_jerk(5, 50)]
    stroke = np.r_[np.zeros(101, int), np.ones(131, int)]
    return Sample(
        x=np.r_[minimum_jerk(10, 101), 20 + hesitant],
        y=np.zeros(232),
        stroke=stroke,
        contact=np.ones(232, bool),
        time=np.arange(232) / 100 + 0.49 * stroke,
        unit="mm",
    )


def test_the_table_matches_the_movements_that_drew_it(two_strokes):
    table = stroke_table(two_strokes)
    assert list(table.index) == [1, 2]
    assert list(table["duration"]) == pytest.approx([1.0, 1.3])
    assert list(table["path_length"]) == pytest.approx([10, 10])
    assert table.loc[2, "lift_before"] == pytest.approx(0.5)
    assert list(table["speed_peaks"]) == [1, 2]
    assert table.loc[2, "pauses"] == 1
    # A minimum-jerk movement peaks at 1.875 times its mean speed, with a jerk of sqrt(360).
    assert table.loc[1, "peak_speed"] == pytest.approx(18.75, rel=0.01)
    assert table.loc[1, "normalised_jerk"] == pytest.approx(360**0.5, rel=0.15)
    assert table.loc[2, "normalised_jerk"] > 5 * table.loc[1, "normalised_jerk"]


def test_without_time_only_lengths_are_measured(two_strokes):
    untimed = replace(two_strokes, time=None)
    assert list(stroke_table(untimed).dropna(axis=1, how="all")) == ["path_length"]
    assert profiles(untimed) == {}
    assert progression(untimed).values[-1] == pytest.approx(20)


def test_uneven_time_stamps_do_not_show_as_changes_of_speed():
    time = np.random.default_rng(0).uniform(0.002, 0.02, 200).cumsum()
    steady = Sample(
        x=30 * time, y=40 * time, stroke=np.zeros(200, int), contact=np.ones(200, bool), time=time
    )
    assert profiles(steady)["speed"].values == pytest.approx(np.full(200, 50))


def test_a_dot_has_a_row_and_no_speed(two_strokes):
    dot = two_strokes.subset(np.arange(232) == 0)
    assert stroke_table(dot)["path_length"].tolist() == [0]
