import numpy as np
import pytest

from core.evaluation import layout


@pytest.mark.parametrize("landmarks", [30, 90])
def test_each_point_lies_among_its_own_cluster(monkeypatch, landmarks):
    monkeypatch.setattr(layout, "LANDMARKS", landmarks)
    rng = np.random.default_rng(0)
    cluster = np.repeat(np.arange(3), 30)
    places = layout.flat_map(10 * rng.normal(size=(3, 20))[cluster] + rng.normal(size=(90, 20)))
    apart = np.linalg.norm(places[:, None] - places, axis=2) + np.diag(np.full(90, np.inf))
    assert (cluster[apart.argmin(axis=1)] == cluster).all()


def test_writers_who_cannot_be_told_apart_still_get_places():
    assert np.isfinite(layout.flat_map(np.ones((layout.FEWEST_POINTS, 1)))).all()
