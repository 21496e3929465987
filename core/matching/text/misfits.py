"""Known samples that are unlike the rest of their writer's."""

import numpy as np

from core.ink.sample import Flags, Floats
from core.matching.text.model import INK, StyleModel

FEWEST_TO_JUDGE = 4

_SHARE_OF_USUAL = 0.5
_SPREADS_BELOW = 4.0
_LEAST_SPREAD = 0.04
_FEWEST_LINES = 6
_LEAST_INK_OF_A_LINE = 30
_LEADING_AXES = 32
_TIMES_USUAL_DISTANCE = 1.5


def misfits(model: StyleModel, codes: Floats) -> Flags:
    """For one writer's samples. A short one is spared, since it may differ by chance."""
    if len(codes) < FEWEST_TO_JUDGE or not model.blocks:
        return np.zeros(len(codes), bool)
    fit = _agreement(model, codes)
    usual = np.median(fit)
    spread = max(1.4826 * np.median(np.abs(fit - usual)), _LEAST_SPREAD)
    low = fit < min(_SHARE_OF_USUAL * usual, usual - _SPREADS_BELOW * spread)
    odd = (low & (usual > 0)) | _far_off(model, codes)
    return odd & (codes[:, INK] >= np.median(codes[:, INK]) / 2)


def _far_off(model: StyleModel, codes: Floats) -> Flags:
    """A fit draws a mislabelled line towards its supposed writer, but least on the leading axes."""
    ink = codes[:, INK].astype(float)
    if len(codes) < _FEWEST_LINES or np.median(ink) < _LEAST_INK_OF_A_LINE:
        return np.zeros(len(codes), bool)
    squares = np.zeros(len(codes))
    for stream, block in model.blocks.items():
        points = codes[:, block][:, :_LEADING_AXES].astype(float)
        if not stream.device_bound and np.isfinite(points).all():
            squares += stream.weight * ((points - np.median(points, axis=0)) ** 2).sum(axis=1)
    distances = np.sqrt(squares) * np.minimum(ink / np.median(ink), 1) ** 0.25
    return distances > _TIMES_USUAL_DISTANCE * np.median(distances)


def _agreement(model: StyleModel, codes: Floats) -> Floats:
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
