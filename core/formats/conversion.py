"""The one road from any reader's `Recording` to a `Sample`, noting each assumption on it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.errors import InputError
from core.formats.lifts import contact_and_strokes
from core.formats.limits import check_strokes
from core.formats.options import ReadOptions
from core.formats.ordering import in_writing_order, without_placeholders
from core.formats.recording import Recording
from core.formats.strays import mend_strays, without_taps
from core.formats.units import (
    DEGREES,
    LENGTH_UNITS,
    MILLIMETRES,
    SECONDS,
    likely_angle_unit,
    tilt_to_angles,
)
from core.ink.parameters import (
    CREDIBLE_STEPS,
    MISSING_SHARE,
    SHORTEST_STEP,
    SLOWEST_MICROSECOND_RATE,
    STEP_SLACK,
)
from core.ink.sample import Flags, Floats, Sample, Unit
from core.ink.timing import Clock, repair_clock, typical_step

LARGEST_VALUE = 1e12
"""Of a position or a pressure. Anything beyond it is damage, and would overflow later."""

_TICK_NAMES = {
    "s": "seconds",
    "ms": "milliseconds",
    "µs": "microseconds",
    "100 ns": "ticks of 100 nanoseconds",
    "ns": "nanoseconds",
}
_RECENT = (1e9, 4e9)
"""Seconds from 1970 to the years 2001 and 2096."""
_EPOCHS = (0, 11_644_473_600, 62_135_596_800)
"""Seconds before 1970 at which ticks of 100 ns start: on Unix, on Windows and in .NET."""
_MOST_NAMES = 40


class _Span(NamedTuple):
    """The file's own clock in seconds, before any repair."""

    start: float
    duration: float


def to_sample(recording: Recording, options: ReadOptions, sha256: str) -> Sample:
    notes = list(recording.notes)
    if unused := list(dict.fromkeys(recording.unused)):
        more = f" and {len(unused) - _MOST_NAMES} more" if unused[_MOST_NAMES:] else ""
        names = ", ".join(name[:60] for name in unused[:_MOST_NAMES])
        notes.append(f"These fields of the file were not used: {names}{more}.")
    recording = in_writing_order(without_placeholders(recording, notes), notes)
    x, y, unit = _position(recording, options, notes)
    contact, drawn = contact_and_strokes(recording, notes)
    check_strokes(int(contact.sum() - drawn.sum()))

    x, y = mend_strays(x, y, contact, drawn, notes)
    clock, span = _clock(recording, contact, drawn, notes)
    contact = without_taps(x, y, clock.time, contact, drawn, notes)
    starts = contact & np.concatenate(([True], ~drawn))
    azimuth, altitude = _angles(recording, contact, notes)
    return Sample(
        x=x,
        y=y,
        stroke=np.maximum(np.cumsum(starts, dtype=np.int32) - 1, 0),
        contact=contact,
        time=None if clock.time is None else clock.time - clock.time[contact.argmax()],
        pressure=_measured("Pressure", recording.pressure, contact, notes),
        azimuth=azimuth,
        altitude=altitude,
        unit=unit,
        pauses_measured=recording.pauses_measured and clock.pauses_measured,
        y_assumed=recording.y_assumed and options.y_axis is None,
        recorded_duration=span.duration if span else None,
        clock_start=span.start if span else None,
        format=recording.format,
        sha256=sha256,
        notes=tuple(notes),
    )


def _position(
    recording: Recording, options: ReadOptions, notes: list[str]
) -> tuple[Floats, Floats, Unit]:
    x, y = recording.x, recording.y
    sound = (np.abs(x) < LARGEST_VALUE) & (np.abs(y) < LARGEST_VALUE)
    if not sound.all():
        raise InputError(f"point {sound.argmin() + 1} has no usable position: x or y is missing.")
    if options.swap_xy:
        x, y = y, x
        notes.append("x and y were swapped, as the examiner asked.")

    y_axis = options.y_axis or recording.y_axis
    if options.y_axis:
        notes.append(f"y grows {y_axis}wards in the file, as the examiner stated.")
    elif recording.y_assumed:
        notes.append(f"The file does not say which way y grows; {y_axis}wards was assumed.")

    unit = _length_unit(recording, options.unit, notes)
    scale = MILLIMETRES.get(unit, 1.0)
    kept: Unit = "mm" if unit in MILLIMETRES else "px" if unit == "px" else "device"
    return x * scale, y * (scale if y_axis == "up" else -scale), kept


def _length_unit(recording: Recording, stated: str, notes: list[str]) -> str:
    if not stated:
        if recording.unit == "device":
            notes.append("Lengths are in the device's own units, so the true size is unknown.")
        elif recording.unit_assumed:
            notes.append(f"Lengths were taken to be in {recording.unit}, judging by their values.")
        return recording.unit
    if stated not in LENGTH_UNITS:
        raise InputError(f"the unit “{stated}” is none of {', '.join(LENGTH_UNITS)}.")
    if stated in MILLIMETRES and recording.unit in MILLIMETRES and not recording.unit_assumed:
        if stated != recording.unit:
            notes.append(f"The file declares its own scale, which was used in place of {stated}.")
        return recording.unit
    notes.append(f"The unit of length is {stated}, as the examiner stated.")
    return stated


