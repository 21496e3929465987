"""What the rehearsal shows a score to be worth: its ratio, and whether it names a writer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.evaluation.splits import Split
from core.evidence.calibration import Calibration
from core.evidence.text.rehearsal import Trial
from core.ink.sample import Arrays, Floats

FEWEST_TESTED_WRITERS = 10
WRONGLY_NAMED = 0.004
"""Of the rehearsed searches for an absent writer. Real ones then name somebody about once in a
hundred, since the full model has more writers and writing, and finds look-alikes more surely."""

_STRANGERS_A_TRIAL = 30
_TAIL_SCORES = 40
_BAND = 0.8
"""In log ink, either side of the usual amount."""
_FEWEST_IN_A_BAND = 2000
_TAIL_SHARES = (0.001, 0.02)


def conditions(ink: ArrayLike, known_ink: ArrayLike, breadth: ArrayLike) -> Floats:
    """The covariates of the calibration, a row for each comparison."""
    return np.log(np.column_stack(np.broadcast_arrays(ink, known_ink, np.add(breadth, 1))))


@dataclass(frozen=True, eq=False)
class Strength:
    calibration: Calibration
    tails: Floats
    """For each band of ink: its log, a high score of strangers, the share of them above that
    score, and their mean excess over it."""

    @classmethod
    def fit(cls, trials: Sequence[Trial], split: Split) -> "Strength | None":
        """None where too few writers could be tested."""
        trials = [trial for trial in trials if len(trial.scores) > 1]
        writers = len({trial.writer for trial in trials})
        if writers < FEWEST_TESTED_WRITERS or not any(len(trial.absent) for trial in trials):
            return None
        random = np.random.default_rng(0)
        scores, genuine, covariates = [], [], []
        for trial in trials:
            # As many for every trial, so that the conditions are spread alike on both sides.
            places = np.append(0, random.integers(1, len(trial.scores), _STRANGERS_A_TRIAL))
            scores.append(trial.scores[places])
            genuine.append(places == 0)
            covariates.append(conditions(trial.ink, trial.known_ink, trial.breadth)[places])
        calibration = Calibration.fit(
            np.concatenate(scores),
            np.concatenate(genuine),
            np.vstack(covariates),
            alternative="unrelated",
            population=population(writers, split),
            writers=writers,
            one_session=split.one_session,
            across_devices=bool(np.mean([trial.same_device for trial in trials]) < 0.5),
        )
        return cls(calibration, _tails(trials))

    @property
    def least_ink(self) -> float:
        """Below this the calibration has seen nothing to go by."""
        return float(np.exp(self.calibration.covariate_range[0, 0])) / 2

    def naming_score(self, writers_searched: int, ink: float) -> float:
        """The score that the best of so many strangers seldom reaches.

        Peaks over a threshold with an exponential tail (Davison and Smith 1990).
        """
        log_ink, start, share, excess = self.tails.T
        scores = start + excess * np.log(share * writers_searched / WRONGLY_NAMED)
        return float(np.interp(np.log(ink), log_ink, scores))

    def to_arrays(self) -> Arrays:
        return self.calibration.to_arrays("calibration") | {"tails": self.tails}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Strength | None":
        if "tails" not in arrays:
            return None
        return cls(Calibration.from_arrays(arrays, "calibration"), arrays["tails"])


def population(writers: int, split: Split) -> str:
    return (
        f"Text by {writers:,} writers of this gallery, held out by {split.by} from the model "
        "that scored it."
    )


def _tails(trials: Sequence[Trial]) -> Floats:
    """From the searches for writers whom neither the model nor the gallery held."""
    absent = [trial for trial in trials if len(trial.absent)]
    absent.sort(key=lambda trial: trial.ink)
    ink = np.log([trial.ink for trial in absent])
    usual = np.median(ink)
    band = np.searchsorted([usual - _BAND, usual + _BAND], ink)
    counts = np.bincount(band, [len(trial.absent) for trial in absent], 3)
    band[counts[band] < _FEWEST_IN_A_BAND] = 1
    rows = []
    for number in np.unique(band):
        scores = [t.absent for t, own in zip(absent, band, strict=True) if own == number]
        rows.append((np.median(ink[band == number]), *_tail(np.concatenate(scores))))
    return np.array(rows)


def _tail(strangers: Floats) -> Floats:
    share = np.clip(_TAIL_SCORES / len(strangers), *_TAIL_SHARES)
    start = np.quantile(strangers, 1 - share)
    return np.array([start, share, (strangers[strangers >= start] - start).mean()])
