"""Points that a sensor reported far from where the pen was."""

import numpy as np

from core.ink.sample import Flags, Floats

LEAP_STEPS = 15
"""A leap is this many times the writing's long steps (its ninth decile)."""
LONGEST_STRAY = 3
"""Points in a row."""
DOT_DISTANCE = 5
"""A stray dot lies this many times the size of the writing away from it."""


def mend_strays(
    x: Floats, y: Floats, contact: Flags, drawn: Flags, notes: list[str]
) -> tuple[Floats, Floats]:
    """Put stray points back between their neighbours, so that counts and times stay true."""
    lengths = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
    moves = np.sort(lengths[drawn & (lengths > 0)])
    if len(moves) < 20:
        return x, y
    leap = LEAP_STEPS * moves[int(0.9 * len(moves)) - 1]
    if lengths.max() <= leap:
        return x, y

    # Cut the strokes into pieces at each leap.
    leaps = drawn & (lengths > leap)
    first = np.flatnonzero(np.append(True, ~drawn | leaps))
    size = np.diff(first, append=len(x))
    leap_in, leap_out = np.append(False, leaps)[first], np.append(leaps, False)[first + size - 1]
    before, after = np.maximum(first - 1, 0), np.minimum(first + size, len(x) - 1)
    rejoins = np.hypot(x[after] - x[before], y[after] - y[before]) < leap / 2
    short = (size <= LONGEST_STRAY) & contact[first]
    spike = short & leap_in & leap_out & rejoins
    opens = short & ~leap_in & leap_out & ~np.roll(short, -1)
    closes = short & leap_in & ~leap_out & ~np.roll(short, 1)
    writing = np.repeat(~short, size) & contact
    dot = short & ~leap_in & ~leap_out & _far_from(x[writing], y[writing], x[first], y[first])
    stray = np.repeat(spike | opens | closes | dot, size)
    if not stray.any():
        return x, y

    notes.append(f"Stray points far from the writing ({stray.sum()}) were moved back onto it.")
    index = np.arange(len(x)) * 1.0
    index[np.repeat(opens, size)] = np.repeat(after[opens], size[opens])
    ending = closes | dot
    index[np.repeat(ending, size)] = np.repeat(before[ending], size[ending])
    sound = np.flatnonzero(~stray)
    return np.interp(index, sound, x[sound]), np.interp(index, sound, y[sound])


def _far_from(ink_x: Floats, ink_y: Floats, x: Floats, y: Floats) -> Flags:
    if len(ink_x) < 20:
        return np.zeros(len(x), bool)
    size = np.hypot(np.ptp(ink_x), np.ptp(ink_y))
    return np.hypot(x - ink_x.mean(), y - ink_y.mean()) > DOT_DISTANCE * size
