import numpy as np
import pytest
from scipy.stats import binomtest, norm

from core.evaluation.metrics import (
    Rate,
    cllr,
    cllr_min,
    equal_error_rate,
    rates_at,
    roc_curve,
    roc_points,
)
from tests.optional import needs


def normal_scores(apart, size, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(apart, 1, size), random.normal(0, 1, 5 * size)


@pytest.mark.parametrize(
    ("genuine", "other", "expected"),
    [
        ([3, 4], [1, 2], 0.0),
        ([1, 2], [3, 4], 1.0),
        ([5, 5], [5, 5, 5], 0.5),
        ([2, 5, 6, 7], [0, 1, 1, 3], 0.25),
        ([2, 5], [0, 1, 1, 3], 0.25),
        ([1, 2], [0, 1], 0.25),
        ([-np.inf, 5, 6, 7], [-np.inf, 1, 1, 3], 0.25),
    ],
)
def test_equal_error_rate_by_hand(genuine, other, expected):
    assert equal_error_rate(genuine, other) == pytest.approx(expected)


def test_equal_error_rate_of_two_normals():
    assert equal_error_rate(*normal_scores(2, 20_000)) == pytest.approx(norm.cdf(-1), abs=0.004)


def test_roc_points_agree_with_scikit_learn_under_ties():
    from sklearn.metrics import roc_curve as reference

    genuine, other = (side.round(1) for side in normal_scores(1, 200))
    truth = np.arange(1200) < 200
    false, true, thresholds = reference(truth, np.r_[genuine, other], drop_intermediate=False)
    np.testing.assert_allclose(roc_points(genuine, other), [thresholds[1:], false[1:], true[1:]])


def test_a_thinned_curve_holds_true_points_and_keeps_its_tail():
    genuine, other = normal_scores(3, 4000)
    curve = roc_curve(genuine, other, alternative="unrelated", source="", writers=9)
    assert len(curve.thresholds) <= 200
    assert curve.false_accept == tuple(np.mean(other >= at) for at in curve.thresholds)
    assert (curve.false_accept[-1], curve.true_accept[-1]) == (1, 1)
    assert curve.equal_error_rate == equal_error_rate(genuine, other)
    false, true = rates_at(curve, 3.2)
    assert false.count == pytest.approx(np.sum(other >= 3.2), abs=2)
    assert true.count == pytest.approx(np.sum(genuine >= 3.2), rel=0.02)
    assert rates_at(curve, 99) == (Rate(0, 20_000), Rate(0, 4000))
    assert rates_at(curve, -99) == (Rate(20_000, 20_000), Rate(4000, 4000))


@pytest.mark.parametrize(("count", "total"), [(0, 10), (3, 40), (7, 7)])
def test_a_rate_has_wilsons_interval(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert Rate(count, total).interval == pytest.approx(expected, abs=1e-6)


def test_a_rare_error_is_not_shown_as_none():
    assert str(Rate(3, 40)) == "3 of 40 (7.5%)"
    assert str(Rate(2, 100_000)) == "2 of 100,000 (0.002%)"
    assert str(Rate(99_999, 100_000)) == "99,999 of 100,000 (99.999%)"


def test_cost_of_degenerate_ratios():
    assert cllr([0, np.nan], [np.nan]) == 1
    assert cllr([np.inf], [-np.inf]) == 0
    assert cllr([-np.inf], [0]) == np.inf
    assert cllr_min([5, 6], [1, 2]) == 0
    assert cllr_min([1, 2], [5, 6]) == pytest.approx(1)


@pytest.mark.parametrize("decimals", [0, 6])
def test_cost_and_its_minimum_agree_with_lir(decimals):
    metrics, models = needs("lir.metrics"), needs("lir.data.models")
    genuine, other = ((side - 1).round(decimals) for side in normal_scores(2, 300))
    labels = (np.arange(1800) < 300).astype(int)
    data = models.LLRData(features=np.r_[genuine, other], labels=labels)
    assert cllr(genuine, other) == pytest.approx(metrics.cllr(data))
    assert cllr_min(genuine, other) == pytest.approx(metrics.cllr_min(data))


@pytest.mark.parametrize("metric", [equal_error_rate, cllr, cllr_min])
def test_a_missing_kind_of_trial_is_an_error(metric):
    with pytest.raises(ValueError, match="0 genuine and 2 other"):
        metric([], [1, 2])
