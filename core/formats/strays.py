"""Points that a sensor reported far from where the pen was."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.ink.parameters import (
    BRIEF,
    DOT_DISTANCE,
    FEWEST_STEPS,
    LEAP_STEPS,
    LONG_STEP,
    LONGEST_STRAY,
    TAP_DISTANCE,
    TAP_PAUSE,
    TAP_WRITING,
)
from core.ink.sample import Flags, Floats, Integers

Places = NDArray[np.complexfloating]
Piece = tuple[int, int]
"""The first and last point between two leaps, in the order in which they are walked."""
Run = tuple[int, int, int | None]
"""The first and last stray point, and where they end their stroke, the point that they join."""


def mend_strays(
    x: Floats, y: Floats, contact: Flags, drawn: Flags, notes: list[str]
) -> tuple[Floats, Floats]:
    """Put stray points back between their neighbours, so that counts and times stay true."""
    lengths = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
    moves = np.sort(lengths[drawn & (lengths > 0)])
    if len(moves) < FEWEST_STEPS:
        return x, y
    leap = LEAP_STEPS * moves[int(LONG_STEP * len(moves)) - 1]
    if lengths.max() <= leap:
        return x, y

    places = x + 1j * y
    edges = np.flatnonzero(np.concatenate(([True], ~drawn, [True])))
    stray = _far_dots(places, contact, edges)
    # Where along the sound points each point is put. A dot joins the point before it.
    index = np.maximum.accumulate(np.arange(len(x)) * ~stray)
    for pieces in _broken_strokes(edges, np.flatnonzero(drawn & (lengths > leap)) + 1):
        if _is_quick_dash(lengths, pieces, leap):
            continue
        for first, last, end in _stray_runs(places, pieces, leap):
            run = slice(min(first, last), max(first, last) + 1)
            stray[run] = True
            if end is not None:
                index[run] = end
    if not stray.any():
        return x, y

    notes.append(f"Stray points far from the writing ({stray.sum()}) were moved back onto it.")
    kept = np.flatnonzero(~stray)
    return np.interp(index, kept, x[kept]), np.interp(index, kept, y[kept])


def without_taps(
    x: Floats, y: Floats, time: Floats | None, contact: Flags, drawn: Flags, notes: list[str]
) -> Flags:
    """Contact, less a first or last dot that is apart in both place and time.

    Such a dot is a tap on one of the pad's buttons. Its points stay where they are.
    """
    if time is None or contact.sum() <= TAP_WRITING:
        return contact
    stroke = np.cumsum(contact & np.append(True, ~drawn))
    for end, when in ((1, "before"), (stroke[-1], "after")):
        dot = contact & (stroke == end)
        if not 0 < dot.sum() <= BRIEF or (ink := contact & ~dot).sum() < TAP_WRITING:
            continue
        pause = max(time[ink][0] - time[dot][-1], time[dot][0] - time[ink][-1])
        size = np.hypot(np.ptp(x[ink]), np.ptp(y[ink]))
        if pause >= TAP_PAUSE and distance_outside(x, y, dot, ink) > TAP_DISTANCE * size:
            notes.append(
                f"A dot lies far apart from the writing and was made {pause:.1f} s {when} it. It "
                "is not counted as ink, and is shown with the points in the air."
            )
            contact = ink
    return contact


def distance_outside(x: Floats, y: Floats, points: Flags | Integers, ink: Flags) -> float:
    """How far the farthest of these points lies outside the box around the ink."""
    across, up = (v[points] - v[points].clip(v[ink].min(), v[ink].max()) for v in (x, y))
    return float(np.hypot(across, up).max())


def _broken_strokes(edges: Integers, landings: Integers) -> Iterator[list[Piece]]:
    """Each stroke that has leaps, cut at them."""
    strokes, firsts = np.unique(np.searchsorted(edges, landings) - 1, return_index=True)
    for stroke, own in zip(strokes, np.split(landings, firsts)[1:], strict=True):
        cuts = [int(edges[stroke]), *own.tolist(), int(edges[stroke + 1])]
        yield [(start, stop - 1) for start, stop in pairwise(cuts)]


def _is_quick_dash(lengths: Floats, pieces: Sequence[Piece], leap: float) -> bool:
    """One whose middle was not recorded."""
    brief = all(last - first < BRIEF for first, last in pieces)
    return brief and bool(lengths[pieces[0][0] : pieces[-1][1]].max() <= 2 * leap)


def _stray_runs(places: Places, pieces: Sequence[Piece], leap: float) -> Iterator[Run]:
    """Walk from the soundest piece to each end of the stroke."""
    sound = _soundest(places, pieces)
    yield from _excursions(places, pieces[sound:], leap)
    yield from _excursions(places, [(last, first) for first, last in pieces[sound::-1]], leap)


def _soundest(places: Places, pieces: Sequence[Piece]) -> int:
    """The longest piece, or among short ones the nearest to the strokes before and after."""
    sizes = [last - first + 1 for first, last in pieces]
    beside = [at for at in (pieces[0][0] - 1, pieces[-1][1] + 1) if 0 <= at < len(places)]
    if max(sizes) > LONGEST_STRAY or not beside:
        return sizes.index(max(sizes))
    firsts = places[[first for first, _ in pieces]]
    return int(np.abs(firsts[:, None] - places[beside]).min(axis=1).argmin())


def _excursions(places: Places, pieces: Sequence[Piece], leap: float) -> Iterator[Run]:
    """The stray runs after a sound piece."""
    at = 0
    while at + 1 < len(pieces):
        left, first = pieces[at][1], pieces[at + 1][0]
        out = abs(places[first] - places[left])
        for onward in range(at + 2, min(at + 2 + LONGEST_STRAY, len(pieces))):
            last, back = pieces[onward - 1][1], pieces[onward][0]
            rejoins = abs(places[back] - places[left]) < min(out / 2, 2 * leap)
            if rejoins and abs(last - left) <= LONGEST_STRAY:
                yield first, last, None
                at = onward
                break
        else:
            last = pieces[-1][1]
            if abs(last - left) <= (LONGEST_STRAY if out > 2 * leap else BRIEF):
                yield first, last, left
                return
            at += 1


def _far_dots(places: Places, contact: Flags, edges: Integers) -> Flags:
    sizes = np.diff(edges)
    brief = np.repeat(sizes <= BRIEF, sizes)
    ink = places[contact & ~brief]
    if len(ink) < FEWEST_STEPS:
        return np.zeros(len(places), bool)
    far = np.abs(places - ink.mean()) > DOT_DISTANCE * np.hypot(np.ptp(ink.real), np.ptp(ink.imag))
    return np.repeat(np.logical_and.reduceat(far, edges[:-1]), sizes) & brief & contact
