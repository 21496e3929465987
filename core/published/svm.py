"""The classifier of Hasan et al. 2022, sections 3.7 and 4: a one-vs-all SVM and its grid search."""

from typing import Literal

import numpy as np
from sklearn.model_selection import GridSearchCV

from core.ink.sample import Floats, Integers
from core.published.classifier import WriterClassifier
from core.published.folds import DealtKFold
from core.published.smo import solve_one_vs_all

# The paper does not list its grid. This one holds both settings that its Table 5 reports.
GRID = (
    {"kernel": ["rbf"], "C": [10.0, 100.0], "gamma": [0.01, 0.001, 0.1]},
    {"kernel": ["linear"], "C": [0.1, 1.0]},
)


class OneVsAllSvm(WriterClassifier):
    """Without `gamma`, the RBF kernel takes one over the number of features, to suit z-scores."""

    def __init__(
        self,
        *,
        kernel: Literal["linear", "rbf"] = "rbf",
        C: float = 10.0,
        gamma: float | None = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma

    def _fit(self, values: Floats, classes: Integers) -> None:
        self.samples_ = values
        self.weights_, self.biases_ = solve_one_vs_all(self._kernel(values), classes, float(self.C))

    def _class_scores(self, values: Floats) -> Floats:
        """Equation 4."""
        return self._kernel(values) @ self.weights_.T + self.biases_

    def description(self) -> str:
        if self.kernel == "linear":
            return f"linear, C {self.C:g}"
        return f"RBF, C {self.C:g}" + (f", gamma {self.gamma:g}" if self.gamma else "")

    def accuracy_on_split(
        self, values: Floats, classes: Integers, train: Integers, test: Integers
    ) -> float:
        """What cross-validation gives for one split, without checking the input yet again."""
        present, numbered = np.unique(classes[train], return_inverse=True)
        trial = OneVsAllSvm(kernel=self.kernel, C=self.C, gamma=self.gamma)
        trial._fit(values[train], numbered)
        named = present[trial._class_scores(values[test]).argmax(axis=1)]
        return float(np.mean(named == classes[test]))

    def _kernel(self, values: Floats) -> Floats:
        rows, columns = (np.array(a, dtype=np.float32, order="C") for a in (values, self.samples_))
        products = rows @ columns.T
        if self.kernel == "linear":
            return products
        products -= (rows**2).sum(axis=1)[:, None] / 2
        products -= (columns**2).sum(axis=1) / 2
        products *= 2 * (self.gamma or 1 / rows.shape[1])
        return np.exp(np.clip(products, -50, 0, out=products), out=products)


class TunedSvm(WriterClassifier):
    """The SVM whose kernel and parameters do best in a grid search on the training samples."""

    def __init__(self, *, folds: int = 3) -> None:
        self.folds = folds

    def _fit(self, values: Floats, classes: Integers) -> None:
        splits = list(DealtKFold(self.folds).split(values, classes))
        if splits:
            search = GridSearchCV(OneVsAllSvm(), list(GRID), cv=splits, error_score="raise")
            self.svm_ = search.fit(values, classes).best_estimator_
        else:
            self.svm_ = OneVsAllSvm().fit(values, classes)

    def _class_scores(self, values: Floats) -> Floats:
        return self.svm_.class_scores(values)
