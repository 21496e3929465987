"""What the rehearsal shows a score to be worth: its ratio, and whether it names a writer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.evaluation.splits import Split
from core.evidence.calibration import Calibration
from core.evidence.method import Arrays
from core.evidence.text.rehearsal import Trial
from core.ink.sample import Floats

FEWEST_TESTED_WRITERS = 10
WRONGLY_NAMED = 0.01
"""The share of searches for an absent writer that may name somebody."""

_STRANGERS_A_TRIAL = 30
_TAIL_SCORES = 100
_TAIL_SHARES = (0.001, 0.05)


def conditions(ink: ArrayLike, known_ink: ArrayLike, breadth: ArrayLike) -> Floats:
    """The covariates of the calibration, a row for each comparison."""
    return np.log(np.column_stack(np.broadcast_arrays(ink, known_ink, np.add(breadth, 1))))


@dataclass(frozen=True, eq=False)
class Strength:
    calibration: Calibration
    tail: Floats
    """A high score of strangers, the share of them above it, and their mean excess over it."""

    @classmethod
    def fit(cls, trials: Sequence[Trial], split: Split) -> "Strength | None":
        """None where too few writers could be tested."""
        trials = [trial for trial in trials if len(trial.scores) > 1]
        writers = len({trial.writer for trial in trials})
        if writers < FEWEST_TESTED_WRITERS:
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
        return cls(calibration, _tail(np.concatenate([trial.scores[1:] for trial in trials])))

    @property
    def least_ink(self) -> float:
        """Below this the calibration has seen nothing to go by."""
        return float(np.exp(self.calibration.covariate_range[0, 0])) / 2

    def naming_score(self, writers_searched: int) -> float:
        """The score that the best of so many strangers seldom reaches.

        Peaks over a threshold with an exponential tail (Davison and Smith 1990).
        """
        start, share, excess = self.tail
        return float(start + excess * np.log(share * writers_searched / WRONGLY_NAMED))

    def to_arrays(self) -> Arrays:
        return self.calibration.to_arrays("calibration") | {"tail": self.tail}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Strength | None":
        if "tail" not in arrays:
            return None
        return cls(Calibration.from_arrays(arrays, "calibration"), arrays["tail"])


def population(writers: int, split: Split) -> str:
    return (
        f"Text by {writers:,} writers of this gallery, held out by {split.by} from the model "
        "that scored it."
    )


def _tail(strangers: Floats) -> Floats:
    share = np.clip(_TAIL_SCORES / len(strangers), *_TAIL_SHARES)
    start = np.quantile(strangers, 1 - share)
    return np.array([start, share, (strangers[strangers >= start] - start).mean()])
