import numpy as np
import pandas as pd

from core.evaluation.identification import Confusion, confusions, rank_curve
from core.evaluation.metrics import Rate
from tests.evaluation.trials import normal_trials

TRIALS = pd.DataFrame(
    [
        ("a", "a", "genuine", 5, 1, "a"),
        ("a", "b", "unrelated", 4, np.nan, None),
        ("a", "a", "genuine", 2, 2, "b"),
        ("a", "b", "unrelated", 3, np.nan, None),
        ("a", "c", "unrelated", 0, np.nan, None),
        ("c", "c", "genuine", 6, 1, "c"),
        ("c", "b", "unrelated", 5, np.nan, None),
        ("c", "c", "simulation", 9, np.nan, None),
        ("b", "b", "genuine", 7, np.nan, None),
    ],
    columns=["writer", "claimed", "truth", "score", "rank", "leader"],
)


def test_rank_curve_counts_the_samples_that_were_searched_for():
    assert [point.found for point in rank_curve(TRIALS, 3)] == [Rate(2, 3), Rate(3, 3), Rate(3, 3)]
    assert rank_curve(TRIALS, 1) == ()


def test_errors_that_cluster_in_writers_widen_the_interval():
    first = rank_curve(normal_trials(writers=10, each=100, writer_spread=2), 10)[0]
    low, high = first.found.interval
    assert first.share.high - first.share.low > 4 * (high - low)


def test_wrong_first_places_come_before_false_acceptances():
    assert confusions(TRIALS, threshold=4) == (
        Confusion("a", "b", ranked_first=Rate(1, 2), accepted=Rate(1, 2)),
        Confusion("c", "b", ranked_first=Rate(0, 1), accepted=Rate(1, 1)),
    )
    assert confusions(normal_trials(writers=3, apart=50), threshold=25) == ()
