import numpy as np
import pytest

from core.evidence.calibration import Calibration, empirical_bounds
from core.store.packing import pack_arrays, unpack_arrays
from tests.optional import needs

FACTS = {"alternative": "unrelated", "population": "Tests.", "writers": 10**6, "one_session": False}


def fitted(apart=4.0, genuine=4000, other=40_000, **facts):
    truth = np.arange(genuine + other) < genuine
    scores = np.random.default_rng(0).normal(apart * truth)
    return Calibration.fit(scores, truth, **FACTS | facts)


def true_log10_lr(score, apart):
    return apart * (np.asarray(score) - apart / 2) / np.log(10)


def test_recovers_the_true_ratio_whatever_the_share_of_genuine_trials():
    scores = [-1.0, 1.0, 3.0]
    for genuine, other in [(3000, 60_000), (60_000, 3000)]:
        found = fitted(2.0, genuine, other).unbounded(scores)
        np.testing.assert_allclose(found, true_log10_lr(scores, 2.0), atol=0.08)


def test_a_covariate_changes_the_strength_but_only_within_the_range_seen():
    random = np.random.default_rng(1)
    truth, ink = random.random(40_000) < 0.5, random.choice([1.0, 3.0], 40_000)
    constant = np.full(ink.size, 5.0)
    conditions = np.column_stack([ink, constant])
    calibration = Calibration.fit(random.normal(ink * truth), truth, conditions, **FACTS)
    found = calibration.unbounded([3, 3, 3], [[1, 5], [3, 5], [50, 99]])
    expected = [true_log10_lr(3, apart) for apart in (1, 3, 3)]
    np.testing.assert_allclose(found, expected, atol=0.1)


@pytest.mark.parametrize(
    ("facts", "same_device", "limit", "cause"),
    [
        ({"writers": 147}, True, 147, "147 writers"),
        ({"writers": 147, "one_session": True}, True, 100, "one session"),
        ({"writers": 147, "one_session": True}, False, 10, "device"),
        ({"writers": 147, "across_devices": True}, False, 147, "147 writers"),
        ({"writers": 5}, False, 5, "5 writers"),
    ],
)
def test_the_tightest_limit_holds_on_both_sides(facts, same_device, limit, cause):
    calibration = fitted(**facts)
    for sign in (1, -1):
        ratio = calibration.ratio(sign * 50, same_device=same_device)
        assert 10**ratio.log10_lr == pytest.approx(float(limit) ** sign)
        assert cause in ratio.bounded_by


def test_few_separable_trials_support_little():
    ratio = Calibration.fit([9, 8, 7, 1, 2, 3], [1, 1, 1, 0, 0, 0], **FACTS).ratio(100)
    assert 1 < 10**ratio.log10_lr <= 4
    assert "trials" in ratio.bounded_by


@pytest.mark.parametrize("scores", [[1, 2, 8, 9], [4, 4, 4, 4]])
def test_scores_that_say_nothing_or_the_opposite_give_neutral_ratios(scores):
    assert not Calibration.fit(scores, [1, 1, 0, 0], **FACTS).log10_lr([0, 4, 10]).any()


def test_it_survives_storage():
    calibration = fitted(writers=40, one_session=True)
    arrays = unpack_arrays(pack_arrays(calibration.to_arrays("headline")))
    assert Calibration.from_arrays(arrays, "headline").ratio(2.5) == calibration.ratio(2.5)


@pytest.mark.parametrize("seed", range(12))
def test_empirical_bounds_agree_with_lir(seed):
    elub = needs("lir.algorithms.bayeserror").elub
    random = np.random.default_rng(seed)
    apart, overconfidence = random.uniform(0.5, 6), random.uniform(0.5, 2)
    genuine, other = (
        overconfidence * true_log10_lr(random.normal(mean, 1, random.integers(5, 2000)), apart)
        for mean in (apart, 0)
    )
    labels = np.repeat([1, 0], [genuine.size, other.size])
    assert empirical_bounds(genuine, other) == pytest.approx(elub(np.r_[genuine, other], labels))
