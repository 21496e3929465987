"""Single points that a sensor reported far from where the pen was."""

import numpy as np

from core.ink.sample import Flags, Floats

STRAY_STEPS = 15
"""How many of the writing's long steps away a point must lie."""


def mend_strays(x: Floats, y: Floats, drawn: Flags, notes: list[str]) -> tuple[Floats, Floats]:
    """Put back into its stroke each point that the pen leapt to and straight back from."""
    lengths = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
    moves = np.sort(lengths[drawn & (lengths > 0)])
    if len(moves) < 20:
        return x, y
    far = STRAY_STEPS * moves[int(0.9 * len(moves)) - 1]
    if moves[-1] <= far:
        return x, y

    index = np.arange(len(x))
    before, after = index - np.append(False, drawn), index + np.append(drawn, False)
    leap = np.append(drawn & (lengths > far), False)
    leap_in, leap_out = np.roll(leap, 1), leap
    rejoins = np.hypot(x[after] - x[before], y[after] - y[before]) < far / 3
    spike = leap_in & leap_out & rejoins
    opens = (before == index) & leap_out & ~leap_out[after] & (after[after] > after)
    closes = (after == index) & leap_in & ~leap_in[before] & (before[before] < before)
    stray = spike | opens | closes
    if not stray.any():
        return x, y
    notes.append(
        f"Stray points far from their stroke ({np.count_nonzero(stray)}) were moved back onto it."
    )
    before, after = np.where(opens, after, before), np.where(closes, before, after)
    return (
        np.where(stray, (x[before] + x[after]) / 2, x),
        np.where(stray, (y[before] + y[after]) / 2, y),
    )
