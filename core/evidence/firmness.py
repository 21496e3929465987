"""A ratio with its range, and no support where one small part of the material reverses it."""

from dataclasses import replace

import numpy as np

from core.evidence.method import Calibrated
from core.results import Caution, Ratio


def firm_ratio(entry: Calibrated, *, same_device: bool) -> tuple[Ratio, Caution | None]:
    """The ratio; or 1, with a caution that says why, where a minor rerun reverses it."""
    calibration = entry.calibration
    ratio = calibration.ratio(entry.score, entry.covariates, same_device=same_device)
    if not entry.reruns:
        return ratio, None
    scores = [rerun.score for rerun in entry.reruns]
    covariates = None if entry.covariates is None else np.tile(entry.covariates, len(scores))
    values = calibration.log10_lr(scores, covariates, same_device=same_device).tolist()
    found, both = ratio.log10_lr, [ratio.log10_lr, *values]
    ratio = replace(ratio, log10_range=(min(both), max(both)))
    for rerun, value in zip(entry.reruns, values, strict=True):
        if rerun.minor and found * value < 0:
            return replace(ratio, log10_lr=0.0), Caution(
                "not_firm",
                f"The score speaks {'for' if found > 0 else 'against'} the writer, but without "
                f"{rerun.without} it speaks the other way. So it is not reported as support, and "
                "the ratio is given as 1.",
            )
    return ratio, None
