"""From scores to likelihood ratios, no larger than the data behind them can support.

The calibration is a logistic regression on the score (Brümmer and du Preez 2006). Its steps, and
those of the empirical bounds, follow the Netherlands Forensic Institute's `lir`.
"""

import hashlib
from dataclasses import dataclass, fields, replace
from math import log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.evidence.parameters import (
    ACROSS_DEVICES_LIMIT,
    BOUND_STEP,
    COVARIATE_PENALTY,
    ONE_SESSION_LIMIT,
    SCORE_PENALTY,
)
from core.ink.sample import Arrays, Floats
from core.results import Alternative, Ratio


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
        """Log10 ratios within their bounds, one for each score."""
        (lower, _), (upper, _) = self._bounds(same_device)
        return np.clip(self.unbounded(scores, covariates), lower, upper)

    def ratio(
        self, score: float, covariates: ArrayLike | None = None, *, same_device: bool = True
    ) -> Ratio:
        """One score's ratio as it is reported, with its bounds and where they come from."""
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
        """A short hash of the fitted numbers."""
        numbers = np.concatenate([self.offset, self.slope, self.empirical, [self.writers]])
        return hashlib.sha256(numbers.astype("<f8").tobytes()).hexdigest()[:12]

    def to_arrays(self, prefix: str) -> Arrays:
        """For storing within a model, under names that start with the prefix."""
        return {f"{prefix}.{f.name}": np.asarray(getattr(self, f.name)) for f in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Calibration":
        """The inverse of `to_arrays`."""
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
    steps = np.arange(min(0, lowest // BOUND_STEP), max(0, highest // BOUND_STEP + 1) + 1)
    thresholds = steps * BOUND_STEP
    missed = np.searchsorted(np.sort(genuine), thresholds, side="right") + 1
    accepted = other.size - np.searchsorted(np.sort(other), thresholds, side="right") + 1
    cost = missed / (genuine.size + 1) + 10**thresholds * accepted / (other.size + 1)
    harmful = thresholds[cost > np.minimum(10**thresholds, 1.0)]
    lower = np.max(harmful[harmful <= 0] + BOUND_STEP, initial=thresholds[0])
    upper = np.min(harmful[harmful >= 0] - BOUND_STEP, initial=thresholds[-1])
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
    penalty = np.tile([SCORE_PENALTY] + [COVARIATE_PENALTY] * conditions.shape[1], 2)
    fitted = _logistic(np.hstack([basis, basis * standard[:, :1]]), genuine, weights, penalty)
    lines = fitted.reshape(2, -1) / np.log(10)
    lines[:, 1:] /= spread[1:]
    lines[:, 0] -= lines[:, 1:] @ centre[1:]
    slope = lines[1] / spread[0]
    return lines[0] - slope * centre[0], slope


def _logistic(design: Floats, truth: NDArray[np.bool_], weights: Floats, penalty: Floats) -> Floats:
    """Weighted ridge logistic regression, with a penalty for each column of the design."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and only a fit needs it

    # Dividing a column by the root of its penalty gives it that penalty where C is 1.
    scale = penalty**-0.5
    regression = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    return regression.fit(design * scale, truth, sample_weight=weights).coef_[0] * scale
