"""What the trials show a score to be worth: its ratio, and the open-set threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.evaluation.splits import Split
from core.evidence.calibration import Calibration
from core.evidence.text.calibration_trials import Trial
from core.ink.sample import Arrays, Floats
from core.matching.text.parameters import (
    FEWEST_TESTED_WRITERS,
    INK_BAND,
    LATER_DAY,
    STRANGERS_A_TRIAL,
    TAIL_SCORES,
    TAIL_SHARES,
    WRONGLY_NAMED,
)


def covariates(ink: ArrayLike, known_ink: ArrayLike, breadth: ArrayLike) -> Floats:
    """The conditions of the calibration, shaped (comparisons, 3)."""
    return np.log(np.column_stack(np.broadcast_arrays(ink, known_ink, np.add(breadth, 1))))


@dataclass(frozen=True, eq=False)
class Calibrator:
    """One population's calibration, with the tail of its strangers' scores."""

    calibration: Calibration
    tails: Floats
    """For each band of ink: its log, a high score of strangers, the share of them above that
    score, and their mean excess over it."""

    @classmethod
    def fit(cls, trials: Sequence[Trial], population: str, split: Split) -> "Calibrator | None":
        """None where too few writers could be tested."""
        writers = len({trial.writer for trial in trials})
        if writers < FEWEST_TESTED_WRITERS:
            return None
        random, allowance = np.random.default_rng(0), LATER_DAY[split.by]
        scores, genuine, conditions = [], [], []
        for trial in trials:
            # As many for every trial, so that the conditions are spread alike on both sides.
            places = np.append(0, random.integers(1, len(trial.scores), STRANGERS_A_TRIAL))
            scores.append(trial.scores[places] * np.where(places == 0, allowance, 1))
            genuine.append(places == 0)
            conditions.append(covariates(trial.ink, trial.known_ink[places], trial.breadth[places]))
        calibration = Calibration.fit(
            np.concatenate(scores),
            np.concatenate(genuine),
            np.vstack(conditions),
            alternative="unrelated",
            population=population,
            writers=writers,
            one_session=split.one_session,
            across_devices=bool(np.mean([trial.same_device for trial in trials]) < 0.5),
        )
        return cls(calibration, _tails(trials))

    @property
    def least_ink(self) -> float:
        """Below this the calibration has seen nothing to go by."""
        return float(np.exp(self.calibration.covariate_range[0, 0])) / 2

    def threshold(self, comparisons: int, ink: float) -> float:
        """The open-set threshold: the score that the best of so many strangers seldom reaches.

        Peaks over a threshold with an exponential tail (Davison and Smith 1990).
        """
        log_ink, start, share, excess = self.tails.T
        scores = start + excess * np.log(share * comparisons / WRONGLY_NAMED)
        return float(np.interp(np.log(ink), log_ink, scores))

    def to_arrays(self, prefix: str) -> Arrays:
        """For storing within a model, under names that start with the prefix."""
        return self.calibration.to_arrays(f"{prefix}.calibration") | {f"{prefix}.tails": self.tails}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Calibrator | None":
        """The inverse of `to_arrays`, or None where the arrays hold none."""
        if f"{prefix}.tails" not in arrays:
            return None
        return cls(
            Calibration.from_arrays(arrays, f"{prefix}.calibration"), arrays[f"{prefix}.tails"]
        )


def _tails(trials: Sequence[Trial]) -> Floats:
    ink = np.log([trial.ink for trial in trials])
    usual, (reach, fewest) = np.median(ink), INK_BAND
    band = np.searchsorted([usual - reach, usual + reach], ink)
    counts = np.bincount(band, [len(trial.scores) - 1 for trial in trials], 3)
    band[counts[band] < fewest] = 1
    rows = []
    for number in np.unique(band):
        scores = [t.scores[1:] for t, own in zip(trials, band, strict=True) if own == number]
        rows.append((np.median(ink[band == number]), *_tail(np.concatenate(scores))))
    return np.array(sorted(rows))


def _tail(strangers: Floats) -> Floats:
    share = np.clip(TAIL_SCORES / len(strangers), *TAIL_SHARES)
    start = np.quantile(strangers, 1 - share)
    return np.array([start, share, (strangers[strangers >= start] - start).mean()])
