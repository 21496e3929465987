import numpy as np
import pytest

from core.matching.dtw.distance import Lanes
from core.matching.dtw.path import CHANNELS, warping_path
from core.matching.dtw.subsequence import subsequence_path
from core.matching.parameters import WARPING_PENALTY, WARPING_REACH


def plain_distance(a, b, band=np.inf):
    total = np.full((len(a) + 1, len(b) + 1), np.inf)
    total[0, 0] = 0
    for i in range(len(a)):
        for j in range(len(b)):
            if abs(i - j) <= band:
                best = min(
                    total[i, j],
                    total[i, j + 1] + WARPING_PENALTY,
                    total[i + 1, j] + WARPING_PENALTY,
                )
                total[i + 1, j + 1] = np.abs(a[i] - b[j]).sum() + best
    return total[-1, -1] / (len(a) + len(b))


def path_distance(a, b, path):
    sideways = (np.diff(path).sum(axis=0) == 1).sum()
    return (np.abs(a[path[0]] - b[path[1]]).sum() + WARPING_PENALTY * sideways) / (len(a) + len(b))


def series(rng, length):
    return rng.normal(size=(length, CHANNELS)).cumsum(axis=0).astype(np.float32)


def test_lanes_agree_with_the_plain_recurrence_over_several_blocks():
    rng = np.random.default_rng(0)
    query, references = series(rng, 17), [series(rng, n) for n in rng.integers(1, 30, 70)]
    expected = [plain_distance(query, reference) for reference in references]
    assert Lanes(references).distances(query) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("band", [0, 1, 4])
def test_a_band_bounds_the_warping(band):
    rng = np.random.default_rng(1)
    query, *references = (series(rng, 16) for _ in range(6))
    expected = [plain_distance(query, reference, band) for reference in references]
    assert Lanes(references).distances(query, band) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("lengths", [(1, 1), (1, 9), (9, 1), (2, 3), (40, 40), (23, 61), (70, 11)])
def test_the_path_is_a_cheapest_one(lengths):
    rng = np.random.default_rng(2)
    a, b = (series(rng, n) for n in lengths)
    assert path_distance(a, b, warping_path(a, b)) == pytest.approx(plain_distance(a, b), rel=1e-5)


@pytest.mark.parametrize(
    "lengths",
    [(5 * WARPING_REACH, 4 * WARPING_REACH), (4, 9 * WARPING_REACH), (9 * WARPING_REACH, 4)],
)
def test_a_long_path_is_unbroken(lengths):
    rng = np.random.default_rng(3)
    path = warping_path(*(series(rng, n) for n in lengths))
    assert path[:, 0].tolist() == [0, 0]
    assert (path[:, -1] + 1).tolist() == list(lengths)
    assert {tuple(step) for step in np.diff(path).T} <= {(0, 1), (1, 0), (1, 1)}


def plain_subsequence(part, whole, penalty, skip, ceiling):
    cost = np.minimum(np.abs(part[:, :, None] - whole[:, None, :]).sum(axis=0), ceiling[:, None])

    def move(i, by):
        return (penalty, 0, penalty)[by] if by < 3 else skip[i]

    total = cost[0]
    for i in range(1, len(cost)):
        before = [min(total[k] + move(i, j - k) for k in range(j + 1)) for j in range(len(total))]
        total = cost[i] + before
    return total.min(), cost, move


@pytest.mark.parametrize("seed", range(4))
def test_the_subsequence_path_is_the_cheapest_by_the_plain_recurrence(seed):
    rng = np.random.default_rng(seed)
    part, whole = (rng.normal(size=(3, n)).astype(np.float32) for n in (12, 30))
    skip, ceiling = rng.uniform(0.5, 4, (2, 12)).astype(np.float32)
    least, cost, move = plain_subsequence(part, whole, 0.4, skip, ceiling)
    mean, path = subsequence_path(part, whole, 0.4, skip, ceiling)
    moves = sum(move(i + 1, by) for i, by in enumerate(np.diff(path)))
    assert 12 * mean == pytest.approx(least, rel=1e-5)
    assert cost[range(12), path].sum() + moves == pytest.approx(least, rel=1e-5)
