"""What the published classifiers have in common."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import logsumexp, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from core.ink.sample import Floats, Integers


class WriterClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Scores have a row for each sample and a column for each class. Higher is more alike."""

    @abstractmethod
    def _fit(self, values: Floats, classes: Integers) -> None:
        """Learn from classes numbered from 0."""

    @abstractmethod
    def _class_scores(self, values: Floats) -> Floats: ...

    def _claim_scores(self, values: Floats) -> Floats:
        return self._class_scores(values)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Expected at least two classes, but got one class.")
        self._fit(values, classes)
        return self

    def class_scores(self, X: ArrayLike) -> Floats:
        """What identification ranks the classes by."""
        return self._class_scores(self._checked(X))

    def claim_scores(self, X: ArrayLike) -> Floats:
        """What verification sets a threshold on."""
        return self._claim_scores(self._checked(X))

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        best = self.class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False)


class BayesClassifier(WriterClassifier):
    """Scores are the log odds of the class probability, which itself rounds to 1 too soon."""

    @abstractmethod
    def _log_joint(self, values: Floats) -> Floats: ...

    def predict_proba(self, X: ArrayLike) -> Floats:
        return softmax(self._log_joint(self._checked(X)), axis=1)

    def _class_scores(self, values: Floats) -> Floats:
        joint = self._log_joint(values)
        is_best = np.arange(joint.shape[1]) == joint.argmax(axis=1)[:, None]
        log_probability = joint - logsumexp(joint, axis=1, keepdims=True)
        others = np.where(is_best, -np.inf, log_probability)
        rest = np.where(
            is_best, logsumexp(others, axis=1, keepdims=True), np.log1p(-np.exp(others))
        )
        return log_probability - rest
