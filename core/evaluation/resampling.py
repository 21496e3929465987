"""Intervals from resampling writers.

Trials that share a writer err together, so resampling trials would give intervals far too narrow.
Each draw counts a writer as often as it drew them, and a trial between two writers by the product
of their counts.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.evaluation.metrics import Rate, crossing, ratio_cost
from core.ink.sample import Flags, Floats, Integers
from core.progress import Progress

BATCHES = 10
DRAWS_PER_BATCH = 50
_TAILS = (0.025, 0.975)


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, draws: Floats) -> "Estimate":
        low, high = np.quantile(draws, _TAILS).tolist()
        return cls(value, min(low, value), max(high, value))

    def covering(self, rate: Rate) -> "Estimate":
        """At least as wide as the rate's own interval: no draw shows an error never observed."""
        low, high = rate.interval
        return Estimate(self.value, min(self.low, low), max(self.high, high))

    def interval(self, shown: Callable[[float], str]) -> str:
        return f"{shown(self.low)} to {shown(self.high)}"


@dataclass(frozen=True, eq=False)
class Side:
    """The trials of one kind, with writers numbered from 0."""

    score: Floats
    log10_lr: Floats
    writer: Integers
    claimed: Integers | None = None
    """Where the claimed writer is a second person of the gallery."""


@dataclass(frozen=True, eq=False)
class Draws:
    equal_error_rate: Floats
    cllr: Floats
    true_accept: Floats
    """Shaped (draws, false accept rates asked for)."""

    def band(self) -> Floats:
        return np.quantile(self.true_accept, _TAILS, axis=0)


def resample(
    genuine: Side, other: Side, thresholds: Floats, false_accept: Floats, progress: Progress
) -> Draws:
    """Runs on joblib's current workers. Seeded by batch, so that any workers give one result.

    `thresholds` fall, and end at the lowest score. Only numbers reach the workers.
    """
    from joblib import Parallel, delayed

    sides = (_Tally.of(genuine, thresholds, 1), _Tally.of(other, thresholds, -1))
    writers = 1 + max(int(side.writers.max()) for side in sides)
    batches = Parallel(return_as="generator")(
        delayed(_draw_batch)(sides, writers, thresholds.size, false_accept, seed)
        for seed in range(BATCHES)
    )
    rows = []
    for done, batch in enumerate(batches, start=1):
        rows.append(batch)
        progress("Resampling writers", done, BATCHES)
    draws = np.concatenate(rows)
    return Draws(draws[:, 0], draws[:, 1], draws[:, 2:])


def estimate_rate(happened: Flags, writer: Integers) -> Estimate:
    """The share of trials, of one writer each, in which something happened."""
    _, writer = np.unique(writer, return_inverse=True)
    counts, totals = np.bincount(writer, happened), np.bincount(writer)
    random = np.random.default_rng(0)
    drawn = (
        random.integers(totals.size, size=totals.size) for _ in range(BATCHES * DRAWS_PER_BATCH)
    )
    draws = np.array([counts[chosen].sum() / totals[chosen].sum() for chosen in drawn])
    rate = Rate.of(happened)
    return Estimate.around(rate.value, draws).covering(rate)


@dataclass(frozen=True, eq=False)
class _Tally:
    """Trials reduced to what a draw needs, so that no draw has to sort."""

    step: NDArray[np.intp]
    """The first threshold that accepts the trial."""
    cost: Floats
    writers: Integers
    """One row for each person in the trial."""

    @classmethod
    def of(cls, side: Side, thresholds: Floats, sign: int) -> "_Tally":
        people = [side.writer] if side.claimed is None else [side.writer, side.claimed]
        step = np.searchsorted(-thresholds, -side.score)
        return cls(step, ratio_cost(sign * side.log10_lr), np.stack(people))

    def weigh(self, counts: Floats, steps: int) -> tuple[Floats, float] | None:
        """The accept rates and the mean cost; None where the draw left no trial."""
        weight = counts.take(self.writers).prod(axis=0)
        accepted = np.bincount(self.step, weight, minlength=steps).cumsum()
        if not accepted[-1]:
            return None
        return accepted / accepted[-1], float((weight * self.cost).sum() / accepted[-1])


def _draw_batch(
    sides: tuple[_Tally, _Tally], writers: int, steps: int, asked: Floats, seed: int
) -> Floats:
    random = np.random.default_rng(seed)
    rows: list[Floats] = []
    while len(rows) < DRAWS_PER_BATCH:
        counts = np.bincount(random.integers(writers, size=writers), minlength=writers)
        genuine, other = (side.weigh(counts.astype(float), steps) for side in sides)
        if genuine is None or other is None:
            continue
        (true_accept, genuine_cost), (false_accept, other_cost) = genuine, other
        curve = np.interp(asked, np.append(0.0, false_accept), np.append(0.0, true_accept))
        summary = crossing(false_accept, true_accept), (genuine_cost + other_cost) / 2
        rows.append(np.concatenate([summary, curve]))
    return np.array(rows)
