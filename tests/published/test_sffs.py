import inspect

import numpy as np
import pytest
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.datasets import make_classification

from core.evaluation.parallel import workers
from core.published.sffs import SffsSelector
from core.published.svm import OneVsAllSvm
from tests.optional import needs


def problem(seed):
    return make_classification(
        60, 7, n_informative=5, n_classes=3, n_clusters_per_class=1, random_state=seed
    )


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_finds_what_plain_mlxtend_finds_from_fewer_fits(seed, monkeypatch):
    values, labels = problem(seed)
    fits, fit = [], OneVsAllSvm._fit
    monkeypatch.setattr(OneVsAllSvm, "_fit", lambda *given: fits.append(1) or fit(*given))
    plain = SequentialFeatureSelector(OneVsAllSvm(), (1, 6), floating=True, cv=3)
    plain.fit(values, labels)
    plain_fits = len(fits)

    ours = SffsSelector(most=6, cv=3).fit(values, labels)

    assert tuple(ours.get_support(indices=True)) == plain.k_feature_idx_
    assert ours.curve_ == [plain.subsets_[size]["avg_score"] for size in range(1, 7)]
    assert len(fits) - plain_fits < plain_fits


def test_the_private_method_that_is_overridden_is_still_what_mlxtend_calls():
    given = list(inspect.signature(SequentialFeatureSelector._feature_selector).parameters)
    assert given[1:6] == ["search_set", "must_include_set", "X", "y", "is_forward"]
    steps = []
    SffsSelector(most=2, cv=3).fit(*problem(0), progress=lambda *step: steps.append(step))
    assert steps


def test_a_large_set_is_searched_on_a_part_of_it():
    labels = np.repeat(np.arange(4), 500)
    values = np.random.default_rng(0).normal(size=(2000, 3)) + np.outer(labels, [0, 20, 0])
    selector = SffsSelector(most=2, most_samples=40).fit(values / values.std(axis=0), labels)
    assert list(selector.get_support(indices=True)) == [1]


def test_threads_and_a_cluster_of_two_workers_select_as_one_core_does():
    distributed = needs("distributed")
    alone = SffsSelector(most=4).fit(*problem(0))
    with workers():
        threaded = SffsSelector(most=4).fit(*problem(0))
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, processes=False, **local) as cluster:
        with workers(cluster.scheduler_address):
            spread = SffsSelector(most=4).fit(*problem(0))
        assert all(worker.state.executed_count for worker in cluster.workers.values())
    for other in (threaded, spread):
        assert other.curve_ == alone.curve_
        np.testing.assert_array_equal(other.get_support(), alone.get_support())
