"""Drawing the writing of one panel: its ink, recorded points and path in the air."""

import math
from collections.abc import Sequence

import numpy as np

from core.charts import palette
from core.charts.panel import Panel, Picture
from core.charts.svg import Box, Canvas, Region, pairs, steps
from core.ink.kinematics import inked_steps
from core.ink.sample import Flags, Floats, Integers, Sample
from core.records import Look

MOST_POINTS = 150_000
"""More than a printed figure can show. Longer samples are thinned evenly, for drawing only."""


def pen_width(panel: Panel, region: Region) -> float:
    """Small writing needs a finer pen."""
    return float(np.clip(0.1 * math.sqrt(panel.stroke_height * region.scale[0]), 0.16, 0.42))


def levels_of(shares: Floats, colours: Sequence[str]) -> Floats:
    """Which of the colours each share picks."""
    return np.rint(np.nan_to_num(shares).clip(0, 1) * (len(colours) - 1))


def draw_writing(
    canvas: Canvas,
    panel: Panel,
    region: Region,
    look: Look,
    colours: Sequence[str],
    shares: Floats | None,
) -> None:
    """What would leave the region's frame is not drawn."""
    if isinstance(panel.writing, Picture):
        box = panel.writing.box
        x, y = region.place(np.array([box.x0, box.x1]), np.array([box.y1, box.y0]))
        canvas.image(panel.writing.jpeg, Box(x[0], y[0], x[1], y[1]))
        return
    sample = panel.writing
    keep, follows = points_in(sample, region, MOST_POINTS)
    x, y = region.place(sample.x[keep], sample.y[keep])
    contact, shown = sample.contact[keep], panel.shown[keep]
    joined = follows & _both(contact) & (np.diff(sample.stroke[keep]) == 0)
    points, pen = pairs(x, y), pen_width(panel, region)

    lone = contact & ~(np.r_[False, joined] | np.r_[joined, False])

    def ink(flags: Flags, drawn: Flags, colour: str, width: float) -> None:
        """The flagged steps, and as dots the flagged points that have none."""
        canvas.path(steps(points, drawn), colour, width)
        if (alone := flags & lone).any():
            canvas.dots(x[alone], y[alone], colour, 1.0 if sample.is_dot else 1.5 * width)

    ink(~shown, joined & ~_both(shown), palette.FAINT, 0.7 * pen)
    if look.air:
        airborne = follows & ~_both(contact) & _both(panel.in_stretch[keep])
        canvas.path(steps(points, airborne), palette.POPULATION, 0.15, dashed=True)
    levels = np.zeros(len(x)) if shares is None else levels_of(shares[keep], colours)
    width = pen * (0.35 if look.dots else 1 if shares is None else 1.4)
    with canvas.group("ink"):
        for level in np.unique(levels[shown & contact]):
            here, colour = shown & (levels == level), colours[int(level)]
            ink(here, joined & _both(shown) & here[1:], colour, width)
            if look.dots:
                canvas.dots(x[here & contact], y[here & contact], colour, 1.7 * pen)


def _both(flags: Flags) -> Flags:
    """For each step, whether both its ends are flagged."""
    return flags[1:] & flags[:-1]


def points_in(sample: Sample, region: Region, most: int) -> tuple[Integers, Flags]:
    """The points to draw within the frame, and for each step between two whether it stays there.

    Beyond about `most` they are thinned evenly, but every stroke keeps both its ends.
    """
    inside = region.frame.holds(*region.place(sample.x, sample.y))
    joined = inked_steps(sample)
    ends = sample.contact & ~(np.r_[False, joined] & np.r_[joined, False])
    evenly = np.arange(len(sample)) % (np.count_nonzero(inside) // most + 1) == 0
    keep = np.flatnonzero(inside & (ends | evenly))
    return keep, np.diff(np.cumsum(~inside)[keep]) == 0
