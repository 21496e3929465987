"""Turn a file's time stamps into a strictly increasing clock, and say what that took."""

from dataclasses import dataclass

import numpy as np

from core.ink.parameters import (
    CLOCK_JUMP,
    COARSE_CLOCK,
    COARSE_SHARE,
    FILLED_PAUSE,
    LONGEST_BATCH,
    LONGEST_WRAP,
    STEADY_SHARE,
    STEADY_TOLERANCE,
    STEP_SLACK,
)
from core.ink.sample import Flags, Floats

_COUNTER_SIZES = (2.0**15, 2.0**16, 2.0**24, 2.0**31, 2.0**32)
_DAY = 86400.0


@dataclass(frozen=True)
class Clock:
    time: Floats | None
    """Seconds from the first point. None where the stamps cannot time the writing."""
    pauses_measured: bool = True
    notes: tuple[str, ...] = ()


def middle(values: Floats) -> float:
    """The upper median, at a tenth of the cost of `np.median` on a short array."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def typical_step(stamps: Floats, drawn: Flags) -> float | None:
    """The usual time from one point to the next, allowing for points that share a stamp."""
    steps = stamps[1:] - stamps[:-1]
    if (drawn & (steps > 0)).any():
        steps = steps[drawn]
    rising = steps[steps > 0]
    if not len(rising):
        return None
    return middle(rising) * len(rising) / (len(rising) + np.count_nonzero(steps == 0))


def repair_clock(stamps: Floats, tick: float, contact: Flags, drawn: Flags) -> Clock:
    """`stamps` count in units of `tick` seconds and are NaN where missing.

    `drawn` flags each step that lies inside a stroke. No point is dropped or moved.
    """
    if _has_untimed_stroke(stamps, contact, drawn):
        return Clock(None, notes=("Not every stroke has time stamps, so time is not used.",))
    if len(stamps) == 1:
        return Clock(np.zeros(1))
    usual = typical_step(stamps, drawn)
    if usual is None or (drawn.any() and not (np.diff(stamps)[drawn] > 0).any()):
        return Clock(None, notes=("Time does not advance within strokes, so it is not used.",))
    time = (stamps - stamps[np.isfinite(stamps).argmax()]) * tick
    steps = np.diff(time)
    if steps.min() > 0 and steps.max() < CLOCK_JUMP:
        return Clock(time)
    if beat := _coarse_beat(steps[drawn]):
        note = (
            f"The clock advances only every {beat:.2g} s, which is too coarse to give speed, so "
            "time is not used."
        )
        return Clock(None, notes=(note,))

    # Whole microseconds, so that no repair turns on rounding or on where the clock began.
    time = time.round(6)
    usual = typical_step(time, drawn) or usual * tick
    notes: list[str] = []
    time = _unwrap(time, tick, notes)
    time = _undo_slips(time, drawn, notes)
    time = _fill_gaps(time, drawn, usual, notes)
    landings = contact[1:] & ~drawn
    time, filled = _bridge_jumps(time, landings, usual, notes)
    time = _spread_repeats(time, contact, drawn, usual, notes)
    return Clock(time - time[0], bool(2 * filled <= landings.sum()), tuple(notes))


def _coarse_beat(steps: Floats) -> float | None:
    """The step of a clock so slow that many points share each of its stamps."""
    if np.count_nonzero(steps == 0) <= COARSE_SHARE * len(steps):
        return None
    beat = middle(steps[steps > 0])
    return beat if beat >= COARSE_CLOCK else None


def _has_untimed_stroke(stamps: Floats, contact: Flags, drawn: Flags) -> bool:
    """Whether a stroke has no stamps, or one stamp for more points than a batch can hold."""
    steps = np.diff(stamps)
    if np.count_nonzero(steps == 0) < LONGEST_BATCH and not np.isnan(steps).any():
        return False
    run = np.concatenate(([0], np.cumsum(~drawn)))
    inked, timed = np.bincount(run, contact), np.bincount(run, np.isfinite(stamps))
    frozen = np.bincount(run, np.append(False, drawn & (steps == 0))) == inked - 1
    return bool((((inked > 1) & (timed < 2)) | (frozen & (inked > LONGEST_BATCH))).any())


def _unwrap(time: Floats, tick: float, notes: list[str]) -> Floats:
    """Undo the overflow of a counter, and the turn of a clock at midnight."""
    steps = np.diff(time)
    for period in (*(size * tick for size in _COUNTER_SIZES), _DAY):
        wrapped = (steps + period > 0) & (steps + period < min(period / 4, LONGEST_WRAP))
        # A clock that starts anew at each stroke falls back to its first value; a counter does not.
        wrapped &= time[1:] != 0
        if wrapped.any():
            notes.append(
                f"The clock ran over after {period:g} s and began again; it was continued."
            )
            return time + period * np.concatenate(([0], np.cumsum(wrapped)))
    return time


def _undo_slips(time: Floats, drawn: Flags, notes: list[str]) -> Floats:
    """Where a steady clock misses a beat and never makes it up, the pen still took a full step.

    Sharing out the next step instead would double the speed there.
    """
    steps = np.diff(time)
    if not drawn.any() or np.isnan(steps).any():
        return time
    beat = middle(steps[drawn])
    steady = np.abs(steps - beat) < STEADY_TOLERANCE * beat
    if steady[drawn].mean() < STEADY_SHARE:
        return time
    calm = np.concatenate(([True], steady | (~drawn & (steps > 0)), [True]))
    slips = drawn & (steps <= 0) & (steps > -STEP_SLACK * beat) & calm[:-2] & calm[2:]
    if not slips.any():
        return time
    notes.append(
        f"Time stamps repeat or step back at {_points(slips)} of an otherwise steady clock; "
        "the usual step was put in."
    )
    return time + np.concatenate(([0], np.cumsum(np.where(slips, beat - steps, 0))))


def _fill_gaps(time: Floats, drawn: Flags, usual: float, notes: list[str]) -> Floats:
    """Replace missing stamps, and single ones that are out of order with both neighbours."""
    before, here, after = time[:-2], time[1:-1], time[2:]
    wrong = np.isnan(time)
    wrong[1:-1] |= (before < after) & ((here < before) | (here > after))
    if not wrong.any() or wrong.all():
        return time
    notes.append(
        f"Time stamps were missing or out of order at {_points(wrong)}, "
        "and were put between their neighbours."
    )
    index, kept = np.arange(len(time)), np.flatnonzero(~wrong)
    filled = np.interp(index, kept, time[kept]) + usual * (index - index.clip(kept[0], kept[-1]))
    # The end of a stroke belongs beside its stroke, and not in the middle of the pause.
    joined_back, joined_on = np.append(False, drawn), np.append(drawn, False)
    opens, closes = wrong & joined_on & ~joined_back, wrong & joined_back & ~joined_on
    filled[opens] = np.maximum(filled, np.roll(filled, -1) - usual)[opens]
    filled[closes] = np.minimum(filled, np.roll(filled, 1) + usual)[closes]
    return filled


def _bridge_jumps(
    time: Floats, landings: Flags, usual: float, notes: list[str]
) -> tuple[Floats, int]:
    """Replace steps backwards and leaps forwards. Also counts the pauses filled in."""
    steps = np.diff(time)
    backwards, leaps = steps < 0, steps >= CLOCK_JUMP
    restarts = backwards & landings
    if restarts.any():
        notes.append(
            f"The clock went back at {np.count_nonzero(restarts)} of {np.count_nonzero(landings)} "
            f"pen lifts; each such pause was set to {FILLED_PAUSE} s."
        )
    if (backwards & ~landings).any():
        notes.append(
            f"Time ran backwards at {_points(backwards & ~landings)}; the usual step was put in."
        )
    if leaps.any():
        notes.append(
            f"The clock leapt by up to {steps.max() / 3600:,.1f} hours at {_points(leaps)}, so the "
            "writing may be from several sittings; the gap was closed."
        )
    jumps = backwards | leaps
    if not jumps.any():
        return time, 0
    steps[jumps] = np.where(landings[jumps], FILLED_PAUSE, usual)
    return np.concatenate(([0], np.cumsum(steps))), int((jumps & landings).sum())


def _spread_repeats(
    time: Floats, contact: Flags, drawn: Flags, usual: float, notes: list[str]
) -> Floats:
    """Points that share a stamp were delivered together: space them over the time beside it."""
    repeated = np.diff(time) < 1e-7
    if not repeated.any():
        return time
    notes.append(
        f"Time stamps repeat at {_points(repeated)}; the points were kept and spaced evenly."
    )
    first = np.flatnonzero(np.concatenate(([True], ~repeated)))
    size = np.diff(first, append=len(time))
    gaps = np.diff(time[first])
    room_before, room_after = np.append(0, gaps), np.append(gaps, np.inf)
    # A late delivery leaves its room before the stamp. That room is free if one point precedes.
    late = (
        np.append(False, (size[:-1] == 1) & drawn[first[1:] - 1])
        & (room_before > STEP_SLACK * usual)
        & (room_before > np.minimum(room_after, usual * size) - 1e-7)
    )
    # A point in the air gives way to one in contact.
    late |= np.append(False, size[:-1] == 1) & ~contact[first] & contact[first + size - 1]
    spacing = np.minimum(np.where(late, room_before, room_after) / size, STEP_SLACK * usual)
    place = np.arange(len(time)) - np.repeat(first + late * (size - 1), size)
    return np.repeat(time[first], size) + place * np.repeat(spacing, size)


def _points(flags: Flags) -> str:
    count = np.count_nonzero(flags)
    return "1 point" if count == 1 else f"{count:,} points"
