"""Fit a whole signature model: weights, calibrations, error rates and thresholds.

The shipped model comes from here, and so does one that a laboratory fits on its own material.
Calibrations and error rates rest on scores from weights that had not seen the writer.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import NormalDist

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.metrics import equal_error_rate, percent, roc_curve
from core.evidence.calibration import Calibration
from core.evidence.signature.model import ROC_POINTS, ChannelModel, conditions, stack
from core.ink.sample import Arrays, Floats
from core.matching.devices import sampling_rate
from core.matching.signature.channels import TIMINGS, Channels
from core.matching.signature.fitting import (
    draw_terms,
    fit_identity,
    fit_weights,
    midway,
    usual_variance,
)
from core.matching.signature.fusion import Fusion, Weights
from core.matching.signature.identity import Identity
from core.matching.signature.parameters import (
    ABSENT_NAMED,
    COVERED_RATE,
    DIFFERENT_WEIGHT,
    FEWEST_CALIBRATION_WRITERS,
    PART_POWER,
    REFERENCE_COUNTS,
    REFERENCES_WANTED,
    STRANGERS_TAIL,
    TRAINING_FOLDS,
)
from core.matching.signature.terms import DIFFERENT_FORM
from core.matching.signature.training_set import GENUINE, SIMULATION, UNRELATED, Draw, TrainingSet
from core.progress import Progress, silent
from core.results import Alternative

CHANNEL_SETS = tuple(
    Channels(timing, pressure, angles, size)
    for timing, (pressure, angles), size in product(
        TIMINGS, ((True, True), (True, False), (False, False)), (True, False)
    )
    if timing != "none" or not pressure
)
_AGAINST: dict[Alternative, int] = {"simulation": SIMULATION, "unrelated": UNRELATED}


@dataclass(frozen=True)
class Selection:
    """What a model is fitted on. Benchmarks leave out the writers or the corpus that they test."""

    without_writers: Collection[str] = ()
    without_corpora: Collection[str] = ()
    channel_sets: Sequence[Channels] = CHANNEL_SETS


def train(
    material: TrainingSet,
    source: str,
    selection: Selection = Selection(),
    progress: Progress = silent,
) -> Arrays:
    """A model's arrays, for each set of channels that enough of the material records.

    `source` opens the description of the population, and names the corpora.
    """
    corpora = {n: c for n, c in material.corpora.items() if n not in selection.without_corpora}
    everyone = dict.fromkeys(name for signers in corpora.values() for name in signers)
    writers = [name for name in everyone if name not in selection.without_writers]
    fold = {name: at % TRAINING_FOLDS for at, name in enumerate(writers)}

    def draws(channels: Channels) -> list[Draw]:
        found = material.draws(channels)
        return [d.among(writers) for d in found if d.writer in fold and d.corpus in corpora]

    shaped = draws(Channels("none"))
    if not _are_enough(shaped):
        raise InputError(
            f"Training needs at least {FEWEST_CALIBRATION_WRITERS} writers, each with "
            f"{REFERENCES_WANTED + 1} or more genuine signatures and some simulations."
        )
    unseen = [
        fit_identity([d for d in shaped if fold[d.writer] != n]) for n in range(TRAINING_FOLDS)
    ]
    identities = {name: unseen[number] for name, number in fold.items()}
    models = {}
    for done, channels in enumerate(selection.channel_sets):
        found = draws(channels)
        progress("Fitting weights", done, len(selection.channel_sets))
        if _are_enough(found) and any(draw.channels & channels == channels for draw in found):
            models[channels] = _fit_channels(found, channels, fold, identities, source)

    identity, wanted = fit_identity(shaped), _trials(shaped, fold, identities)
    genuine = [w for c in corpora.values() for signer in c.values() for w in signer.genuine[:1]]
    rates = [rate for writing in genuine if (rate := sampling_rate(writing.sample))]
    return stack(models) | {
        "identity.weight": identity.weight,
        "identity.offset": identity.offset,
        "identity.tail": _tail(wanted[wanted["count"] == REFERENCES_WANTED], "identity"),
        "covered.instruments": np.unique([w.details.instrument or "stylus" for w in genuine]),
        "covered.rate": np.array(np.quantile(rates, COVERED_RATE) if rates else np.inf),
    }


def _are_enough(draws: Sequence[Draw]) -> bool:
    full = (d for d in draws if d.known.count == REFERENCES_WANTED and SIMULATION in d.truth)
    return len({draw.writer for draw in full}) >= FEWEST_CALIBRATION_WRITERS


def _trials(
    draws: Sequence[Draw], fold: dict[str, int], identities: dict[str, Identity]
) -> pd.DataFrame:
    """One row for each trial, in the order of `draw_terms`."""
    facts = [
        (d.corpus, d.writer, fold[d.writer], d.known.count, d.share, d.accident) for d in draws
    ]
    table = pd.DataFrame(facts, columns=["corpus", "writer", "fold", "count", "share", "accident"])
    table = table.loc[table.index.repeat([len(d.truth) for d in draws])].reset_index(drop=True)
    odds = [identities[d.writer].of_terms(d.shapes, d.known.count) for d in draws]
    return table.assign(
        truth=np.concatenate([d.truth for d in draws]), identity=np.concatenate(odds)
    )


def _fit_channels(
    draws: Sequence[Draw],
    channels: Channels,
    fold: dict[str, int],
    identities: dict[str, Identity],
    source: str,
) -> ChannelModel:
    usual = usual_variance(draws)
    terms, trials = draw_terms(draws, channels, usual), _trials(draws, fold, identities)
    rows = []
    for count in REFERENCE_COUNTS[:-1]:
        chosen = (trials["count"] == count).to_numpy()
        weights, trials.loc[chosen, "movement"] = _fit_count(terms[chosen], trials[chosen], usual)
        rows.append(weights)
    rows.append(_with_most_references(rows[-1], terms, trials))
    tables = ([getattr(r, name) for r in rows] for name in ("base", "weight", "neutral", "least"))
    fusion = Fusion(*(np.array(table, np.float32) for table in (*tables, usual)))

    trials = trials.dropna(subset="movement")
    penalty = DIFFERENT_WEIGHT * np.maximum(-trials["identity"], 0)
    trials = trials.assign(score=(trials["movement"] + penalty) * trials["share"] ** PART_POWER)
    # The best strangers of a large gallery escape the penalty for a different signature.
    tail = _tail(trials, "movement")
    writers = trials["writer"][trials["truth"] == SIMULATION].nunique()
    source = f"{source}: genuine signatures and simulations of at least {writers} writers"
    calibrations, curves = {}, {}
    for name, against in _AGAINST.items():
        both = trials[trials["truth"].isin((GENUINE, against))]
        calibrations[name] = _calibrated(
            # A different signature gets no ratio against a simulation.
            both[(both["identity"] > 0) | (both["score"] > 0)] if against == SIMULATION else both,
            name,
            f"{source}. Held out by writer, and by session where there were several.",
            writers,
        )
        plotted = both[(both["count"] == REFERENCES_WANTED) & ~both["accident"]]
        curves[name] = roc_curve(
            *_sides(plotted),
            alternative=name,
            source=f"{source}, with {REFERENCES_WANTED} references.{_between_corpora(plotted)}",
            writers=writers,
            points=ROC_POINTS,
        )
    return ChannelModel(fusion, calibrations, curves, tail)


def _fit_count(terms: Floats, trials: pd.DataFrame, usual: Floats) -> tuple[Weights, Floats]:
    """Weights for one count of references, and each trial's score from weights that did not see it.

    Both are rescaled to log odds against simulation.
    """
    truth, fold = trials["truth"].to_numpy(), trials["fold"].to_numpy()

    def without(number: int | None) -> Weights:
        rows = (truth != UNRELATED) & (fold != number)
        return fit_weights(terms[rows], truth[rows] == GENUINE, usual)

    scores = np.empty(len(terms))
    for number in range(TRAINING_FOLDS):
        unseen = without(number)
        scores[fold == number] = unseen.score(unseen.bounded(terms[fold == number]))
    line = _calibrated(trials.assign(score=scores)[truth != UNRELATED], "simulation", "", 1)
    slope, offset = np.log(10) * line.slope[0], np.log(10) * line.offset[0]
    weights = without(None)
    weight = slope * weights.weight
    weight[DIFFERENT_FORM] = DIFFERENT_WEIGHT
    return replace(
        weights, base=slope * weights.base + offset, weight=weight
    ), slope * scores + offset


def _with_most_references(fewer: Weights, terms: Floats, trials: pd.DataFrame) -> Weights:
    """Only some corpora have so many, so their writers show just how far the terms then shift."""
    ordinary = (trials["truth"] != UNRELATED) & ~trials["accident"]
    most = ordinary & (trials["count"] == REFERENCE_COUNTS[-1])
    if trials["truth"][most].nunique() < 2:
        return fewer
    keys = trials["corpus"] + trials["writer"]
    before = ordinary & (trials["count"] == REFERENCE_COUNTS[-2]) & keys.isin(keys[most])
    now, then = (
        midway(terms[r], (trials["truth"][r] == GENUINE).to_numpy()) for r in (most, before)
    )
    return replace(fewer, neutral=fewer.neutral + now - then, least=fewer.least + now - then)


def _calibrated(
    trials: pd.DataFrame, alternative: Alternative, population: str, writers: int
) -> Calibration:
    return Calibration.fit(
        trials["score"],
        trials["truth"] == GENUINE,
        conditions(trials["count"].to_numpy()),
        alternative=alternative,
        population=population,
        writers=writers,
        one_session=False,
    )


def _sides(trials: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    genuine = trials["truth"] == GENUINE
    return trials["score"][genuine], trials["score"][~genuine]


def _between_corpora(trials: pd.DataFrame) -> str:
    corpora = (rows for _, rows in trials.groupby("corpus") if rows["truth"].nunique() > 1)
    rates = [equal_error_rate(*_sides(rows)) for rows in corpora]
    if len(rates) < 2:
        return ""
    low, high = percent(min(rates)), percent(max(rates))
    return f" Taken one corpus at a time, the equal error rate ranges from {low} to {high}."


def _tail(trials: pd.DataFrame, column: str) -> Floats:
    """The normal curve that best follows the highest scores of the unrelated, and its ceiling."""
    values, truth = trials[column], trials["truth"]
    shares = 1 - np.geomspace(*STRANGERS_TAIL, 20)
    deviates = [NormalDist().inv_cdf(share) for share in shares]
    spread, mean = np.polyfit(deviates, np.quantile(values[truth == UNRELATED], shares), 1)
    return np.array([mean, spread, np.quantile(values[truth == SIMULATION], 1 - ABSENT_NAMED)])
