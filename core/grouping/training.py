"""Fitting the hand model, choosing its thresholds, and counting its errors."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np
from scipy.linalg import eigh
from sklearn.linear_model import LogisticRegression

from core.grouping.error_counts import (
    THRESHOLDS,
    UNKNOWN_HAND,
    Trial,
    count_errors,
    one_each,
    same_hand,
)
from core.grouping.habits import HABIT_COUNTS
from core.grouping.hand_model import HandModel, pair_terms
from core.grouping.hands import Hands
from core.grouping.parameters import (
    HABIT_LIMITS,
    HABIT_SHRINKAGE,
    OTHER_HAND_WEIGHT,
    TERM_PENALTY,
    WANTED_PRECISION,
)
from core.grouping.traits import LEVELS, Traits
from core.ink.sample import Flags, Floats, Integers

FOLDS = 3
_CANDIDATES = np.arange(-4, 6, 0.05)


@dataclass(frozen=True, eq=False)
class LabelledHeap:
    """All the signatures in one name, with who wrote them."""

    corpus: str
    traits: Sequence[Traits]
    hands: Integers
    """A number for each hand, or `UNKNOWN_HAND` for a simulation whose author is not recorded."""
    simulated: Flags

    @property
    def level(self) -> int:
        return min(traits.level for traits in self.traits)

    @property
    def names_imitators(self) -> bool:
        return bool((self.hands[self.simulated] != UNKNOWN_HAND).any())


def fit(heaps: Sequence[LabelledHeap]) -> HandModel:
    """The thresholds and the error counts come from cross-validation by name."""
    folds = [
        (_fit_scores([h for n, h in enumerate(heaps) if n % FOLDS != fold]), heaps[fold::FOLDS])
        for fold in range(FOLDS)
    ]
    thresholds, errors = [], []
    for level in range(len(LEVELS)):
        trials = [(model, h) for model, held in folds for h in held if h.level >= level]
        whole = [(h, _trial(model, h, np.arange(len(h.hands)), level)) for model, h in trials]
        thresholds.append(
            max(
                _least_threshold([trial for h, trial in whole if h.corpus == corpus])
                for corpus in {h.corpus for h, _ in whole}
            )
        )
        counts = count_errors(
            [trial for h, trial in whole if h.names_imitators],
            [
                _trial(m, h, one, level)[0]
                for m, h in trials
                if h.names_imitators
                for one in one_each(h.hands)
            ],
            THRESHOLDS + thresholds[-1],
        )
        errors.append([(at, *astuple(c)[1:]) for at, c in zip(THRESHOLDS, counts, strict=True)])
    return replace(
        _fit_scores(heaps), thresholds=np.array(thresholds, np.float32), errors=np.array(errors)
    )


def _trial(model: HandModel, heap: LabelledHeap, chosen: Integers, level: int) -> Trial:
    traits = [replace(heap.traits[index], level=level) for index in chosen]
    return Hands(chosen.tolist(), traits, model).tree, heap.hands


def _least_threshold(trials: Sequence[Trial]) -> float:
    counts = count_errors(trials, [], _CANDIDATES)
    return next(c.threshold for c in counts if c.precision >= WANTED_PRECISION)


def _fit_scores(heaps: Sequence[LabelledHeap]) -> HandModel:
    projections = _projections([heap for heap in heaps if heap.names_imitators])
    weights = [
        _weights([heap for heap in heaps if heap.level >= level], projections, level)
        for level in range(len(LEVELS))
    ]
    return HandModel(projections, np.array(weights, np.float32), np.zeros(len(LEVELS)), np.zeros(0))


def _projections(heaps: Sequence[LabelledHeap]) -> Floats:
    """From imitators alone: they vary in ways that a signer does not, and are the hard case."""
    within, between = [], []
    for heap in heaps:
        habits = np.array([traits.habits for traits in heap.traits])[heap.simulated]
        hands = heap.hands[heap.simulated]
        means = np.array([habits[hands == hand].mean(axis=0) for hand in hands])
        within.append(habits - means)
        between.append(means - habits.mean(axis=0))
    deviations = np.concatenate(within)
    scale = np.maximum(1.5 * np.median(np.abs(deviations), axis=0), deviations.std(axis=0) / 3)
    inner, outer = (
        np.cov((np.concatenate(rows) / scale).clip(-limit, limit).T)
        for rows, limit in zip((within, between), HABIT_LIMITS, strict=True)
    )
    inner += HABIT_SHRINKAGE * np.eye(len(inner))
    projections = np.zeros((len(LEVELS), len(inner), len(inner)), np.float32)
    for level, count in enumerate(HABIT_COUNTS):
        ratios, axes = eigh(outer[:count, :count], inner[:count, :count])
        telling = np.sqrt(ratios.clip(0) / (1 + ratios))
        projections[level, :count, :count] = axes * telling / scale[:count, None]
    return projections


def _weights(heaps: Sequence[LabelledHeap], projections: Floats, level: int) -> Floats:
    """Logistic regression on pairs, in which each corpus counts alike."""
    terms, labels, corpora = [], [], []
    for heap in heaps:
        same, known = same_hand(heap.hands)
        pairs = np.triu(known, 1)
        terms.append(pair_terms(heap.traits, heap.traits, projections, level)[1:, pairs].T)
        labels.append(same[pairs])
        corpora += [heap.corpus] * pairs.sum()
    x, y = np.concatenate(terms), np.concatenate(labels)
    kind = 2 * np.unique(corpora, return_inverse=True)[1] + y
    shares = np.where(y, 1, OTHER_HAND_WEIGHT) / np.bincount(kind)[kind]
    fitted = LogisticRegression(C=1 / TERM_PENALTY, solver="newton-cholesky").fit(x, y, shares)
    return np.concatenate((fitted.intercept_, fitted.coef_[0]))
