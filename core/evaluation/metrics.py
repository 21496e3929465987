"""Error rates of scores and the cost of likelihood ratios.

`genuine` holds the values of same-writer trials and `other` those of the alternative. Higher means
more alike, and a value at or above a threshold is accepted.
"""

from dataclasses import dataclass
from math import floor, log10, sqrt

import numpy as np
from numpy.typing import ArrayLike

from core.ink.sample import Floats
from core.results import Alternative, RocCurve

_Z_95 = 1.959964


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, happened: ArrayLike) -> "Rate":
        return cls(int(np.count_nonzero(happened)), int(np.size(happened)))

    @property
    def value(self) -> float:
        return self.count / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% score interval of Wilson 1927, which takes the trials as independent."""
        n, z = self.total, _Z_95
        centre = (self.count + z * z / 2) / (n + z * z)
        half = z * sqrt(self.count * (n - self.count) / n + z * z / 4) / (n + z * z)
        return max(0.0, centre - half), min(1.0, centre + half)

    def __str__(self) -> str:
        share = f" ({percent(self.value)})" if self.total else ""
        return f"{self.count:,} of {self.total:,}{share}"


def percent(share: float) -> str:
    """To a tenth of a per cent, and finer near either end, so that rare never reads as never."""
    margin = min(share, 1 - share)
    if margin < 1e-9:
        return f"{share:.0%}"
    decimals = 1 if margin >= 0.01 else max(2, -floor(log10(100 * margin) + 1e-6))
    return f"{share:.{decimals}%}"


def roc_points(genuine: ArrayLike, other: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Every distinct score from the highest down, with the false and true accept rates there."""
    genuine, other = (np.sort(side) for side in _both_sides(genuine, other))
    if np.isnan(genuine[-1]) or np.isnan(other[-1]):
        raise ValueError("Expected scores, but got NaN.")
    thresholds = np.union1d(genuine, other)[::-1]
    false_accept, true_accept = (
        (side.size - np.searchsorted(side, thresholds)) / side.size for side in (other, genuine)
    )
    return thresholds, false_accept, true_accept


def crossing(false_accept: Floats, true_accept: Floats) -> float:
    """The rate at which a ROC curve, drawn straight between its points, has equal errors."""
    false_accept, true_accept = np.append(0.0, false_accept), np.append(0.0, true_accept)
    return float(np.interp(1.0, false_accept + true_accept, false_accept))


def equal_error_rate(genuine: ArrayLike, other: ArrayLike) -> float:
    """As a share, from 0 to 1."""
    return crossing(*roc_points(genuine, other)[1:])


def roc_curve(
    genuine: ArrayLike,
    other: ArrayLike,
    *,
    alternative: Alternative,
    source: str,
    writers: int,
    points: int = 200,
) -> RocCurve:
    """The curve thinned to at most `points` of its own points, densest where errors are rare."""
    thresholds, false_accept, true_accept = roc_points(genuine, other)
    kept = np.arange(thresholds.size)
    if thresholds.size > points:
        travelled = _log_odds(false_accept, np.size(other)) + _log_odds(
            true_accept, np.size(genuine)
        )
        stops = np.linspace(travelled[0], travelled[-1], points)
        kept = np.unique(np.searchsorted(travelled, stops))
    return RocCurve(
        alternative=alternative,
        source=source,
        thresholds=tuple(thresholds[kept].tolist()),
        false_accept=tuple(false_accept[kept].tolist()),
        true_accept=tuple(true_accept[kept].tolist()),
        equal_error_rate=crossing(false_accept, true_accept),
        genuine_trials=int(np.size(genuine)),
        other_trials=int(np.size(other)),
        writers=writers,
    )


def rates_at(curve: RocCurve, score: float) -> tuple[Rate, Rate]:
    """How many other and how many genuine trials reached `score`, read off the thinned curve."""
    rising = curve.thresholds[::-1]

    def reached(rates: tuple[float, ...], trials: int) -> Rate:
        return Rate(round(float(np.interp(score, rising, rates[::-1], right=0.0)) * trials), trials)

    return (
        reached(curve.false_accept, curve.other_trials),
        reached(curve.true_accept, curve.genuine_trials),
    )


def ratio_cost(log10_lr: ArrayLike) -> Floats:
    """Bits lost by each ratio if its proposition is true. A withheld ratio, NaN, is neutral."""
    return np.logaddexp2(0.0, -np.log2(10.0) * _neutral_if_withheld(log10_lr))


def cllr(genuine: ArrayLike, other: ArrayLike) -> float:
    """The cost of log10 ratios (Brümmer and du Preez 2006): 0 is perfect, 1 is saying nothing."""
    genuine, other = _both_sides(genuine, other)
    return float(ratio_cost(genuine).mean() + ratio_cost(-other).mean()) / 2


def cllr_min(genuine: ArrayLike, other: ArrayLike) -> float:
    """The cost left after the best recalibration that keeps the ratios' order."""
    from scipy.optimize import isotonic_regression

    _, false_accept, true_accept = roc_points(*map(_neutral_if_withheld, (genuine, other)))
    others, genuines = np.diff(false_accept, prepend=0.0), np.diff(true_accept, prepend=0.0)
    mass = genuines + others
    posterior = isotonic_regression(genuines / mass, weights=mass, increasing=False).x
    lost = genuines[genuines > 0] @ np.log2(posterior[genuines > 0])
    lost += others[others > 0] @ np.log2(1 - posterior[others > 0])
    return abs(float(lost)) / 2


def _both_sides(genuine: ArrayLike, other: ArrayLike) -> tuple[Floats, Floats]:
    first, second = (np.asarray(side, dtype=float).ravel() for side in (genuine, other))
    if not (first.size and second.size):
        raise ValueError(
            f"Expected trials of both kinds, but got {first.size} genuine and {second.size} other."
        )
    return first, second


def _neutral_if_withheld(log10_lr: ArrayLike) -> Floats:
    values = np.asarray(log10_lr, dtype=float)
    return np.where(np.isnan(values), 0.0, values)


def _log_odds(rates: Floats, trials: int) -> Floats:
    return np.log((rates * trials + 1) / ((1 - rates) * trials + 1))
