"""Logs of a browser's PointerEvents, such as the capture pad saves."""

import numpy as np

from core.formats.recording import Recording
from core.formats.web.columns import Columns, numbers, position
from core.ink.sample import Flags, Floats, Integers

_TELLTALES = {"buttons", "pointerType", "pointerId", "timeStamp", "clientX", "offsetX", "pageX"}
_ENDINGS = ("up", "cancel", "end")


def is_event_log(columns: Columns) -> bool:
    first_type = str(columns.get("type", [""])[0])
    return bool(_TELLTALES & columns.keys()) or first_type.startswith("pointer")


def read_pointer_events(columns: Columns) -> Recording:
    x, y = position(columns, "client", "page", "offset")
    types, devices, pointers = (
        np.array([str(value)[:24] for value in columns.get(name, [""] * len(x))])
        for name in ("type", "pointerType", "pointerId")
    )
    pointer = np.unique(pointers, return_inverse=True)[1]
    notes = []
    keep = np.isfinite(x) & np.isfinite(y) & (types != "pointercancel")
    if not keep.all():
        notes.append("Events without a position were left out.")
    contact = _contact(columns, types, pointer) & keep
    if (contact & (devices == "pen")).any() and (devices != "pen").any():
        keep &= devices == "pen"
        notes.append("Events from a finger or a mouse were left out, since a pen wrote.")
    stroke = _strokes(contact & keep, np.char.endswith(types, "down"), pointer)
    if (intruding := _intruders(stroke, x, y) & keep).any():
        keep &= ~intruding
        notes.append(
            "Where two pointers were present at once, the one that moved less was left out."
        )

    def kept(*names: str) -> Floats | None:
        values = numbers(columns, *names)
        return None if values is None else values[keep]

    angles = kept("azimuthAngle"), kept("altitudeAngle")
    azimuth, altitude = (None if a is None else np.degrees(a) for a in angles)
    return Recording(
        format="PointerEvent log",
        x=x[keep],
        y=y[keep],
        y_axis="down",
        unit="px",
        contact=contact[keep],
        trace=stroke[keep] * 1.0,
        time=kept("timeStamp", "timestamp", "time", "t"),
        tick=1e-3,
        pressure=kept("pressure"),
        azimuth=azimuth,
        altitude=altitude,
        tilt_x=kept("tiltX"),
        tilt_y=kept("tiltY"),
        notes=notes,
    )


def _contact(columns: Columns, types: np.ndarray, pointer: Integers) -> Flags:
    ends = np.logical_or.reduce([np.char.endswith(types, ending) for ending in _ENDINGS])
    if (buttons := numbers(columns, "buttons")) is not None and np.nansum(buttons):
        return (buttons % 2 == 1) & ~ends
    if (downs := np.char.endswith(types, "down")).any():
        order = np.argsort(pointer, kind="stable")
        latest = np.maximum.accumulate(np.where((downs | ends)[order], np.arange(len(order)), 0))
        contact = np.empty(len(order), bool)
        contact[order] = downs[order][latest] & (pointer[order][latest] == pointer[order])
        return contact
    pressure = numbers(columns, "pressure")
    return pressure > 0 if pressure is not None and pressure.any() else ~ends


def _strokes(contact: Flags, downs: Flags, pointer: Integers) -> Integers:
    """Number each pointer's runs of contact from 1. An event in the air has 0."""
    order = np.argsort(pointer, kind="stable")
    inked = contact[order]
    continues = np.append(False, inked[:-1] & (np.diff(pointer[order]) == 0)) & ~downs[order]
    stroke = np.empty(len(order), int)
    stroke[order] = np.cumsum(inked & ~continues) * inked
    return stroke


def _intruders(stroke: Integers, x: Floats, y: Floats) -> Flags:
    """Events of other pointers during a stroke, such as those of a resting palm."""
    order = np.argsort(stroke, kind="stable")
    runs = np.split(order, np.flatnonzero(np.diff(stroke[order])) + 1)
    runs = [run for run in runs if stroke[run[0]]]
    intruding = np.zeros(len(stroke), bool)
    if all(run[-1] - run[0] < len(run) for run in runs):
        return intruding
    owner = np.zeros(len(stroke), int)
    for run in sorted(runs, key=lambda run: -np.hypot(np.ptp(x[run]), np.ptp(y[run]))):
        span = slice(run[0], run[-1] + 1)
        if not owner[span].any():
            owner[span] = stroke[run[0]]
    return owner != stroke
