"""Verification as in Kutzner et al. 2019, section 5: ROC curves, with their spread over rounds."""

from collections.abc import Mapping

import numpy as np

from core.evaluation.experiment.result import Claims
from core.evaluation.metrics import roc_curve, roc_points
from core.ink.sample import Floats
from core.results import Alternative

_FALSE_ACCEPT = np.union1d(np.linspace(0, 1, 101), np.linspace(0, 0.02, 11)).round(4)


def assess_claims(
    genuine: Mapping[int, Floats],
    other: Mapping[int, Floats],
    alternative: Alternative,
    writers: int,
) -> Claims | None:
    """From each round's scores for the claimed writer. None where there is no impostor."""
    rounds = [number for number in genuine if len(other[number])]
    if not rounds:
        return None
    curves = np.array([_true_accept(genuine[number], other[number]) for number in rounds])
    pooled = (np.concatenate([side[number] for number in rounds]) for side in (genuine, other))
    return Claims(
        curve=roc_curve(*pooled, alternative=alternative, source="experiment", writers=writers),
        false_accept=tuple(_FALSE_ACCEPT.tolist()),
        mean=tuple(curves.mean(axis=0).tolist()),
        least=tuple(curves.min(axis=0).tolist()),
        most=tuple(curves.max(axis=0).tolist()),
    )


def _true_accept(genuine: Floats, other: Floats) -> Floats:
    """The most that a threshold accepts without passing each rate of false acceptance."""
    _, false_accept, true_accept = roc_points(genuine, other)
    return np.append(0.0, true_accept)[np.searchsorted(false_accept, _FALSE_ACCEPT, side="right")]
