"""A recipe fitted to measured samples: scaling, selection and classifier as one pipeline."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.pipeline import Pipeline

from core.features.sets import FEATURE_SETS
from core.ink.sample import Floats, Integers
from core.progress import Progress, silent
from core.published.bayes_net import BayesNet
from core.published.classifier import WriterClassifier
from core.published.kutzner import Combination, NaiveBayes, NearestNeighbour
from core.published.recipe import Recipe
from core.published.selectors import FisherSelector, InfoGainSelector
from core.published.sffs import SffsSelector
from core.published.standardiser import Standardiser
from core.published.svm import TunedSvm

SELECTORS = {
    "none": lambda: "passthrough",
    "fisher": FisherSelector,
    "info-gain": InfoGainSelector,
    "sffs": SffsSelector,
}
CLASSIFIERS = {
    "knn": NearestNeighbour,
    "naive-bayes": NaiveBayes,
    "bayes-net": BayesNet,
    "combination": Combination,
    "svm": TunedSvm,
}
BACKGROUND_SAMPLES = 10
_SCORED_AT_ONCE = 2000

_global_random = threading.Lock()


@dataclass(frozen=True, eq=False)
class Model:
    """Every row of `values` holds the whole feature set, once for each connected sample."""

    pipeline: Pipeline
    columns: Integers
    """Those of `values` that the classifier sees."""
    background: Floats
    """A few training samples, as the classifier sees them."""

    @property
    def classifier(self) -> WriterClassifier:
        return self.pipeline["classify"]

    def class_scores(self, values: Floats) -> Floats:
        return self.classifier.class_scores(self.pipeline[:-1].transform(values))

    def claim_scores(self, values: Floats) -> Floats:
        return self.classifier.claim_scores(self.pipeline[:-1].transform(values))

    def shap_values(self, values: Floats, position: int, coalitions: int) -> tuple[float, Floats]:
        """The background's mean score for the class at `position`, and what each column adds.

        Kernel SHAP (Lundberg and Lee 2017) estimates the shares from `coalitions` subsets of the
        features. Their sum is exact.
        """
        import shap

        def score(rows: Floats) -> Floats:
            batches = np.split(rows, range(_SCORED_AT_ONCE, len(rows), _SCORED_AT_ONCE))
            return np.concatenate([self.classifier.class_scores(b)[:, position] for b in batches])

        explainer = shap.KernelExplainer(score, self.background)
        seen = self.pipeline[:-1].transform(values)
        shares = np.zeros(values.shape)
        # shap draws from NumPy's global generator, and an explanation must be repeatable.
        with _global_random:
            np.random.seed(0)
            shares[:, self.columns] = explainer.shap_values(
                seen, nsamples=coalitions, l1_reg=False, silent=True
            )
        return float(explainer.expected_value), shares


def usable(recipe: Recipe, values: Floats, units: Sequence[str]) -> Floats:
    """With NaN outside the recipe's groups, and for sizes and speeds if the units differ."""
    feature_set = FEATURE_SETS[recipe.features]
    kept = [
        (not recipe.groups or group in recipe.groups)
        and not (feature.depends_on_unit and len(set(units)) > 1)
        for feature, group in zip(feature_set.features, feature_set.groups, strict=True)
    ]
    return np.where(kept, values, np.nan)


def standardiser(recipe: Recipe, columns: int) -> Standardiser:
    features = FEATURE_SETS[recipe.features].features
    return Standardiser(
        circular=[c for c in range(columns) if features[c % len(features)].circular]
    )


def fit(recipe: Recipe, values: Floats, writers: Integers, progress: Progress = silent) -> Model:
    pipeline = Pipeline(
        [
            ("scale", standardiser(recipe, values.shape[1])),
            ("select", SELECTORS[recipe.selector]()),
            ("classify", CLASSIFIERS[recipe.classifier]()),
        ]
    )
    reporting = {"select__progress": progress} if recipe.selector == "sffs" else {}
    pipeline.fit(values, writers, **reporting)
    columns = pipeline["scale"].columns_
    if recipe.selector != "none":
        columns = columns[pipeline["select"].get_support()]
    drawn = np.random.default_rng(0).permutation(len(values))[:BACKGROUND_SAMPLES]
    return Model(pipeline, columns, pipeline[:-1].transform(values[drawn]))
