import numpy as np
import pytest
from scipy.special import gammaln
from sklearn.datasets import make_classification
from sklearn.feature_selection import f_classif
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from core.errors import InputError
from core.published.bayes_net import BayesNet, _log_evidence
from core.published.discretiser import MdlDiscretiser
from core.published.folds import DealtKFold
from core.published.kutzner import Combination, NaiveBayes, NearestNeighbour
from core.published.selectors import FisherSelector, InfoGainSelector, fisher_scores
from core.published.sffs import SffsSelector
from core.published.standardiser import Standardiser
from core.published.svm import OneVsAllSvm, TunedSvm

X, Y = make_classification(160, 6, n_informative=4, n_classes=4, n_redundant=0, random_state=0)
TRAIN, TEST = slice(120), slice(120, None)


@pytest.mark.parametrize(
    "estimator",
    [
        Standardiser(),
        FisherSelector(),
        InfoGainSelector(),
        SffsSelector(most=1, cv=DealtKFold(2)),
        NearestNeighbour(),
        NaiveBayes(),
        BayesNet(),
        Combination(),
        OneVsAllSvm(),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_keeps_scikit_learns_contract(estimator):
    check_estimator(estimator, on_skip=None)


def test_folds_test_every_sample_once_though_writers_have_fewer_than_ten():
    writers = np.array([*np.repeat(np.arange(7), 3), 99])
    tests = [test for _, test in DealtKFold(10).split(writers, writers)]
    assert sorted(map(len, tests)) == [2] * 9 + [3]
    assert sorted(np.concatenate(tests)) == list(range(21))
    assert all(len(set(writers[test])) == len(test) for test in tests)


def test_standardiser_drops_a_missing_channel_and_unwraps_angles():
    values = [[1, np.nan, 350, 5], [3, np.nan, 10, 5], [1, 7, 350, 5], [3, np.nan, 10, 5]]
    scale = Standardiser(circular=[2]).fit(values)
    assert list(scale.columns_) == [0, 2]
    np.testing.assert_allclose(scale.transform([[4, 1, 340, 0]]), [[2, -2]])
    with pytest.raises(InputError, match="channels"):
        Standardiser().fit([[np.nan], [np.nan]])


def test_fisher_score_is_the_f_statistic_without_its_degrees_of_freedom():
    np.testing.assert_allclose(fisher_scores(X, Y), f_classif(X, Y)[0] * 3 / 156)


def test_fisher_selection_cuts_the_weakest_and_the_weaker_twin():
    labels = np.repeat([0, 1], 100)
    noise = np.random.default_rng(0).normal(size=(200, 10))
    values = noise + labels[:, None] * [0, 0, 0, 1, 1, 1, 1, 1, 2, 0]
    values[:, 9] = -values[:, 8] + 0.4 * noise[:, 9]
    assert list(FisherSelector().fit(values, labels).get_support(indices=True)) == [*range(3, 9)]


def test_the_weaker_of_any_correlated_pair_goes_even_if_the_stronger_goes_too():
    labels = np.repeat([0, 1], 500)
    first, second = np.random.default_rng(0).normal(size=(2, 1000))
    # Neighbours correlate at 0.94, and the outer two at only 0.77.
    angles = np.radians([0, 20, 40])
    values = np.outer(first + labels - 0.5, np.cos(angles)) + np.outer(
        1.12 * second, np.sin(angles)
    )
    assert list(FisherSelector(quantile=0).fit(values, labels).get_support()) == [
        True,
        False,
        False,
    ]


def test_discretiser_cuts_between_classes_and_leaves_noise_whole():
    labels = np.repeat([0, 1, 2], 10)
    values = np.column_stack([np.arange(30), np.arange(30) % 10])
    assert [list(cuts) for cuts in MdlDiscretiser().fit(values, labels).cuts_] == [[9.5, 19.5], []]


def test_a_cut_must_pay_for_its_description():
    # A A A | B A B gains 2.75 bits in all, and costs 5.13.
    assert not len(MdlDiscretiser().fit(np.arange(6)[:, None], [0, 0, 0, 1, 0, 1]).cuts_[0])


def test_information_gain_in_bits():
    labels = np.repeat([0, 1, 2, 3], 10)
    values = np.column_stack([np.arange(40) % 10, labels // 2, labels])
    selector = InfoGainSelector().fit(values, labels)
    assert selector.scores_ == pytest.approx([0, 1, 2])
    assert list(selector.get_support()) == [False, True, True]
    assert list(InfoGainSelector(most=1).fit(values, labels).get_support(indices=True)) == [2]


def test_nearest_neighbour_agrees_with_scikit_learn():
    reference = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1)).fit(X[TRAIN], Y[TRAIN])
    ours = NearestNeighbour().fit(X[TRAIN], Y[TRAIN])
    np.testing.assert_array_equal(ours.predict(X[TEST]), reference.predict(X[TEST]))


def test_a_claim_is_judged_by_the_distance_to_the_centroid():
    model = NearestNeighbour().fit([[0], [4], [8], [10]], list("aabb"))
    np.testing.assert_allclose(model.claim_scores([[5]]), [[-0.3, -0.4]])
    np.testing.assert_allclose(model.class_scores([[5]]), [[-0.1, -0.3]])


def test_naive_bayes_scores_are_the_log_odds_of_scikit_learns_probabilities():
    probabilities = GaussianNB().fit(X[TRAIN], Y[TRAIN]).predict_proba(X[TEST])
    scores = NaiveBayes().fit(X[TRAIN], Y[TRAIN]).claim_scores(X[TEST])
    np.testing.assert_allclose(scores, np.log(probabilities / (1 - probabilities)), atol=1e-6)


def test_naive_bayes_keeps_certain_answers_apart():
    model = NaiveBayes().fit([[0], [1], [100], [101]], list("aabb"))
    near, nearer = model.claim_scores([[5], [0]])[:, 0]
    assert 40 < near < nearer < np.inf


def test_bayes_net_without_extra_parents_is_categorical_naive_bayes():
    net = BayesNet(most_parents=0).fit(X, Y)
    bins = net.discretiser_.transform(X)
    reference = CategoricalNB(alpha=0.5, class_prior=np.exp(net.log_prior_)).fit(bins, Y)
    np.testing.assert_allclose(net.predict_proba(X), reference.predict_proba(bins), rtol=1e-5)


def test_bayes_net_learns_that_a_copy_is_no_further_evidence():
    labels = np.repeat([0, 1], 400)
    first, second = (
        np.random.default_rng(seed).random(800) < 0.2 + 0.6 * labels for seed in (1, 2)
    )
    net = BayesNet().fit(np.column_stack([first, second, first]), labels)
    assert net.parents_ == [[], [], [0]]
    assert net.predict_proba([[1, 0, 1]])[0, 1] == pytest.approx(0.5, abs=0.07)


def test_structure_score_is_the_dirichlet_evidence():
    counts = np.array([[3, 0, 1], [2, 2, 5]])
    expected = (gammaln(counts + 0.5) - gammaln(0.5)).sum()
    expected += (gammaln(1.5) - gammaln(counts.sum(axis=1) + 1.5)).sum()
    assert _log_evidence(np.repeat(np.arange(6), counts.ravel()), 3, 0.5) == pytest.approx(expected)


def test_in_the_combination_naive_bayes_refuses_claims_and_two_outvote_one():
    model = Combination().fit(X[TRAIN], Y[TRAIN])
    naive = model.naive_.predict_proba(X[TEST])
    np.testing.assert_array_equal(model.claim_scores(X[TEST]) > 0, naive > 0.5)
    agreed = model.neighbour_.predict(X[TEST]) == naive.argmax(axis=1)
    assert agreed.any()
    np.testing.assert_array_equal(model.predict(X[TEST])[agreed], naive.argmax(axis=1)[agreed])


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "linear", "C": 0.1},
        {"kernel": "rbf", "C": 10, "gamma": 0.01},
        {"kernel": "rbf", "C": 100, "gamma": 0.5},
    ],
)
def test_svm_agrees_with_scikit_learns(settings):
    reference = OneVsRestClassifier(SVC(**settings, tol=1e-6)).fit(X[TRAIN], Y[TRAIN])
    scores = OneVsAllSvm(**settings).fit(X[TRAIN], Y[TRAIN]).class_scores(X[TEST])
    np.testing.assert_allclose(scores, reference.decision_function(X[TEST]), atol=0.02)


def test_grid_search_finds_the_kernel_that_a_ring_needs():
    points = np.random.default_rng(0).normal(size=(150, 2))
    inside = np.hypot(*points.T) < 1.2
    tuned = TunedSvm().fit(points[:100], inside[:100])
    assert tuned.svm_.kernel == "rbf"
    assert tuned.score(points[100:], inside[100:]) > 0.9


def test_with_one_sample_a_writer_there_is_nothing_to_tune_or_select_on():
    model = make_pipeline(SffsSelector(), TunedSvm()).fit(np.eye(3), list("abc"))
    assert list(model.predict(np.eye(3))) == list("abc")
