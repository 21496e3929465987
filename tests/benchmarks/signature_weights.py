"""Refit the shipped signature weights, calibrations and curves on all of SVC2004.

    python -m tests.benchmarks.signature_weights

Raise `SignatureMethod.version` afterwards, so that existing galleries take them up.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from statistics import NormalDist

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from core.evaluation.metrics import roc_curve
from core.evidence.calibration import Calibration
from core.evidence.signature.model import (
    ROC_POINTS,
    SHIPPED_FILE,
    ChannelModel,
    conditions,
    stack,
)
from core.matching.signature.channels import Channels
from core.matching.signature.differences import (
    DISTANCE,
    ReferenceStatistics,
    Signature,
    all_pairs,
    likeness_of_form,
    summaries_within,
    summarise,
)
from core.matching.signature.fusion import REFERENCE_COUNTS, Fusion, Weights
from core.matching.signature.parameters import ABSENT_NAMED, SAME_FORM
from core.matching.signature.residuals import residuals
from core.matching.signature.terms import TERMS, Term, term_values, usable
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import (
    FIRST_SESSION,
    FOLDS,
    LATER_SESSION,
    NUMBERS,
    SIMULATIONS,
    writers,
)

CHANNEL_SETS = [
    Channels(timing, pressure, angles, size)
    for timing, (pressure, angles), size in product(
        ("full", "strokes", "none"), ((True, True), (True, False), (False, False)), (True, False)
    )
    if timing != "none" or not pressure
]
RIDGE = 0.03
FLOOR = 0.1
"""No term counts for more than in the most alike tenth of genuine signatures."""
CROSS_SESSION_DRAWS, MIXED_DRAWS, DRAWS_WITH_STRANGERS = 4, 2, 1
INNER_FOLDS = 5
LEAST_VARIANCE = 1e-3
UNLIKE_FORM, UNLIKE_FORM_WEIGHT = TERMS.index(Term("form", "unlike")), -25.0
"""Set, not fitted: it keeps strangers below the clumsiest imitator."""
GENUINE, SIMULATION, UNRELATED = range(3)


@dataclass(frozen=True)
class Draw:
    """Trials against one choice of a writer's references."""

    number: int
    cross_session: bool
    known: ReferenceStatistics
    summaries: np.ndarray
    measures: np.ndarray
    truth: np.ndarray
    author: np.ndarray
    """The number of the writer whose signature, or simulation, each trial is."""


@cache
def aligned(task, channels):
    """The task's draws, and each writer's variance within a session."""
    rng = np.random.default_rng(task)
    prepared = {
        writer.number: [Signature.of(writing.sample, channels) for writing in writer.writings]
        for writer in writers(task)
    }
    found, variances = [], {}
    for number, own in prepared.items():
        strangers = [other for other in prepared if other != number]
        everyone = own + [prepared[other][rng.integers(20)] for other in strangers]
        authors = np.array([number] * len(own) + strangers)
        truth = np.repeat([GENUINE, SIMULATION, UNRELATED], [20, 20, len(strangers)])
        measures = np.array([signature.measures for signature in everyone])
        variances[number] = measures[FIRST_SESSION].var(axis=0, ddof=1)
        pairs = dict(all_pairs(own[:20]))
        for count, draw in product(REFERENCE_COUNTS, range(CROSS_SESSION_DRAWS + MIXED_DRAWS)):
            cross = draw < CROSS_SESSION_DRAWS
            members = rng.permutation(10 if cross else 20)[:count].tolist()
            tried = [i for i in (LATER_SESSION if cross else range(20)) if i not in members]
            tried += [*SIMULATIONS, *range(40, len(everyone) * (draw < DRAWS_WITH_STRANGERS))]
            for i, j in product(tried, members):
                if (i, j) not in pairs:
                    pairs[i, j] = residuals(everyone[i].series, own[j].series)
            found.append(
                Draw(
                    number,
                    cross,
                    ReferenceStatistics.of(summaries_within(pairs, members), measures[members]),
                    np.array([summarise([pairs[i, j] for j in members]) for i in tried]),
                    measures[tried],
                    truth[tried],
                    authors[tried],
                )
            )
    return found, variances


def fit_weights(terms, genuine, channels, usual):
    """Ridge logistic regression, with both kinds form_score the same and no weight above zero."""
    measured = np.isfinite(terms)
    free = usable(channels) & measured.any(axis=0)
    free[UNLIKE_FORM] = False
    balance = np.where(genuine, 0.5 / genuine.sum(), 0.5 / (~genuine).sum())
    known = np.where(measured, terms, 0)
    neutral = balance @ known / np.maximum(balance @ measured, 1e-9)
    terms = np.where(measured, terms, neutral)
    neutral[UNLIKE_FORM] = 0
    least = np.quantile(terms[genuine], FLOOR, axis=0)
    centred = (np.maximum(terms, least) - neutral)[:, free]
    spread = centred.std(axis=0) + 1e-6
    signed = np.column_stack((np.ones(len(terms)), centred / spread))
    signed *= np.where(genuine, 1, -1)[:, None]

    def loss(at):
        margin, penalised = signed @ at, np.append(0, at[1:])
        value = balance @ np.logaddexp(0, -margin) + RIDGE * penalised @ penalised
        return value, 2 * RIDGE * penalised - (balance * expit(-margin)) @ signed

    bounds = [(None, None)] + [(None, 0)] * free.sum()
    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-6).x
    weight = np.zeros(len(free))
    weight[free] = fitted[1:] / spread
    return Weights(fitted[0], weight, neutral, least, usual)


def scores_of(weights, draw):
    return weights.score(weights.terms(draw.summaries, draw.measures, draw.known))


