"""Laying one recording over another, to show how closely they agree."""

from dataclasses import replace

import numpy as np

from core.ink.sample import Sample
from core.matching.signature.correspondence import correspondence


def laid_over(base: Sample, other: Sample) -> Sample:
    """`other` moved, scaled, turned and if need be mirrored onto `base`, but never bent."""
    on_base, on_other = correspondence(base, other)
    target, position = (base.x + 1j * base.y)[on_base], other.x + 1j * other.y

    def fitted(points: np.ndarray) -> np.ndarray:
        design = np.column_stack((points, np.ones(len(points))))
        return design @ np.linalg.lstsq(design[on_other], target, rcond=None)[0]

    best = min(
        map(fitted, (position, position.conj())),
        key=lambda moved: np.linalg.norm(moved[on_other] - target),
    )
    return replace(other, x=best.real.copy(), y=best.imag.copy(), unit=base.unit)
