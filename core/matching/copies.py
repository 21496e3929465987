"""Whether one recording repeats another point for point."""

import numpy as np

from core.ink.sample import Sample
from core.matching.parameters import COPIED_STROKES, COPY_RESIDUAL, FEWEST_POINTS_OF_A_COPY


def is_copy(a: Sample, b: Sample) -> bool:
    """Whether moving, scaling, turning or mirroring lays each point of `a` on its own in `b`."""
    points = np.count_nonzero(a.contact)
    if points != np.count_nonzero(b.contact) or points < FEWEST_POINTS_OF_A_COPY:
        return False
    first, second = (np.column_stack((s.x, s.y))[s.contact] for s in (a, b))
    first, second = first - first.mean(axis=0), second - second.mean(axis=0)
    residual = second - first @ np.linalg.lstsq(first, second, rcond=None)[0]
    return bool(np.linalg.norm(residual) < COPY_RESIDUAL * np.linalg.norm(second))


def holds_middle_of(whole: Sample, part: Sample) -> bool:
    """Whether the middle strokes of `part` stand in `whole`, as in a line cut from a page."""
    first = (part.stroke_count - COPIED_STROKES) // 2
    if first < 1 or whole.stroke_count < COPIED_STROKES:
        return False

    def strokes(sample: Sample, start: int) -> Sample:
        return sample.subset((sample.stroke >= start) & (sample.stroke < start + COPIED_STROKES))

    counts, wanted = (np.bincount(s.stroke[s.contact]).tolist() for s in (whole, part))
    wanted = wanted[first : first + COPIED_STROKES]
    return sum(wanted) >= COPIED_STROKES * FEWEST_POINTS_OF_A_COPY and any(
        is_copy(strokes(part, first), strokes(whole, start))
        for start, count in enumerate(counts)
        if count == wanted[0] and counts[start : start + COPIED_STROKES] == wanted
    )
