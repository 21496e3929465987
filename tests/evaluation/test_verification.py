import numpy as np
import pytest
from scipy.stats import norm

from core.evaluation.verification import assess_verification
from core.progress import silent
from tests.evaluation.trials import normal_trials


def assessed(trials, alternative="unrelated"):
    return assess_verification(trials, alternative, "Tests.", silent)


def test_figures_and_bands_hold_the_true_values():
    found = assessed(normal_trials(apart=2.0))
    assert found.equal_error_rate.low < norm.cdf(-1) < found.equal_error_rate.high
    true_cost = norm(2, 2).expect(lambda log_lr: np.logaddexp(0, -log_lr) / np.log(2))
    assert found.ratios.cllr.low < true_cost < found.ratios.cllr.high
    true_accept = norm.sf(norm.isf(found.band.false_accept) - 2)
    inside = (found.band.low <= true_accept) & (true_accept <= found.band.high)
    assert inside.mean() > 0.9


def test_the_interval_is_as_wide_as_the_error_varies_between_galleries():
    from core.evaluation.metrics import equal_error_rate

    def gallery(seed):
        return normal_trials(writers=25, each=20, writer_spread=1.5, seed=seed)

    def error(trials):
        genuine = trials["truth"] == "genuine"
        return equal_error_rate(trials["score"][genuine], trials["score"][~genuine])

    true_width = 2 * 1.96 * np.std([error(gallery(seed)) for seed in range(40)])
    found = [assessed(gallery(seed)).equal_error_rate for seed in range(3)]
    assert np.mean([e.high - e.low for e in found]) == pytest.approx(true_width, rel=0.3)


def test_no_observed_error_is_not_reported_as_certainty():
    found = assessed(normal_trials(writers=2, each=10, apart=50))
    assert found.equal_error_rate.value == 0
    assert found.equal_error_rate.high > 0.1
    assert max(found.band.low) < 0.9


def test_counts_are_those_of_the_trials():
    trials = normal_trials(writers=12)
    trials.loc[trials["sample"] == 0, "log10_lr"] = np.nan
    genuine, other = (trials[trials["truth"] == truth] for truth in ("genuine", "unrelated"))
    found = assessed(trials)
    assert [point.false_accept.count for point in found.operating_points[1:]] == [132, 13]
    for point in found.operating_points:
        assert point.false_reject.count == (genuine["score"] < point.threshold).sum()
    assert found.ratios.withheld.count == 12
    assert found.ratios.strongly_misleading_other.count == (other["log10_lr"] >= 1).sum()
    tippett = found.ratios.tippett
    expected = [(genuine["log10_lr"].fillna(0) >= value).mean() for value in tippett.values]
    assert tippett.genuine == pytest.approx(expected)


def test_simulations_are_assessed_apart_and_only_where_there_are_some():
    trials = normal_trials(writers=5)
    assert assessed(trials, "simulation") is None
    trials.loc[(trials["writer"] == "w0") & (trials["claimed"] == "w1"), "truth"] = "simulation"
    found = assessed(trials, "simulation")
    assert (found.curve.other_trials, found.curve.writers, found.ratios) == (10, 1, None)
