"""From scores to likelihood ratios, no larger than the data behind them can support."""

import hashlib
from dataclasses import dataclass, fields, replace
from math import log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.evidence.method import Arrays
from core.ink.sample import Floats
from core.results import Alternative, Ratio

ONE_SESSION_LIMIT = 100
ACROSS_DEVICES_LIMIT = 10

# Ridge penalties on standardised terms. The first only keeps separable trials from an infinite
# slope; the second makes a covariate earn its effect.
_SCORE_PENALTY = 0.01
_COVARIATE_PENALTY = 1.0
_BOUND_STEP = 0.01


@dataclass(frozen=True, kw_only=True, eq=False)
class Calibration:
    """log10 ratio = offset + slope × score, where both are linear in the covariates."""

    alternative: Alternative
    population: str
    writers: int
    one_session: bool
    across_devices: bool
    """Whether it was fitted on comparisons across devices."""
    offset: Floats
    slope: Floats
    """Like `offset`: the constant, then a weight for each covariate."""
    covariate_range: Floats
    """The least and the greatest seen. Beyond them the calibration is not extrapolated."""
    empirical: Floats
    """The lower and upper empirical bound, in log10."""

    @classmethod
    def fit(
        cls,
        scores: ArrayLike,
        genuine: ArrayLike,
        covariates: ArrayLike | None = None,
        *,
        alternative: Alternative,
        population: str,
        writers: int,
        one_session: bool,
        across_devices: bool = False,
    ) -> "Calibration":
        """Fit on held-out trials, both kinds weighing the same. `genuine` is true or false.

        Covariates, shaped (trials, k), are conditions such as the log of the amount of ink. They
        must be spread alike in both kinds of trial, or they would count as evidence themselves.
        """
        scores, genuine = np.asarray(scores, dtype=float), np.asarray(genuine, dtype=bool)
        conditions = _as_columns(covariates, scores.size)
        if genuine.all() or not genuine.any():
            raise ValueError("Expected both genuine and other trials, but got one kind.")
        if not (np.isfinite(scores).all() and np.isfinite(conditions).all()):
            raise ValueError("Expected finite scores and covariates.")
        offset, slope = _fit_lines(scores, genuine, conditions)
        unbounded = cls(
            alternative=alternative,
            population=population,
            writers=writers,
            one_session=one_session,
            across_devices=across_devices,
            offset=offset,
            slope=slope,
            covariate_range=np.stack([conditions.min(axis=0), conditions.max(axis=0)]),
            empirical=np.array([-np.inf, np.inf]),
        )
        ratios = unbounded.unbounded(scores, conditions)
        bounds = empirical_bounds(ratios[genuine], ratios[~genuine])
        return replace(unbounded, empirical=np.array(bounds))

    def unbounded(self, scores: ArrayLike, covariates: ArrayLike | None = None) -> Floats:
        """Log10 ratios before any bound, for deciding between outcomes. Never report these."""
        scores = np.atleast_1d(np.asarray(scores, dtype=float))
        conditions = np.clip(_as_columns(covariates, scores.size), *self.covariate_range)
        slope = self.slope[0] + conditions @ self.slope[1:]
        line = self.offset[0] + conditions @ self.offset[1:] + slope * scores
        # Where likeness does not count for the writer, the score says nothing.
        return np.where(slope > 0, line, 0.0)

    def log10_lr(
        self, scores: ArrayLike, covariates: ArrayLike | None = None, *, same_device: bool = True
    ) -> Floats:
        (lower, _), (upper, _) = self._bounds(same_device)
        return np.clip(self.unbounded(scores, covariates), lower, upper)

    def ratio(
        self, score: float, covariates: ArrayLike | None = None, *, same_device: bool = True
    ) -> Ratio:
        (lower, below), (upper, above) = self._bounds(same_device)
        return Ratio(
            alternative=self.alternative,
            log10_lr=float(self.log10_lr(score, covariates, same_device=same_device)[0]),
            log10_lower=lower,
            log10_upper=upper,
            bounded_by=above if above == below else f"{above} (upper) and {below} (lower)",
            population=self.population,
            calibration=self.identifier,
        )

    @property
    def identifier(self) -> str:
        numbers = np.concatenate([self.offset, self.slope, self.empirical, [self.writers]])
        return hashlib.sha256(numbers.astype("<f8").tobytes()).hexdigest()[:12]

    def to_arrays(self, prefix: str) -> Arrays:
        return {f"{prefix}.{f.name}": np.asarray(getattr(self, f.name)) for f in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Calibration":
        stored = {f.name: np.asarray(arrays[f"{prefix}.{f.name}"]) for f in fields(cls)}
        values: dict[str, Any] = {n: a if a.ndim else a.item() for n, a in stored.items()}
        return cls(**values)

    def _bounds(self, same_device: bool) -> tuple[tuple[float, str], tuple[float, str]]:
        """The tightest lower and upper bound in log10, each with its cause."""
        limits = [(log10(self.writers), f"the {self.writers:,} writers behind the calibration")]
        if self.one_session:
            limits.append((log10(ONE_SESSION_LIMIT), "a calibration that rests on one session"))
        if not (same_device or self.across_devices):
            limits.append((log10(ACROSS_DEVICES_LIMIT), "the change of device"))
        trials = "what the calibration's trials can support"
        lower, below = min([*limits, (-float(self.empirical[0]), trials)])
        return (-lower, below), min([*limits, (float(self.empirical[1]), trials)])


def empirical_bounds(genuine: Floats, other: Floats) -> tuple[float, float]:
    """The range of log10 ratios within which acting on them beats ignoring them.

    One misleading trial is added to each side. Vergeer, van Es, de Jongh, Alberink and Stoel,
    Science & Justice 56 (2016) 482–491.
    """
    lowest = max(min(genuine.min(), other.min()), -log10(genuine.size + 1))
    highest = min(max(genuine.max(), other.max()), log10(other.size + 1))
    steps = np.arange(min(0, lowest // _BOUND_STEP), max(0, highest // _BOUND_STEP + 1) + 1)
    thresholds = steps * _BOUND_STEP
    missed = np.searchsorted(np.sort(genuine), thresholds, side="right") + 1
    accepted = other.size - np.searchsorted(np.sort(other), thresholds, side="right") + 1
    cost = missed / (genuine.size + 1) + 10**thresholds * accepted / (other.size + 1)
    harmful = thresholds[cost > np.minimum(10**thresholds, 1.0)]
    lower = np.max(harmful[harmful <= 0] + _BOUND_STEP, initial=thresholds[0])
    upper = np.min(harmful[harmful >= 0] - _BOUND_STEP, initial=thresholds[-1])
    return min(float(lower), 0.0), max(float(upper), 0.0)


def _as_columns(covariates: ArrayLike | None, trials: int) -> Floats:
    if covariates is None or not np.size(covariates):
        return np.empty((trials, 0))
    return np.asarray(covariates, dtype=float).reshape(trials, -1)


def _fit_lines(
    scores: Floats, genuine: NDArray[np.bool_], conditions: Floats
) -> tuple[Floats, Floats]:
    """The offset and the slope in log10, in the units of the scores and covariates as given."""
    counts = np.bincount(genuine)
    weights = counts.min() / counts[genuine.astype(int)]
    columns = np.column_stack([scores, conditions])
    centre = np.average(columns, axis=0, weights=weights)
    spread = np.sqrt(np.average((columns - centre) ** 2, axis=0, weights=weights))
    spread[np.ptp(columns, axis=0) == 0] = np.inf
    standard = (columns - centre) / spread
    basis = np.column_stack([np.ones(scores.size), standard[:, 1:]])
    penalty = np.tile([_SCORE_PENALTY] + [_COVARIATE_PENALTY] * conditions.shape[1], 2)
    fitted = _logistic(np.hstack([basis, basis * standard[:, :1]]), genuine, weights, penalty)
    lines = fitted.reshape(2, -1) / np.log(10)
    lines[:, 1:] /= spread[1:]
    lines[:, 0] -= lines[:, 1:] @ centre[1:]
    slope = lines[1] / spread[0]
    return lines[0] - slope * centre[0], slope


def _logistic(design: Floats, truth: NDArray[np.bool_], weights: Floats, penalty: Floats) -> Floats:
    """Weighted ridge logistic regression by Newton's method, halving steps that overshoot."""
    signed = design * np.where(truth, 1.0, -1.0)[:, None]

    def loss(at: Floats) -> float:
        return float(weights @ np.logaddexp(0.0, -signed @ at) + penalty @ at**2 / 2)

    fitted = np.zeros(design.shape[1])
    for _ in range(100):
        wrong = np.exp(-np.logaddexp(0.0, signed @ fitted))
        gradient = penalty * fitted - signed.T @ (weights * wrong)
        curvature = (signed.T * (weights * wrong * (1 - wrong))) @ signed + np.diag(penalty)
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < 1e-9:
            break
        current = loss(fitted)
        while loss(fitted - step) > current:
            step /= 2
        fitted -= step
    return fitted
