"""Z-scores (Hasan et al. 2022, Equation 1) of features that may be missing or circular."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from core.errors import InputError
from core.features.quantities import circular_difference, circular_mean_and_spread
from core.ink.sample import Floats


class Standardiser(TransformerMixin, BaseEstimator):
    """Keeps the features that vary and that nearly all training samples have, in `columns_`.

    A channel that only some devices record would tell the device, so its features are dropped.
    A rare gap in a kept feature takes the training mean, which favours no writer in particular.
    """

    def __init__(self, *, circular: Sequence[int] = (), coverage: float = 0.9) -> None:
        self.circular = circular
        self.coverage = coverage

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        values = validate_data(
            self, X, dtype=float, ensure_all_finite="allow-nan", ensure_min_samples=2
        )
        measured = ~np.isnan(values)
        self.bearings_ = {
            column: circular_mean_and_spread(values[measured[:, column], column])[0]
            for column in self.circular
            if measured[:, column].any()
        }
        common = np.flatnonzero(measured.mean(axis=0) >= self.coverage)
        values = self._unwrapped(values)[:, common]
        mean, scale = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
        varies = scale > 1e-12 * np.abs(mean)
        if not varies.any():
            raise InputError(
                "None of the chosen features was measured on these samples and varies between "
                "them. Choose features whose channels the samples have."
            )
        self.columns_, self.mean_, self.scale_ = common[varies], mean[varies], scale[varies]
        return self

    def transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        values = validate_data(self, X, dtype=float, ensure_all_finite="allow-nan", reset=False)
        return np.nan_to_num((self._unwrapped(values)[:, self.columns_] - self.mean_) / self.scale_)

    def _unwrapped(self, values: Floats) -> Floats:
        values = values.copy()
        for column, bearing in self.bearings_.items():
            values[:, column] = circular_difference(values[:, column], bearing)
        return values

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
