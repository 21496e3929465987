"""Known samples that are unlike the rest of their writer's."""

import numpy as np

from core.ink.sample import Flags, Floats
from core.matching.style.model import INK, StyleModel

FEWEST_TO_JUDGE = 4

_SHARE_OF_USUAL = 0.5
_SPREADS_BELOW = 4.0
_LEAST_SPREAD = 0.04


def misfits(model: StyleModel, codes: Floats) -> Flags:
    """For one writer's samples. A short one is spared, since it may differ by chance."""
    if len(codes) < FEWEST_TO_JUDGE or not model.blocks:
        return np.zeros(len(codes), bool)
    fit = agreement(model, codes)
    usual = np.median(fit)
    spread = max(1.4826 * np.median(np.abs(fit - usual)), _LEAST_SPREAD)
    low = fit < min(_SHARE_OF_USUAL * usual, usual - _SPREADS_BELOW * spread)
    return low & (usual > 0) & (codes[:, INK] >= np.median(codes[:, INK]) / 2)


def agreement(model: StyleModel, codes: Floats) -> Floats:
    """Each sample's cosine with the sum of the others, averaged over the streams it shares."""
    totals, weights = np.zeros(len(codes)), np.zeros(len(codes))
    for stream, block in model.blocks.items():
        if stream.device_bound and stream.clock != "points":
            continue
        own = np.nan_to_num(codes[:, block].astype(float)) * codes[:, INK, None]
        rest = own.sum(axis=0) - own
        lengths = np.linalg.norm(own, axis=1) * np.linalg.norm(rest, axis=1)
        shared = stream.weight * (lengths > 1e-9)
        totals += shared * (own * rest).sum(axis=1) / np.maximum(lengths, 1e-9)
        weights += shared
    return totals / np.maximum(weights, 1e-9)
