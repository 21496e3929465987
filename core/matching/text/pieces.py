"""Cut writing into pieces of about a line, so that a page and its pooled lines count alike."""

from dataclasses import dataclass, replace

import numpy as np

from core.ink.sample import Flags, Floats, Integers, Sample
from core.ink.timing import middle
from core.matching.text.parameters import (
    FEWEST_PRESSURE_LEVELS,
    FEWEST_TO_OUTVOTE,
    HEIGHT_FACTORS,
    LONGEST_STEP,
    NEW_LINE,
    NO_LETTER,
    PIECE_INK,
    WORD_GAP,
)


@dataclass(frozen=True, eq=False)
class Piece:
    """The steps between neighbouring points in contact, in stroke heights."""

    dx: Floats
    dy: Floats
    lengths: Floats
    lifted: Flags
    seconds: Floats | None
    pressure: Floats | None
    """At each point, as a share of the piece's mean."""
    pauses_measured: bool
    points: Integers
    """Each point's index in the sample."""
    ink: float
    """The length of line drawn."""
    height: float
    """The stroke height, in the sample's unit."""


def cut(sample: Sample, ink: float = PIECE_INK) -> list[Piece]:
    """The sample in pieces of equal ink, or no piece where the pen never moved in contact."""
    whole = _piece(sample, np.flatnonzero(sample.contact))
    if whole is None:
        return []
    count = round(whole.ink / ink)
    if count < 2:
        return [whole]
    drawn = np.cumsum(np.minimum(whole.lengths, LONGEST_STEP) * ~whole.lifted)
    ends = np.searchsorted(drawn, np.arange(1, count) * drawn[-1] / count) + 1
    pieces = (_piece(sample, points) for points in np.split(whole.points, ends))
    return [piece for piece in pieces if piece] or [whole]


def excerpt(sample: Sample, ink: float) -> Sample:
    """About this much line from the middle of a sample, or all of it where it has no more."""
    whole = _piece(sample, np.flatnonzero(sample.contact))
    if whole is None or whole.ink <= ink:
        return sample
    drawn = np.cumsum(np.minimum(whole.lengths, LONGEST_STEP) * ~whole.lifted)
    first, last = np.searchsorted(drawn, [(whole.ink - ink) / 2, (whole.ink + ink) / 2])
    keep = np.zeros(len(sample), bool)
    keep[whole.points[first : last + 2]] = True
    return sample.subset(keep)


def thinned(sample: Sample) -> Sample:
    """The sample as a device of half the sampling rate would have recorded it."""
    keep = np.flatnonzero(sample.contact)[::2]
    points = {name: values[keep] for name, values in sample.points().items()}
    points["stroke"] = np.unique(points["stroke"], return_inverse=True)[1]
    return replace(sample, **points)  # type: ignore[arg-type]


def is_graded(pressure: Floats) -> bool:
    """Whether a pressure channel says more than that the pen touches."""
    return len(np.unique(pressure)) >= FEWEST_PRESSURE_LEVELS


def _piece(sample: Sample, points: Integers) -> Piece | None:
    x, y, stroke = (
        sample.x[points].astype(float),
        sample.y[points].astype(float),
        sample.stroke[points],
    )
    dx, dy, lifted = x[1:] - x[:-1], y[1:] - y[:-1], stroke[1:] != stroke[:-1]
    lengths = np.hypot(dx, dy)
    if not lengths[~lifted].any():
        return None
    height = _stroke_height(x, y, np.flatnonzero(np.concatenate(([True], lifted))))
    dx, dy, lengths = dx / height, dy / height, lengths / height
    # Where a line ends depends on the page, so the next one is joined on like another word.
    new_line = lifted & (lengths > NEW_LINE)
    if new_line.any():
        onwards = np.sign(dx[~new_line].sum())
        dx[new_line], dy[new_line], lengths[new_line] = onwards * WORD_GAP, 0.0, WORD_GAP
    seconds = None if sample.time is None else np.diff(sample.time[points].astype(float))
    ink = float(np.minimum(lengths, LONGEST_STEP) @ ~lifted)
    pressure = _relative_pressure(sample, points)
    measured = sample.pauses_measured
    return Piece(dx, dy, lengths, lifted, seconds, pressure, measured, points, ink, height)


def _stroke_height(x: Floats, y: Floats, starts: Integers) -> float:
    """Tall strokes count for more, so that dots and dashes do not set the scale."""
    widths = np.maximum.reduceat(x, starts) - np.minimum.reduceat(x, starts)
    heights = np.maximum.reduceat(y, starts) - np.minimum.reduceat(y, starts)
    sizes = np.hypot(widths, heights)
    if len(starts) >= FEWEST_TO_OUTVOTE:
        # By count and by size, so that neither a huge stroke nor many dots outvote letters.
        order = np.argsort(heights)
        reach = np.cumsum(sizes[order])
        place = max(3 * len(starts) // 4, int(np.searchsorted(reach, reach[-1] / 3)))
        usual = max(heights[order[place]], middle(sizes))
        letters = heights <= NO_LETTER * (usual or np.inf)
        heights, sizes = heights[letters], sizes[letters]
    of_heights, of_sizes = HEIGHT_FACTORS
    typical = of_heights * (heights @ heights) / (heights.sum() or 1.0)
    return float(max(typical, of_sizes * sizes.mean()))


def _relative_pressure(sample: Sample, points: Integers) -> Floats | None:
    if sample.pressure is None:
        return None
    pressure = sample.pressure[points].astype(float)
    return pressure / np.abs(pressure).mean() if is_graded(pressure) else None
