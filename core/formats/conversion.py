"""The one road from any reader's `Recording` to a `Sample`, noting each assumption on it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.errors import InputError
from core.formats.limits import check_strokes
from core.formats.options import ReadOptions
from core.formats.recording import Recording
from core.formats.strays import mend_strays
from core.formats.units import (
    DEGREES,
    LENGTH_UNITS,
    MILLIMETRES,
    SECONDS,
    likely_angle_unit,
    tilt_to_angles,
)
from core.ink.sample import Flags, Floats, Sample, Unit
from core.ink.timing import Clock, repair_clock, typical_step

LARGEST_VALUE = 1e12
"""Of a position or a pressure. Anything beyond it is damage, and would overflow later."""

_TICK_NAMES = ("seconds", "milliseconds", "microseconds", "nanoseconds")


class _Span(NamedTuple):
    """The file's own clock in seconds, before any repair."""

    start: float
    duration: float


def to_sample(recording: Recording, options: ReadOptions, sha256: str) -> Sample:
    notes = list(recording.notes)
    contact = np.ones(len(recording.x), bool) if recording.contact is None else recording.contact
    if not contact.any():
        raise InputError("the pen never touches the surface in it.")
    drawn = contact[1:] & contact[:-1]
    if recording.trace is not None:
        drawn &= recording.trace[1:] == recording.trace[:-1]
    starts = contact & np.concatenate(([True], ~drawn))
    check_strokes(int(starts.sum()))

    x, y, unit = _position(recording, options, notes)
    x, y = mend_strays(x, y, contact, drawn, notes)
    clock, span = _clock(recording, contact, drawn, notes)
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
    tick = _tick(recording.tick, typical_step(stamps, drawn), notes)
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


def _tick(declared: float | None, step: float | None, notes: list[str]) -> float:
    """Seconds to a unit of time. Pens report 2 to 2,000 times a second, so one unit fits."""
    if step is None:
        return declared or SECONDS["ms"]
    if declared and 1e-4 <= step * declared <= 2:
        return declared
    power = math.floor(math.log10(step / 5e-4) / 3)
    if not 0 <= power < len(_TICK_NAMES):
        raise InputError(f"its time advances by {step:g} a point, which fits no unit of time.")
    tick = list(SECONDS.values())[power]
    reason = "the declared unit gives no credible rate" if declared else "no unit is declared"
    notes.append(
        f"Time was read as {_TICK_NAMES[power]} ({1 / (step * tick):.0f} points a second), "
        f"since {reason}."
    )
    return tick


def _lifts_take_no_time(recording: Recording, time: Floats, contact: Flags, drawn: Flags) -> bool:
    """Whether the clock stood still while the pen was off the surface."""
    lifts = contact[1:] & contact[:-1] & ~drawn
    if not (contact.all() and lifts.any() and drawn.any()):
        return False
    steps = np.diff(time)
    if steps[lifts].max() > 1.5 * steps[drawn].mean():
        return False
    lengths = np.hypot(np.diff(recording.x), np.diff(recording.y))
    return bool(lengths[lifts].max() > lengths[drawn].max())


def _angles(
    recording: Recording, contact: Flags, notes: list[str]
) -> tuple[Floats | None, Floats | None]:
    azimuth, altitude = recording.azimuth, recording.altitude
    if azimuth is None and recording.tilt_x is not None and recording.tilt_y is not None:
        scale = DEGREES[
            recording.angle_unit
            or likely_angle_unit(None, np.append(recording.tilt_x, recording.tilt_y))
        ]
        azimuth, altitude = tilt_to_angles(recording.tilt_x * scale, recording.tilt_y * scale)
        if recording.tilt_x.any() or recording.tilt_y.any():
            notes.append("Azimuth and altitude were computed from the pen's tilt.")
        unit = "deg"
    else:
        unit = recording.angle_unit
    azimuth = _measured("Azimuth", azimuth, contact, notes)
    altitude = _measured("Altitude", altitude, contact, notes)
    if azimuth is None and altitude is None:
        return None, None
    if not unit:
        unit = likely_angle_unit(recording.azimuth, recording.altitude)
        notes.append(f"Pen angles were taken to be in units of {unit}, judging by their range.")
    return (
        # A tiny negative angle comes out of the first remainder as 360 itself.
        None if azimuth is None else azimuth * DEGREES[unit] % 360 % 360,
        None if altitude is None else altitude * DEGREES[unit],
    )


def _measured(name: str, values: Floats | None, contact: Flags, notes: list[str]) -> Floats | None:
    """The channel, unless it is incomplete or holds a stand-in such as a mouse's 0.5."""
    if values is None:
        return None
    missing = ~(np.abs(values) < LARGEST_VALUE)
    if missing.any():
        lacking = np.count_nonzero(missing & contact)
        if lacking > 0.05 * np.count_nonzero(contact):
            if not missing.all():
                notes.append(f"{name} is recorded for only part of the writing, so it is not used.")
            return None
        if lacking:
            notes.append(
                f"{name} was missing at {lacking} of the points; the value before stands in."
            )
        latest = np.maximum.accumulate(np.where(missing, missing.argmin(), np.arange(len(values))))
        values = values[latest]
        if name == "Pressure":
            values[missing & ~contact] = 0
    levels = values[contact & (values != 0)]
    if not len(levels) or levels.min() == levels.max():
        notes.append(f"{name} never varies, so it counts as not measured.")
        return None
    return values
