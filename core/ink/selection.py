"""Cutting a sample down to what the examiner chose to compare."""

from collections.abc import Collection, Sequence

import numpy as np

from core.errors import InputError
from core.ink.sample import Flags, Sample


def kept_points(
    sample: Sample, selected: Sequence[tuple[int, int]], excluded_strokes: Collection[int]
) -> Flags:
    """The points in the selected runs, or all if there are none, less the excluded strokes."""
    keep = np.full(len(sample), not selected)
    for start, stop in selected:
        keep[start:stop] = True
    keep &= ~np.isin(sample.stroke, list(excluded_strokes))
    if not (keep & sample.contact).any():
        raise InputError("That would leave no ink to compare. Keep at least one stroke.")
    return keep
