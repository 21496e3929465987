"""Leave out of a recording what is no part of the signature: stray marks, rests and long pauses.

Questioned and known signatures are cleaned alike, each without a look at the other. No point is
moved. Only the clock is closed up where something was left out.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from core.compiled import compiled
from core.features.measurements import measure
from core.features.quantities import inked_lengths
from core.ink.sample import Flags, Floats, Integers, Sample
from core.ink.timing import middle
from core.matching.signature.line import Line
from core.matching.signature.parameters import (
    IDLE_S,
    INNER_MARK,
    JITTER_REACH,
    JUMP,
    JUMP_REACH,
    LONG_STEP,
    LONGEST_PAUSE_S,
    LONGEST_REST_S,
    OUTER_MARK,
    REST_RADIUS,
    UNBROKEN_STEPS,
)
from core.matching.signature.preprocessing import radius, step_lengths
from core.matching.signature.shape import Shape

Reason = Literal["mark", "rest", "unmatched"]
"""Why points were left out: a dot or stray mark, a resting pen, or no counterpart."""


@dataclass(frozen=True, eq=False)
class Cleaned:
    """The points of a recording that are compared."""

    original: Sample
    sample: Sample
    """Those points, all in contact, on a clock without what was left out."""
    points: Integers
    """The index in `original` of each."""
    left_out: dict[Reason, Integers] = field(default_factory=dict)
    """Rising indices in `original`."""

    @cached_property
    def values(self) -> Floats:
        """The whole-sample measurements of what is compared, in their units."""
        return measure(self.sample)

    @cached_property
    def shape(self) -> Shape:
        """For telling whether two are the same signature."""
        return Shape.of(self.sample)

    @cached_property
    def line(self) -> Line:
        """For finding a part of one signature in another."""
        return Line.of(self.sample)

    @cached_property
    def can_be_aligned(self) -> bool:
        """Whether the pen moved in contact."""
        return bool(inked_lengths(self.sample).any())

    def only(self, keep: Flags, reason: Reason | None = None, **changed: Any) -> "Cleaned":
        """The flagged points. Their strokes stay unbroken, unless `changed` gives new ones."""
        points: dict[str, Any] = {
            n: values[keep] for n, values in (self.sample.points() | changed).items()
        }
        points["stroke"] = _numbered(points["stroke"][1:] != points["stroke"][:-1])
        left_out = dict(self.left_out)
        if reason and not keep.all():
            left_out[reason] = np.union1d(left_out.get(reason, self.points[:0]), self.points[~keep])
        return Cleaned(self.original, replace(self.sample, **points), self.points[keep], left_out)

    def part(self, keep: Flags) -> "Cleaned":
        """The flagged points, where the others have no counterpart and leave a pen lift."""
        stroke = _numbered((np.diff(self.sample.stroke) != 0) | ~keep[:-1])
        return _with_short_pauses(self.only(keep, "unmatched", stroke=stroke))


def clean(sample: Sample) -> Cleaned:
    """The sample without its stray marks, and with its rests and pauses shortened."""
    cleaned = without_marks(sample)
    if sample.time is None or not cleaned.can_be_aligned:
        return cleaned
    return _with_short_pauses(_without_rests(cleaned))


def _numbered(breaks: Flags) -> Integers:
    return np.concatenate(([0], breaks.cumsum()), dtype=np.int32)


def without_marks(sample: Sample) -> Cleaned:
    """The first step of `clean`, and all of it that changes the drawn line.

    A mark is a very short piece of line between two pen lifts, or two jumps within a stroke.
    """
    whole = Cleaned(sample, ink := sample.ink(), np.flatnonzero(sample.contact))
    if not whole.can_be_aligned:
        return whole
    lengths, drawn = step_lengths(ink), np.diff(ink.stroke) == 0
    long_step = np.sort(lengths[drawn])[int(LONG_STEP * drawn.sum())]
    joined = drawn & ~_jumps(lengths, 2 * long_step)
    piece = _numbered(~joined)
    line = np.bincount(piece[1:], lengths * joined, piece[-1] + 1)
    body = np.flatnonzero(line > OUTER_MARK * line.sum())
    if not len(body):
        return whole
    kept = line > INNER_MARK * line.sum()
    kept[: body[0]] = kept[body[-1] + 1 :] = False
    keep = kept[piece]
    if keep.all():
        return whole
    if ink.time is None:
        return whole.only(keep, "mark")
    # A stray point that was filed as a stroke of its own did not lift the pen from its neighbours.
    at, usual = np.flatnonzero(keep), middle(np.diff(ink.time)[drawn])
    mended = (np.diff(at) > 1) & (np.diff(ink.time[at]) < UNBROKEN_STEPS * usual)
    stroke = ink.stroke.copy()
    stroke[at] = _numbered((np.diff(stroke[at]) != 0) & ~mended)
    return whole.only(keep, "mark", stroke=stroke)


@compiled
def _jumps(lengths: Floats, least: float) -> Flags:
    jumps = lengths > least
    for i in np.flatnonzero(jumps):
        near = lengths[max(0, i - JUMP_REACH) : i + JUMP_REACH + 1]
        jumps[i] = 2 * (JUMP * near < lengths[i]).sum() > len(near)
    return jumps


def _without_rests(cleaned: Cleaned) -> Cleaned:
    ink = cleaned.sample
    assert ink.time is not None
    time = _without_jitter(ink.time, np.diff(ink.stroke) == 0)
    near = REST_RADIUS * radius(ink)
    for longer, counted in ((IDLE_S, 0.0), (LONGEST_REST_S, LONGEST_REST_S)):
        keep, time = _shortened_rests(ink.x, ink.y, time, ink.stroke, near, longer, counted)
        cleaned = cleaned.only(keep, "rest", time=time)
        ink, time = cleaned.sample, time[keep]
    return cleaned


def _without_jitter(time: Floats, drawn: Flags) -> Floats:
    """Stamps taken on arrival jitter: a late one lengthens one step and shortens the next.

    A pad that records by distance also has uneven steps, but there neighbours are alike.
    """
    steps = np.diff(time)
    steady = drawn & (steps < UNBROKEN_STEPS * middle(steps[drawn]))
    deviation = (steps - steps[steady].mean()) * steady
    if deviation[1:] @ deviation[:-1] >= 0:
        return time
    window, centred = np.ones(2 * JITTER_REACH + 1), slice(JITTER_REACH, -JITTER_REACH)
    sums, counts = (np.convolve(values, window)[centred] for values in (steps * steady, steady))
    return np.concatenate(([0.0], np.where(steady, sums / np.maximum(counts, 1), steps).cumsum()))


@compiled
def _shortened_rests(
    x: Floats, y: Floats, time: Floats, stroke: Integers, near: float, longer: float, counted: float
) -> tuple[Flags, Floats]:
    """Flags of the points that stay, and the new clock.

    A rest that is `longer` keeps the `counted` seconds around it, or just its last point.
    """
    keep, saved = np.ones(len(x), np.bool_), np.zeros(len(x))
    first = 0
    while first < len(x) - 1:
        last = first
        for at in range(first + 1, len(x)):
            apart = (x[at] - x[first]) ** 2 + (y[at] - y[first]) ** 2
            if stroke[at] != stroke[first] or apart > near**2:
                break
            last = at
        # The margin keeps a rest of just the limit from turning on rounding.
        if time[last] - time[first] < longer + 1e-3:
            first += 1
            continue
        resume = last
        while time[last] - time[resume - 1] < counted / 2:
            resume -= 1
        for at in range(first, resume):
            keep[at] = time[at] - time[first] < counted / 2 - 1e-3
        saved[resume], first = time[last] - time[first] - counted, last
    return keep, time - np.cumsum(saved)


def _with_short_pauses(cleaned: Cleaned) -> Cleaned:
    ink = cleaned.sample
    if ink.time is None:
        return cleaned
    steps = np.diff(ink.time)
    steps = np.where(np.diff(ink.stroke) == 0, steps, np.minimum(steps, LONGEST_PAUSE_S))
    return replace(cleaned, sample=replace(ink, time=np.concatenate(([0.0], steps.cumsum()))))
