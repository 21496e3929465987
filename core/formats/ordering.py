"""Which of a file's rows are points of the pen, and in which order they were written."""

from dataclasses import replace

import numpy as np

from core.formats.recording import Recording
from core.formats.strays import Places
from core.ink.parameters import LONG_STEP, NEWEST_FIRST_SHARE, PLACEHOLDER_LEAP
from core.ink.sample import Flags, Integers

_PLACEHOLDERS = frozenset(
    {0, -1, -32768, 2**15 - 1, 2**16 - 1, 2**31 - 1, 2**32 - 1, -(2**31)}
    | {sign * (10**digits - 1) for sign in (1, -1) for digits in range(2, 8)}
)


def without_placeholders(recording: Recording, notes: list[str]) -> Recording:
    """Leave out rows that hold no position, such as (-1, -1) between strokes or a row of zeros."""
    absent = _placeholders(recording)
    if absent.all() or not absent.any():
        return recording
    first = absent.argmax()
    notes.append(
        f"Rows that hold no position of the pen ({absent.sum():,}) were left out. The first has "
        f"x = {recording.x[first]:g} and y = {recording.y[first]:g}."
    )
    # Zeros may be a dropout in a stroke. Any other such row was put there to part two strokes.
    parts = np.cumsum(absent & (recording.x != 0), dtype=float)
    if recording.trace is None and np.ptp(parts[~absent]):
        recording = replace(recording, trace=parts)
    block = np.cumsum(absent) + (0.0 if recording.block is None else recording.block)
    return replace(recording, block=block).taken(np.flatnonzero(~absent))


def _placeholders(recording: Recording) -> Flags:
    x, y = recording.x, recording.y
    empty = np.isnan(x) & np.isnan(y)
    suspect = x == y
    if x.min() == -1 and not ((x > -1) & (x < 0)).any():
        suspect |= x == -1
    suspect[suspect] = [value in _PLACEHOLDERS for value in x[suspect].tolist()]
    if not suspect.any():
        return empty
    if recording.pressure is not None:
        # Pressure makes it a point, unless it repeats the placeholder.
        suspect &= ~(recording.pressure > 0) | (recording.pressure == x)
    suspect &= (x != 0) | _may_be_padding(recording)
    absent = empty | (suspect & _is_far(x + 1j * y, ~suspect & ~empty))
    if (time := recording.time) is not None and time[0] <= np.median(time):
        # Rows of zeros at the end, even beside writing that passes through (0, 0).
        padding = np.logical_and.accumulate((suspect & (time == 0))[::-1])[::-1]
        absent |= padding & (time > 0).any()
    return absent


def _may_be_padding(recording: Recording) -> Flags:
    """(0, 0) is a real place, so it takes a second sign to call it a placeholder."""
    index = np.arange(len(recording.x))
    if recording.pressure is not None:
        return recording.pressure <= 0
    if recording.time is not None:
        return ~(recording.time > 0) & (index > 0)
    return index > 0 if recording.trace is None else index == index[-1]


def _is_far(places: Places, sound: Flags) -> Flags:
    """Whether each row is a leap away from the sound points before and after it."""
    kept = places[sound]
    steps = np.abs(np.diff(kept))
    if not (steps > 0).any():
        return np.zeros(len(places), bool)
    passed = np.cumsum(sound)
    before, after = kept[np.maximum(passed - 1, 0)], kept[np.minimum(passed, len(kept) - 1)]
    leap = PLACEHOLDER_LEAP * np.quantile(steps[steps > 0], LONG_STEP)
    return np.minimum(np.abs(places - before), np.abs(places - after)) > leap


def in_writing_order(recording: Recording, notes: list[str]) -> Recording:
    """Undo a sort, such as newest first. Faults of a clock are left to `repair_clock`."""
    time = recording.time
    if time is None or np.count_nonzero(falls := np.diff(time) < 0) < 2:
        return recording
    places = recording.x + 1j * recording.y

    def path(order: Integers) -> float:
        return float(np.abs(np.diff(places[order])).sum())

    rows = np.arange(len(time))
    firsts = np.append(0, np.flatnonzero(falls) + 1)
    lasts = np.append(firsts[1:], len(time)) - 1
    if (time[lasts[1:]] <= time[firsts[:-1]]).mean() >= NEWEST_FIRST_SHARE:
        order = np.argsort(-np.append(0, np.cumsum(falls)), kind="stable")
        if falls.sum() > np.count_nonzero(np.diff(time) > 0):
            # A sort keeps the order of rows that share a stamp, and a plain reversal does not.
            order = min(rows[::-1], order, key=path)
        notes.append("The file lists its points newest first; they were put in the order of time.")
        return recording.taken(order)
    order = np.argsort(time, kind="stable")
    # Stamps that repeat widely come from a clock that restarts at each stroke.
    if len(np.unique(time)) > len(time) / 2 and path(order) < path(rows) / 2:
        notes.append("The file lists its points out of order; they were put in the order of time.")
        return recording.taken(order)
    return recording
