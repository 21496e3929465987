import numpy as np
import pytest

from core.ink.kinematics import Kinematics
from core.ink.sample import Sample


def sample(x, y, time, stroke=None):
    stroke = np.zeros(len(x), np.int32) if stroke is None else np.array(stroke)
    time = None if time is None else np.array(time, float)
    contact = np.ones(len(x), bool)
    return Sample(
        x=np.array(x, float), y=np.array(y, float), time=time, stroke=stroke, contact=contact
    )


def test_a_circle_drawn_at_a_steady_pace():
    radius, turning, time = 4.0, 3.0, np.linspace(0, 1, 1001)
    motion = Kinematics(
        sample(radius * np.cos(turning * time), radius * np.sin(turning * time), time)
    )
    inner = slice(3, -3)
    assert motion.speed[inner] == pytest.approx(radius * turning, rel=1e-4)
    assert motion.acceleration[inner] == pytest.approx(0, abs=1e-6)
    assert motion.jerk[inner] == pytest.approx(radius * turning**3, rel=1e-4)
    assert motion.curvature[inner] == pytest.approx(1 / radius, rel=1e-4)
    assert motion.direction[100] == pytest.approx(np.pi / 2 + 0.3)


def test_a_steadily_accelerating_line():
    time = np.linspace(0, 1, 11)
    motion = Kinematics(sample(2.5 * time**2, 0 * time, time))
    assert motion.acceleration[2:-2] == pytest.approx(5)


def test_nothing_is_measured_across_a_lift_or_on_a_dot():
    motion = Kinematics(sample([0, 1, 500, 900, 902], [0] * 5, range(5), [0, 0, 1, 2, 2]))
    np.testing.assert_equal(motion.speed, [1, 1, np.nan, 2, 2])


def test_without_time_only_the_shape_is_measured():
    motion = Kinematics(sample([0, 1, 2], [0, 1, 2], None))
    assert np.isnan(motion.speed).all()
    assert motion.direction == pytest.approx(np.pi / 4)


def test_a_cut_through_a_stroke_splits_it_and_restarts_the_clock():
    cut = sample(range(6), range(6), range(6)).subset(np.array([0, 1, 1, 0, 1, 1], bool))
    assert (cut.stroke.tolist(), cut.time.tolist()) == ([0, 0, 1, 1], [0, 1, 3, 4])