def fit_count(draws, channels, usual):
    """Weights for one number of references, and scores of writers that they had not seen.

    Both are rescaled to log odds against simulation.
    """
    terms = np.vstack([term_values(d.summaries, d.measures, d.known, usual) for d in draws])
    truth = np.concatenate([draw.truth for draw in draws])
    fold = np.concatenate([np.full(len(d.truth), d.number % INNER_FOLDS) for d in draws])

    def without(left_out):
        rows = (truth != UNRELATED) & (fold != left_out)
        return fit_weights(terms[rows], truth[rows] == GENUINE, channels, usual)

    inner = [without(number) for number in range(INNER_FOLDS)]
    scores = np.concatenate([scores_of(inner[draw.number % INNER_FOLDS], draw) for draw in draws])
    line = calibrate(scores, truth, SIMULATION)
    slope, offset = np.log(10) * line.slope[0], np.log(10) * line.offset[0]

    def rescaled(weights):
        weight = slope * weights.weight
        weight[UNLIKE_FORM] = UNLIKE_FORM_WEIGHT
        return replace(weights, base=slope * weights.base + offset, weight=weight)

    unseen = [(d, scores_of(rescaled(inner[d.number % INNER_FOLDS]), d)) for d in draws]
    return rescaled(without(None)), unseen


def calibrate(scores, truth, against, covariates=None, population="", writers=1):
    rows = (truth == GENUINE) | (truth == against)
    return Calibration.fit(
        scores[rows],
        truth[rows] == GENUINE,
        None if covariates is None else covariates[rows],
        alternative="simulation" if against == SIMULATION else "unrelated",
        population=population,
        writers=writers,
        one_session=False,
    )


def fit_channels(channels, numbers):
    """What ships for one set of channels, from the writers with these numbers alone."""
    tasks = (2,) if channels.pressure else (1, 2)
    prepared = [
        aligned(task, Channels(channels.timing, channels.pressure, channels.pressure))
        for task in tasks
    ]
    draws = [draw for found, _ in prepared for draw in found if draw.number in numbers]
    variances = np.array([variance[n] for _, variance in prepared for n in numbers])
    usual = np.ma.median(np.ma.masked_invalid(variances), axis=0).filled(1.0)
    usual = np.maximum(usual, LEAST_VARIANCE)

    rows, scored = [], []
    for count in REFERENCE_COUNTS:
        weights, unseen = fit_count([d for d in draws if d.known.count == count], channels, usual)
        rows.append(weights)
        scored += unseen
    tables = (
        [getattr(row, name) for row in rows] for name in ("base", "weight", "neutral", "least")
    )
    fusion = Fusion(*(np.array(table, np.float32) for table in (*tables, usual)))

    allowed = np.isin(np.concatenate([draw.author for draw, _ in scored]), numbers)
    scores = np.concatenate([found for _, found in scored])[allowed]
    truth = np.concatenate([draw.truth for draw, _ in scored])[allowed]
    sizes = [len(found) for _, found in scored]
    given = np.repeat([conditions(draw.known.count) for draw, _ in scored], sizes)[allowed]
    plotted = np.repeat([d.cross_session and d.known.count == 5 for d, _ in scored], sizes)[allowed]
    source = (
        f"Shipped with InkTrace: {len(numbers)} writers of SVC2004 (Yeung et al. 2004), task "
        f"{' and '.join(map(str, tasks))}, with Latin and Chinese signatures on a pen tablet"
    )
    population = f"{source}. Held out by writer, and in most trials by session."
    calibrations, curves = {}, {}
    for name, against in (("simulation", SIMULATION), ("unrelated", UNRELATED)):
        calibrations[name] = calibrate(scores, truth, against, given, population, len(numbers))
        curves[name] = roc_curve(
            scores[plotted & (truth == GENUINE)],
            scores[plotted & (truth == against)],
            alternative=name,
            source=f"{source}. Five references, from an earlier session.",
            writers=len(numbers),
            points=ROC_POINTS,
        )
    likeness = np.concatenate([likeness_of_form(d.summaries[:, DISTANCE]) for d, _ in scored])[
        allowed
    ]
    # The best strangers of a large gallery escape the penalty for an unlike form.
    unpenalised = scores - UNLIKE_FORM_WEIGHT * np.maximum(SAME_FORM - likeness, 0)
    tails = np.array([tail(values, truth) for values in (unpenalised, likeness)])
    return ChannelModel(fusion, calibrations, curves, tails)


def tail(values, truth):
    """The normal curve that best follows the highest tenth of the unrelated, and its ceiling."""
    shares = 1 - np.geomspace(0.1, 0.001, 20)
    deviates = [NormalDist().inv_cdf(share) for share in shares]
    spread, mean = np.polyfit(deviates, np.quantile(values[truth == UNRELATED], shares), 1)
    return mean, spread, np.quantile(values[truth == SIMULATION], 1 - ABSENT_NAMED)


def fit_shipped(numbers=NUMBERS):
    return {channels: fit_channels(channels, numbers) for channels in CHANNEL_SETS}


@cache
def unseen_by(fold):
    """Shipped arrays whose weights and calibrations have seen no writer of this fold."""
    return stack(fit_shipped(tuple(number for number in NUMBERS if number % FOLDS != fold)))


def main():
    models = fit_shipped()
    with SHIPPED_FILE.open("wb") as file:
        np.savez_compressed(file, **stack(models))
    print_table(
        "Shipped weights",
        ("Channels", "EER against simulation, %", "Against an unrelated writer, %"),
        (
            (channels.name, *(f"{100 * c.equal_error_rate:.2f}" for c in model.curves.values()))
            for channels, model in models.items()
        ),
    )


if __name__ == "__main__":
    main()