def _clock(
    recording: Recording, contact: Flags, drawn: Flags, notes: list[str]
) -> tuple[Clock, _Span | None]:
    if recording.time is None:
        return Clock(None), None
    stamps = np.where(np.abs(recording.time) < 1e20, recording.time, np.nan)
    known = stamps[np.isfinite(stamps)]
    if not len(known):
        return Clock(None), None
    if recording.tick is None and len(stamps) > 2 and (np.diff(stamps) == 1).all():
        notes.append("The time column only counts rows, so it is not used as time.")
        return Clock(None), None
    tick = _tick(recording.tick, typical_step(stamps, drawn), known[0], notes)
    clock = repair_clock(stamps, tick, contact, drawn)
    notes += clock.notes
    if (
        clock.time is not None
        and recording.pauses_measured
        and _lifts_take_no_time(recording, clock.time, contact, drawn)
    ):
        notes.append("The pen moves between strokes in no time, so pauses were not recorded.")
        clock = replace(clock, pauses_measured=False)
    start = known[np.count_nonzero(np.isfinite(stamps[: contact.argmax()])) % len(known)]
    return clock, _Span(float(start) * tick, float(known.max() - known.min()) * tick)


def _tick(declared: float | None, step: float | None, first: float, notes: list[str]) -> float:
    """Seconds to a unit of time, from the usual step and the first stamp."""
    if step is None:
        return declared or SECONDS["ms"]
    if declared and CREDIBLE_STEPS[0] <= step * declared < CREDIBLE_STEPS[1]:
        return declared
    # Pens report 2 to 2,000 times a second, so one of the units a thousand apart fits.
    power = math.floor(math.log10(step / SHORTEST_STEP) / 3)
    if not 0 <= power < 4:
        raise InputError(f"its time advances by {step:g} a point, which fits no unit of time.")
    unit = ("s", "ms", "µs", "ns")[power]
    if unit == "µs" and not _is_recent(first * SECONDS["µs"]):
        dated = any(_is_recent(first * SECONDS["100 ns"] - epoch) for epoch in _EPOCHS)
        if dated or step * SECONDS["µs"] * SLOWEST_MICROSECOND_RATE > 1:
            unit = "100 ns"
    reason = "the declared unit gives no credible rate" if declared else "no unit is declared"
    notes.append(
        f"Time was read as {_TICK_NAMES[unit]} ({1 / (step * SECONDS[unit]):.0f} points a second), "
        f"since {reason}."
    )
    return SECONDS[unit]


def _is_recent(seconds: float) -> bool:
    return _RECENT[0] < seconds < _RECENT[1]


def _lifts_take_no_time(recording: Recording, time: Floats, contact: Flags, drawn: Flags) -> bool:
    """Whether the clock stood still while the pen was off the surface."""
    lifts = contact[1:] & contact[:-1] & ~drawn
    if not (contact.all() and lifts.any() and drawn.any()):
        return False
    steps = np.diff(time)
    if steps[lifts].max() > STEP_SLACK * steps[drawn].mean():
        return False
    lengths = np.hypot(np.diff(recording.x), np.diff(recording.y))
    return bool(lengths[lifts].max() > lengths[drawn].max())


def _angles(
    recording: Recording, contact: Flags, notes: list[str]
) -> tuple[Floats | None, Floats | None]:
    azimuth, altitude, zero = recording.azimuth, recording.altitude, recording.azimuth_zero
    if azimuth is None and recording.tilt_x is not None and recording.tilt_y is not None:
        scale = DEGREES[
            recording.angle_unit
            or likely_angle_unit(None, np.append(recording.tilt_x, recording.tilt_y))
        ]
        azimuth, altitude = tilt_to_angles(recording.tilt_x * scale, recording.tilt_y * scale)
        if recording.tilt_x.any() or recording.tilt_y.any():
            notes.append("Azimuth and altitude were computed from the pen's tilt.")
        unit, zero = "deg", "right"
    else:
        unit = recording.angle_unit
    azimuth = _measured("Azimuth", azimuth, contact, notes)
    altitude = _measured("Altitude", altitude, contact, notes)
    if azimuth is None and altitude is None:
        return None, None
    if not unit:
        # Tablets report nonsense for a pen that is nearly out of range, so only the ink counts.
        inked = (None if a is None else a[contact] for a in (recording.azimuth, recording.altitude))
        unit = likely_angle_unit(*inked)
        notes.append(f"Pen angles were taken to be in units of {unit}, judging by their range.")
    if azimuth is not None:
        azimuth = azimuth * DEGREES[unit]
        if zero is None:
            notes.append("Azimuth was taken to run clockwise from the top of the page.")
        elif zero != "top":
            azimuth = 90 + (azimuth if zero == "right" else -azimuth)
        azimuth = azimuth % 360 % 360  # a tiny negative angle leaves 360 itself the first time
    return azimuth, None if altitude is None else altitude * DEGREES[unit]


def _measured(name: str, values: Floats | None, contact: Flags, notes: list[str]) -> Floats | None:
    """The channel, unless it is incomplete or holds a stand-in such as a mouse's 0.5."""
    if values is None:
        return None
    missing = ~(np.abs(values) < LARGEST_VALUE)
    if missing.any():
        lacking = np.count_nonzero(missing & contact)
        if lacking > MISSING_SHARE * np.count_nonzero(contact):
            if not missing.all():
                notes.append(f"{name} is recorded for only part of the writing, so it is not used.")
            return None
        if lacking:
            notes.append(
                f"{name} was missing at {lacking} of the points; the previous value was used there."
            )
        latest = np.maximum.accumulate(np.where(missing, missing.argmin(), np.arange(len(values))))
        values = values[latest]
        if name == "Pressure":
            values[missing & ~contact] = 0
    levels = values[contact & (values != 0)]
    if not len(levels) or levels.min() == levels.max():
        notes.append(f"{name} never varies, so it is treated as not measured.")
        return None
    return values
