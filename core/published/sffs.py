"""Sequential forward floating selection through mlxtend, as in Hasan et al. 2022, section 3.6."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from mlxtend.feature_selection import SequentialFeatureSelector
from numpy.typing import ArrayLike
from sklearn.model_selection import check_cv
from sklearn.utils.validation import validate_data

from core.ink.sample import Floats, Integers
from core.progress import Progress, silent
from core.published.folds import DealtKFold, shuffled_by_class
from core.published.selectors import Selector
from core.published.svm import OneVsAllSvm

Subset = tuple[int, ...]
Splits = Sequence[tuple[Integers, Integers]]


class SffsSelector(Selector):
    """Keeps the subset on which an RBF SVM is most accurate in an inner cross-validation.

    The search grows to `most` features, on at most `most_samples` samples shared evenly among the
    classes. `curve_` holds the best accuracy found with one feature, with two, and so on.
    """

    def __init__(self, *, most: int = 30, most_samples: int = 600, cv: Any = None) -> None:
        self.most = most
        self.most_samples = most_samples
        self.cv = cv

    def fit(self, X: ArrayLike, y: ArrayLike, progress: Progress = silent) -> Self:
        values, labels = validate_data(self, X, y, dtype=float, ensure_min_samples=2)
        classes = np.unique(labels, return_inverse=True)[1]
        if len(classes) > self.most_samples:
            members = shuffled_by_class(classes, seed=0)
            each = max(self.most_samples // len(members), 3)
            kept = np.sort(np.concatenate([part[:each] for part in members])[: self.most_samples])
            values, classes = values[kept], classes[kept]
        folds = check_cv(self.cv or DealtKFold(), classes, classifier=True)
        splits = list(folds.split(values, classes))
        self.support_, self.curve_ = np.ones(values.shape[1], dtype=bool), []
        if splits:
            search = _RacingSearch(min(self.most, values.shape[1]), splits, progress)
            search.fit(values, classes)
            self.support_ = np.isin(np.arange(values.shape[1]), search.k_feature_idx_)
            self.curve_ = [float(best["avg_score"]) for _, best in sorted(search.subsets_.items())]
        return self


class _RacingSearch(SequentialFeatureSelector):
    """mlxtend's search, making the same choice at every step from far fewer fits.

    No fold of a subset is scored twice, and a subset is dropped once it could not win its step
    even with no error in its remaining folds.
    """

    def __init__(self, most: int, splits: Splits, progress: Progress) -> None:
        super().__init__(OneVsAllSvm(), k_features=(1, most), floating=True, cv=splits)
        self.progress = progress
        self.scored: dict[Subset, list[float]] = {}

    def _feature_selector(
        self,
        search_set: set[int],
        must_include_set: set[int],
        X: Floats,
        y: Integers,
        is_forward: bool,
        **_: object,
    ) -> tuple[Subset, float, Floats]:
        self.progress("Selecting features", len(self.subsets_), self.max_k)
        free = list(search_set - must_include_set)
        subsets = [
            tuple(sorted(must_include_set.union(chosen)))
            for chosen in combinations(free, 1 if is_forward else len(free) - 1)
        ]
        # A removal only stands if it beats both the present subset and the best of its own size.
        to_beat = 0.0
        if not is_forward:
            present = _at_best(self.scored[tuple(sorted(search_set))], len(self.cv))
            to_beat = max(present, self.subsets_[len(search_set) - 1]["avg_score"])
        heats = min(effective_n_jobs(None), len(subsets))
        for scored in Parallel(heats)(
            delayed(_race)(
                {subset: self.scored.get(subset, []) for subset in subsets[heat::heats]},
                self.est_,
                X,
                y,
                self.cv,
                to_beat,
            )
            for heat in range(heats)
        ):
            self.scored |= scored
        bounds = [_at_best(self.scored[subset], len(self.cv)) for subset in subsets]
        winner = subsets[np.argmax(bounds)]
        return winner, max(bounds), np.array(self.scored[winner])


def _race(
    scored: dict[Subset, list[float]],
    svm: OneVsAllSvm,
    values: Floats,
    classes: Integers,
    splits: Splits,
    to_beat: float,
) -> dict[Subset, list[float]]:
    """Score a further fold of the most promising subset, until that one has no folds left."""
    scored = dict(scored)
    bounds = {subset: _at_best(scores, len(splits)) for subset, scores in scored.items()}
    while True:
        leader = max(bounds, key=bounds.__getitem__)
        done = scored[leader]
        if len(done) == len(splits) or bounds[leader] < to_beat:
            return scored
        accuracy = svm.accuracy_on_split(values[:, leader], classes, *splits[len(done)])
        scored[leader] = [*done, accuracy]
        bounds[leader] = _at_best(scored[leader], len(splits))


def _at_best(scores: list[float], folds: int) -> float:
    return float(np.mean(scores + [1.0] * (folds - len(scores))))
