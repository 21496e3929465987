"""Fit the weights of the score, and of the test for the same signature, to trials."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from core.ink.sample import Flags, Floats
from core.matching.signature.channels import Channels
from core.matching.signature.fusion import Weights
from core.matching.signature.identity import Identity
from core.matching.signature.parameters import (
    FLOOR,
    LEAST_VARIANCE,
    REFERENCE_COUNTS,
    RIDGE,
    STRANGERS_PASSED,
)
from core.matching.signature.terms import term_values, usable
from core.matching.signature.training_set import GENUINE, UNRELATED, Draw


def fit_identity(draws: Sequence[Draw]) -> Identity:
    """Tell simulations from other signers' signatures. Genuine ones pass all the more easily."""
    whole = [draw for draw in draws if not draw.accident]
    terms = np.vstack([draw.shapes for draw in whole])
    truth = np.concatenate([draw.truth for draw in whole])
    counts = np.repeat([d.known.count for d in whole], [len(d.truth) for d in whole])
    rows, spread = truth != GENUINE, terms.std(axis=0) + 1e-6
    regression = LogisticRegression(class_weight="balanced", max_iter=1000)
    regression.fit((terms[rows] - terms.mean(axis=0)) / spread, truth[rows] != UNRELATED)
    weight = regression.coef_[0] / spread
    offset: list[float] = []
    for count in REFERENCE_COUNTS:
        strangers = terms[(truth == UNRELATED) & (counts == count)] @ weight
        offset.append(
            -np.quantile(strangers, 1 - STRANGERS_PASSED) if len(strangers) else offset[-1]
        )
    return Identity(weight, np.array(offset))


def usual_variance(draws: Sequence[Draw]) -> Floats:
    """Of each measure within one writer: the median over the draws with several references."""
    variances = np.ma.masked_invalid([d.known.variance for d in draws if d.known.count > 2])
    return np.maximum(np.ma.median(variances, axis=0).filled(1.0), LEAST_VARIANCE)


def draw_terms(draws: Sequence[Draw], channels: Channels, usual: Floats) -> Floats:
    """(trial, term), NaN where a trial's channels or these cannot supply the term."""
    return np.vstack(
        [
            np.where(
                usable(channels & draw.channels),
                term_values(draw.summaries, draw.measures, draw.known, 0.0 * draw.truth, usual),
                np.nan,
            )
            for draw in draws
        ],
        dtype=np.float32,
    )


def midway(terms: Floats, genuine: Flags) -> Floats:
    """Between the mean terms of genuine signatures and of simulations; 0 where there are none."""
    balance, measured = _balance(genuine), np.isfinite(terms)
    return balance @ np.where(measured, terms, 0) / np.maximum(balance @ measured, 1e-9)


def _balance(genuine: Flags) -> Floats:
    return np.where(genuine, 0.5 / genuine.sum(), 0.5 / (~genuine).sum())


def fit_weights(terms: Floats, genuine: Flags, usual: Floats) -> Weights:
    """Ridge logistic regression (le Cessie and van Houwelingen 1992) on (trial, term).

    Both kinds of trial weigh the same, and no weight may lie above zero. scikit-learn's regression
    takes no such bounds, so SciPy's L-BFGS-B minimises the loss.
    """
    balance, measured, neutral = _balance(genuine), np.isfinite(terms), midway(terms, genuine)
    ordered = np.sort(terms[genuine], axis=0)  # NaN comes last
    floor = (FLOOR * measured[genuine].sum(axis=0)).astype(int)
    least = np.nan_to_num(ordered[floor, np.arange(len(floor))])
    unfitted = Weights(0.0, np.zeros(len(neutral)), neutral, least, usual)
    centred = unfitted.bounded(terms) - neutral
    spread = np.sqrt(balance @ centred**2 / np.maximum(balance @ measured, 1e-9))
    free = spread > 1e-6
    signed = np.column_stack((np.ones(len(terms)), centred[:, free] / spread[free]))
    signed = (signed * np.where(genuine, 1, -1)[:, None]).astype(np.float32)

    def loss(at: Floats) -> tuple[float, Floats]:
        margin, penalised = (signed @ at.astype(np.float32)).astype(float), np.append(0, at[1:])
        value = balance @ np.logaddexp(0, -margin) + RIDGE * penalised @ penalised
        return value, 2 * RIDGE * penalised - (balance * expit(-margin)).astype(np.float32) @ signed

    bounds = [(None, None), *[(None, 0)] * free.sum()]
    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-5).x
    weight = np.zeros(len(free))
    weight[free] = fitted[1:] / spread[free]
    return Weights(float(fitted[0]), weight, neutral, least, usual)
