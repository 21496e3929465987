"""How well scores and ratios tell a claimed writer from one alternative."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.evaluation.metrics import Rate, cllr, cllr_min, roc_curve, roc_points
from core.evaluation.resampling import Estimate, Side, resample
from core.ink.sample import Floats
from core.progress import Progress
from core.results import Alternative, RocCurve

RATIO_COLUMNS: dict[Alternative, str] = {
    "simulation": "log10_lr_simulation",
    "unrelated": "log10_lr",
}
"""The headline alternative first."""
OTHERS: dict[Alternative, str] = {"simulation": "Simulations", "unrelated": "Unrelated writers"}

_FALSE_ACCEPT_LIMITS = (0.1, 0.01, 0.001)
_RESAMPLED_THRESHOLDS = 4000
_BAND_POINTS = 80
_HISTOGRAM_BINS = 60
_TIPPETT_POINTS = 200


@dataclass(frozen=True)
class OperatingPoint:
    label: str
    threshold: float
    false_accept: Rate
    false_reject: Rate


@dataclass(frozen=True)
class ConfidenceBand:
    """The 95% interval of the true accept rate, at each false accept rate."""

    false_accept: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]


@dataclass(frozen=True)
class Distribution:
    """A share of the genuine trials and of the others, at each value."""

    values: tuple[float, ...]
    genuine: tuple[float, ...]
    other: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class RatioQuality:
    cllr: Estimate
    cllr_min: float
    tippett: Distribution
    """The share of log10 ratios at or above each value, withheld ones counting as 0."""
    misleading_genuine: Rate
    misleading_other: Rate
    strongly_misleading_genuine: Rate
    strongly_misleading_other: Rate
    """By a factor of 10 or more."""
    withheld: Rate

    def counts(self, alternative: Alternative) -> dict[str, Rate]:
        return {
            "Genuine samples given a ratio below 1": self.misleading_genuine,
            "Genuine samples given 1/10 or less": self.strongly_misleading_genuine,
            f"{OTHERS[alternative]} given a ratio above 1": self.misleading_other,
            f"{OTHERS[alternative]} given 10 or more": self.strongly_misleading_other,
            "Ratios withheld, which count as neutral": self.withheld,
        }


@dataclass(frozen=True, kw_only=True)
class Verification:
    curve: RocCurve
    band: ConfidenceBand
    equal_error_rate: Estimate
    operating_points: tuple[OperatingPoint, ...]
    """The point of equal errors first."""
    scores: Distribution
    """A histogram, by the middle of each bin."""
    ratios: RatioQuality | None
    """None where every ratio was withheld."""


def assess_verification(
    trials: pd.DataFrame, alternative: Alternative, source: str, progress: Progress
) -> Verification | None:
    """From the table of `Trials`. None without genuine trials, or any of the alternative."""
    rows = trials[trials["truth"].isin(["genuine", alternative]) & trials["score"].notna()]
    is_genuine = (rows["truth"] == "genuine").to_numpy()
    if is_genuine.all() or not is_genuine.any():
        return None
    numbers, codes = pd.factorize(pd.concat([rows["writer"], rows["claimed"]]))
    writer, claimed = numbers.reshape(2, -1)
    score, ratio = (rows[name].to_numpy(float) for name in ("score", RATIO_COLUMNS[alternative]))
    stranger = claimed[~is_genuine] if alternative == "unrelated" else None
    genuine = Side(score[is_genuine], ratio[is_genuine], writer[is_genuine])
    other = Side(score[~is_genuine], ratio[~is_genuine], writer[~is_genuine], stranger)
    # A few simulated writers must not borrow the standing of a large gallery.
    writers = len(codes) if alternative == "unrelated" else np.unique(other.writer).size

    def curve_of(points: int) -> RocCurve:
        return roc_curve(
            genuine.score,
            other.score,
            alternative=alternative,
            source=source,
            writers=writers,
            points=points,
        )

    curve = curve_of(200)
    asked = _band_positions(other.score.size)
    thresholds = np.array(curve_of(_RESAMPLED_THRESHOLDS).thresholds)
    draws = resample(genuine, other, thresholds, asked, progress)
    low, high = draws.band()
    low = np.minimum(low, Rate(curve.genuine_trials, curve.genuine_trials).interval[0])
    error = Estimate.around(curve.equal_error_rate, draws.equal_error_rate)
    never_seen = Rate(0, min(curve.genuine_trials, curve.other_trials)).interval[1]
    return Verification(
        curve=curve,
        band=ConfidenceBand(_listed(asked), _listed(low), _listed(high)),
        equal_error_rate=Estimate(error.value, error.low, max(error.high, never_seen)),
        operating_points=_operating_points(genuine.score, other.score),
        scores=_histogram(genuine.score, other.score),
        ratios=_ratio_quality(genuine.log10_lr, other.log10_lr, draws.cllr),
    )


def _band_positions(trials: int) -> Floats:
    """From one false acceptance to all, evenly in log odds."""
    reach = np.log(max(trials - 1, 1))
    return np.append(1 / (1 + np.exp(np.linspace(reach, -reach, _BAND_POINTS))), 1.0)


def _operating_points(genuine: Floats, other: Floats) -> tuple[OperatingPoint, ...]:
    thresholds, false_accept, true_accept = roc_points(genuine, other)
    chosen = {"Errors as equal as can be": np.abs(false_accept + true_accept - 1).argmin()}
    for limit in _FALSE_ACCEPT_LIMITS:
        # Three trials' worth at least, or the limit could not be told from no error at all.
        if limit * other.size >= 3 and false_accept[0] <= limit:
            last = np.searchsorted(false_accept, limit, side="right") - 1
            chosen[f"At most {100 * limit:g}% falsely accepted"] = last
    return tuple(
        OperatingPoint(label, float(at), Rate.of(other >= at), Rate.of(genuine < at))
        for label, at in zip(chosen, thresholds[list(chosen.values())], strict=True)
    )


def _histogram(genuine: Floats, other: Floats) -> Distribution:
    bins = int(np.clip(2 * np.sqrt(min(genuine.size, other.size)), 10, _HISTOGRAM_BINS))
    edges = np.histogram_bin_edges(np.concatenate([genuine, other]), bins)
    shares = (_listed(np.histogram(side, edges)[0] / side.size) for side in (genuine, other))
    return Distribution(_listed((edges[:-1] + edges[1:]) / 2), *shares)


def _ratio_quality(genuine: Floats, other: Floats, draws: Floats) -> RatioQuality | None:
    withheld = Rate.of(np.isnan(np.concatenate([genuine, other])))
    if withheld.count == withheld.total:
        return None
    sides = [np.sort(np.nan_to_num(side)) for side in (genuine, other)]
    lowest, highest = min(side[0] for side in sides), max(side[-1] for side in sides)
    values = np.linspace(lowest - 0.1, highest + 0.1, _TIPPETT_POINTS)
    shares = (_listed(1 - np.searchsorted(side, values) / side.size) for side in sides)
    return RatioQuality(
        cllr=Estimate.around(cllr(genuine, other), draws),
        cllr_min=cllr_min(genuine, other),
        tippett=Distribution(_listed(values), *shares),
        misleading_genuine=Rate.of(genuine < 0),
        misleading_other=Rate.of(other > 0),
        strongly_misleading_genuine=Rate.of(genuine <= -1),
        strongly_misleading_other=Rate.of(other >= 1),
        withheld=withheld,
    )


def _listed(values: Floats) -> tuple[float, ...]:
    return tuple(values.tolist())
