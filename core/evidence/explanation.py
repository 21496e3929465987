"""Exact SHAP values of a score that is a weighted sum of terms (Lundberg and Lee 2017)."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.ink.sample import Floats
from core.results import Contribution


def shap_values(
    weights: Floats, intercept: float, terms: Floats, background: Floats
) -> tuple[float, Floats]:
    """The score of the mean `background` terms, and what each of `terms` adds to it.

    `terms` is one row or several; the values have its shape.
    """
    import shap

    masker = shap.maskers.Independent(np.atleast_2d(background).mean(axis=0, keepdims=True))
    explainer = shap.LinearExplainer((np.asarray(weights, float), float(intercept)), masker)
    values = explainer.shap_values(np.atleast_2d(terms).astype(float))
    return float(explainer.expected_value), np.reshape(values, np.shape(terms))


def contributions(
    labels: Sequence[str], values: Floats, meanings: Mapping[str, str]
) -> tuple[Contribution, ...]:
    """Terms that share a label are added up. Largest in size first.

    For several rows of values, each label gets its mean absolute sum: its importance.
    """
    found = []
    for label in dict.fromkeys(labels):
        total = values[..., [other == label for other in labels]].sum(axis=-1)
        value = total if values.ndim == 1 else np.abs(total).mean()
        found.append(Contribution(label, float(value), meanings.get(label, "")))
    return tuple(sorted(found, key=lambda contribution: -abs(contribution.value)))
