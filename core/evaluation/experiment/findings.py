"""What an experiment's models say about the features, gathered fit by fit."""

import numpy as np
import pandas as pd

from core.evaluation.experiment.result import FeatureFindings, RankedFeature
from core.features.sets import FEATURE_SETS
from core.ink.sample import Floats, Integers
from core.published.model import Model, standardiser
from core.published.recipe import Recipe
from core.published.selectors import correlations, fisher_scores
from core.results import Contribution

EXPLAINED_ITEMS = 30
COALITIONS = 400


class FeatureStudy:
    """Columns of connected samples count towards the one feature that they repeat."""

    def __init__(self, recipe: Recipe, fits: int) -> None:
        self.recipe = recipe
        self.features = FEATURE_SETS[recipe.features].features
        shares = np.linspace(0, EXPLAINED_ITEMS, fits + 1).round().astype(int)
        self.items_to_explain = iter(np.diff(shares))
        self.scores: list[pd.DataFrame] = []
        self.curves: list[tuple[float, ...]] = []
        self.shap_sizes: list[Floats] = []

    def add(
        self, model: Model, train: Floats, writers: Integers, test: Floats, positions: Integers
    ) -> None:
        """`positions` holds the place of each test item's writer among the model's classes."""
        scale, select = model.pipeline["scale"], model.pipeline["select"]
        by_gain = self.recipe.selector == "info-gain"
        scores = select.scores_ if by_gain else fisher_scores(scale.transform(train), writers)
        self.scores.append(
            pd.DataFrame(
                {"score": scores, "selected": np.isin(scale.columns_, model.columns)},
                index=scale.columns_ % len(self.features),
            )
        )
        if self.recipe.selector == "sffs" and select.curve_:
            self.curves.append(tuple(select.curve_))
        for item in np.random.default_rng(0).permutation(len(test))[: next(self.items_to_explain)]:
            _, shares = model.shap_values(test[[item]], positions[item], COALITIONS)
            self.shap_sizes.append(np.abs(shares.reshape(-1, len(self.features)).sum(axis=0)))

    def findings(self, values: Floats) -> FeatureFindings:
        """The correlations describe all of `values`, and play no part in any fit."""
        means = pd.concat(self.scores).groupby(level=0).mean()
        means = means.sort_values("score", ascending=False, kind="stable")
        scale = standardiser(self.recipe, values.shape[1]).set_params(coverage=1 / len(values))
        scale.fit(values)
        scaled = np.zeros(values.shape)
        scaled[:, scale.columns_] = scale.transform(values)
        sizes = np.mean(self.shap_sizes, axis=0)
        return FeatureFindings(
            ranked_by="Information gain, bits"
            if self.recipe.selector == "info-gain"
            else "Fisher score",
            ranking=tuple(
                RankedFeature(self.features[at].label, float(score), float(selected))
                for at, score, selected in means.itertuples()
            ),
            correlations=tuple(map(tuple, correlations(scaled[:, means.index]).round(2).tolist())),
            selection_curves=tuple(self.curves),
            importance=tuple(
                Contribution(self.features[at].label, float(sizes[at]), self.features[at].meaning)
                for at in np.argsort(-sizes, kind="stable")
                if sizes[at]
            ),
        )
