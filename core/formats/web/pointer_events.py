"""Logs of a browser's PointerEvents, such as the capture pad saves."""

import numpy as np

from core.errors import InputError
from core.formats.tables.headers import meaning, preference
from core.formats.tables.table import Table
from core.formats.web.columns import ON_A_SCREEN, Columns, as_table
from core.ink.details import Details
from core.ink.sample import Flags, Floats, Integers

_TELLTALES = {"buttons", "pointerType", "pointerId", "timeStamp", "clientX", "offsetX", "pageX"}
_LABELS = ("type", "pointerType", "pointerId")
_BEGINNINGS = ("down", "start")
_ENDINGS = ("up", "cancel", "end")
_NOT_MOVEMENT = ("over", "enter", "out", "leave", "capture", "click", "cancel")
_INSTRUMENTS = {"pen": "stylus", "touch": "finger"}
_NO_POINTER = ("0", "-1", "None")


def is_event_log(columns: Columns) -> bool:
    first_type = str(columns.get("type", [""])[0])
    return bool(_TELLTALES & columns.keys()) or first_type.startswith("pointer")


def events_table(columns: Columns) -> Table:
    """The writing pointer's events, with the contact and the strokes that they declare."""
    measured = {k: v for k, v in columns.items() if k not in (*_LABELS, "button", "buttons")}
    angle_unit = "rad" if {"azimuthAngle", "altitudeAngle"} & columns.keys() else "deg"
    table = as_table(measured, "PointerEvent log", angle_unit=angle_unit, **ON_A_SCREEN)
    table.unused += list({"button"} & columns.keys())
    x, y = (_channel(table, role) for role in "xy")
    if x is None or y is None:
        return table
    types, devices, pointers = (
        np.array([str(value)[:24] for value in columns.get(name, [""] * len(x))])
        for name in _LABELS
    )
    downs, ends = _ending_in(types, _BEGINNINGS), _ending_in(types, _ENDINGS)
    pointer = np.unique(_with_parents(pointers, devices, downs, ends), return_inverse=True)[1]
    keep = np.isfinite(x) & np.isfinite(y) & ~_ending_in(types, _NOT_MOVEMENT)
    if not keep.all():
        table.notes.append("Events that report no movement of the pen were left out.")
    if (declared := _contact(columns, downs, ends, pointer)) is None:
        pressure = _channel(table, "pressure")
        declared = pressure > 0 if pressure is not None and pressure.any() else ~ends
    contact = declared & keep
    if (contact & (devices == "pen")).any() and (devices != "pen").any():
        keep &= devices == "pen"
        table.notes.append("Events from a finger or a mouse were left out, since a pen wrote.")
    if not keep.any():
        raise InputError("none of its events reports a movement of the pen.")
    stroke = np.zeros(len(x), int)
    stroke[keep] = _strokes(contact[keep], downs[keep], pointer[keep])
    if (intruding := _intruders(stroke, x, y) & keep).any():
        keep &= ~intruding
        table.notes.append(
            "Where two pointers were present at once, the one that moved less was left out."
        )
    instrument = _INSTRUMENTS.get(str(devices[keep][0]), "")
    table.layout["details"] = Details(instrument=instrument)
    table.columns = [column[keep] for column in table.columns]
    # A log of bare movements declares nothing, and is left to its other keys and its gaps in time.
    if downs.any() or np.ptp(stroke[keep]) or not contact.any():
        table.layout |= {"contact": contact[keep], "trace": stroke[keep] * 1.0}
    return table


def _channel(table: Table, role: str) -> Floats | None:
    names = [name for name in table.names if meaning(name)[0] == role]
    return table.column(table.names.index(min(names, key=preference))) if names else None


def _ending_in(types: np.ndarray, endings: tuple[str, ...]) -> Flags:
    return np.logical_or.reduce([np.char.endswith(types, ending) for ending in endings])


def _with_parents(
    pointers: np.ndarray, devices: np.ndarray, downs: Flags, ends: Flags
) -> np.ndarray:
    """Safari's coalesced events have no pointer's number. They belong to the one that is down."""
    latest = np.maximum.accumulate(np.where(downs | ends, np.arange(len(downs)), 0))
    orphans = np.isin(pointers, _NO_POINTER) & ~np.isin(pointers, pointers[downs])
    adopted = orphans & downs[latest] & (devices == devices[latest])
    return np.where(adopted, pointers[latest], pointers)


def _contact(columns: Columns, downs: Flags, ends: Flags, pointer: Integers) -> Flags | None:
    if "buttons" in columns:
        buttons = as_table({"buttons": columns["buttons"]}, "").column(0)
        if np.nansum(buttons):
            return (buttons % 2 == 1) & ~ends
    if downs.any():
        order = np.argsort(pointer, kind="stable")
        latest = np.maximum.accumulate(np.where((downs | ends)[order], np.arange(len(order)), 0))
        contact = np.empty(len(order), bool)
        contact[order] = downs[order][latest] & (pointer[order][latest] == pointer[order])
        return contact
    return None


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
