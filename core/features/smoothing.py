"""Strokes redrawn at even steps and smoothed, so that a device's sampling rate hardly matters."""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers, Sample

MOST_POINTS = 1_000_000


def evenly(ink: Sample, over: Floats, step: float, sigma: float) -> tuple[Sample, Floats]:
    """Each stroke of `ink` at even steps of `over`, after a Gaussian filter `sigma` steps wide.

    `over` is the time or the distance along the path. Its new values are returned too.
    """
    starts, stops = ink.stroke_bounds()
    spans = over[stops - 1] - over[starts]
    step = max(step, spans.sum() / MOST_POINTS)
    counts = np.ceil(spans / step - 1e-6).astype(np.int64) + 1
    x, y, position = _interpolate(np.array([ink.x, ink.y, over], float), starts, stops, counts)
    stroke = np.arange(len(counts)).repeat(counts)
    x, y = smooth(x, stroke, sigma), smooth(y, stroke, sigma)
    return Sample(x=x, y=y, stroke=stroke, contact=np.ones(len(x), bool)), position


@compiled
def _interpolate(rows: Floats, starts: Integers, stops: Integers, counts: Integers) -> Floats:
    """The rows at `counts` even steps of the last row in each stroke."""
    over = rows[-1]
    even = np.empty((len(rows), counts.sum()))
    column = 0
    for stroke in range(len(starts)):
        left, last = starts[stroke], stops[stroke] - 1
        first, step = over[left], (over[last] - over[left]) / max(counts[stroke] - 1, 1)
        for point in range(counts[stroke]):
            position = first + point * step
            while left + 1 < last and over[left + 1] < position:
                left += 1
            right = min(left + 1, last)
            gap = over[right] - over[left]
            share = (position - over[left]) / gap if gap > 0 else 0.0
            for row in range(len(rows)):
                even[row, column] = rows[row, left] + share * (rows[row, right] - rows[row, left])
            column += 1
    return even


@compiled
def smooth(values: Floats, stroke: Integers, sigma: float) -> Floats:
    """A Gaussian filter within each stroke. It narrows towards the ends, which stay in place."""
    reach = int(3 * sigma + 0.5)
    weights = np.empty(reach + 1)
    for offset in range(reach + 1):
        weights[offset] = np.exp(-0.5 * (offset / sigma) ** 2)
    smoothed = np.empty(len(values))
    for point in range(len(values)):
        shift, weight = 0.0, 1.0
        for offset in range(1, min(reach, point, len(values) - 1 - point) + 1):
            if stroke[point - offset] != stroke[point + offset]:
                break
            # Summing differences keeps a pen at rest exactly at rest.
            shift += weights[offset] * (
                values[point - offset] + values[point + offset] - 2 * values[point]
            )
            weight += 2 * weights[offset]
        smoothed[point] = values[point] + shift / weight
    return smoothed


@compiled
def count_swings(values: Floats, stroke: Integers, least: float) -> tuple[int, int]:
    """The peaks and the troughs inside strokes that stand out by more than `least` both ways."""
    peaks = troughs = heading = 0
    low = high = 0.0
    for point in range(len(values)):
        value = values[point]
        if point == 0 or stroke[point] != stroke[point - 1]:
            heading, low, high = 0, value, value
        low, high = min(low, value), max(high, value)
        if heading >= 0 and value < high - least:
            peaks += heading > 0
            heading, low = -1, value
        elif heading <= 0 and value > low + least:
            troughs += heading < 0
            heading, high = 1, value
    return peaks, troughs
