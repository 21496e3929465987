import re

import numpy as np
import pytest

from core.features.profiles import Profile
from core.ink.sample import Sample
from core.report import drawing, figures
from core.report.drawing import Axis, ink_picture
from core.results import Contribution, Explanation, Ratio


def sample(x, y, stroke, contact=None):
    return Sample(
        x=np.array(x, float),
        y=np.array(y, float),
        stroke=np.array(stroke),
        contact=np.array(contact or [True] * len(x), bool),
        time=np.arange(len(x), dtype=float),
    )


def lines(svg):
    """Each unbroken line of the last path, as its points."""
    data = re.findall(r' d="([^"]*)"', svg)[-1]
    return [
        [tuple(map(float, pair)) for pair in re.findall(r"([\d.]+),([\d.]+)", run)]
        for run in data.split("M")[1:]
    ]


def test_ink_keeps_its_proportions_with_y_up_and_nothing_drawn_in_the_air():
    written = sample([0, 2, 99, 2, 2], [0, 0, 99, 0, 1], [0, 0, 0, 1, 1], [1, 1, 0, 1, 1])
    picture = ink_picture(written, 106, 500, ["#000000"], marked=[4])
    assert lines(picture["svg"]) == [[(3, 53), (103, 53)], [(103, 53), (103, 3)]]
    assert picture["marks"] == [(103, 3)]


def test_a_dot_is_drawn():
    assert lines(ink_picture(sample([5], [5], [0]), 100, 50, ["#000000"])["svg"]) == [[(50, 3)]]


def test_a_long_sample_is_thinned_but_keeps_its_ends(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_POINTS", 10)
    long = sample(range(1000), [0] * 1000, [0] * 1000)
    (line,) = lines(ink_picture(long, 106, 50, ["#000000"])["svg"])
    assert (len(line), line[0][0], line[-1][0]) == (11, 3, 103)


def test_a_profile_is_broken_at_a_lift_that_has_no_points():
    written = sample(range(4), range(4), [0, 0, 1, 1])
    chart = figures.profile_chart(written, Profile("Speed", "mm/s", np.ones(4)), "#000000")
    assert [len(line) for line in lines(chart["svg"])] == [2, 2]


@pytest.mark.parametrize(
    ("most", "ticks"), [(1.7, (0, 0.5, 1, 1.5)), (52_000, range(0, 50_001, 10_000))]
)
def test_ticks_are_round(most, ticks):
    assert Axis.from_zero("", most).ticks == pytest.approx(tuple(ticks))


def test_the_bars_add_up_even_where_small_terms_are_gathered():
    terms = tuple(Contribution(str(n), (-1) ** n * (20 - n) / 10) for n in range(20))
    explanation = Explanation(score=1.0, base=0.0, base_meaning="", contributions=terms)
    bars = figures.contribution_bars(explanation)["bars"]
    assert len(bars) == figures.BARS_SHOWN + 1
    assert sum(float(bar["value"].replace("−", "-")) for bar in bars) == pytest.approx(1.0)


def test_the_gauge_points_at_the_tick_of_its_ratio():
    ratio = Ratio(
        alternative="unrelated",
        log10_lr=-1,
        log10_lower=-1.5,
        log10_upper=2.2,
        bounded_by="",
        population="",
        calibration="",
    )
    gauge = figures.ratio_gauge(ratio)
    assert dict(gauge["ticks"])[gauge["at"]] == "1/10"
