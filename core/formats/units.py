"""Units of length, time and angle, under the names that files give them."""

import math

import numpy as np

from core.ink.sample import Floats

MILLIMETRES = {
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
    "in": 25.4,
    "pt": 25.4 / 72,
    "pc": 25.4 / 6,
    "himetric": 0.01,
    "µm": 0.001,
}
LENGTH_UNITS = (*MILLIMETRES, "px", "device")
SECONDS = {"s": 1.0, "ms": 1e-3, "µs": 1e-6, "100 ns": 1e-7, "ns": 1e-9}
DEGREES = {"deg": 1.0, "0.1 deg": 0.1, "0.01 deg": 0.01, "rad": 180 / math.pi}

_SPELLINGS = {
    "mm": "millimetre millimeter",
    "cm": "centimetre centimeter",
    "m": "metre meter",
    "in": "inch inches",
    "µm": "um μm micrometre micrometer micron",
    "px": "pixel",
    "device": "dev raw count",
    "s": "sec second",
    "ms": "msec millisecond milli",
    "µs": "us μs usec microsecond micro",
    "100 ns": "100ns hns",
    "ns": "nanosecond nano",
    "deg": "° degree grad gradi",
    "rad": "radian",
}
_NAMES = {name: name for name in (*LENGTH_UNITS, *SECONDS, *DEGREES)} | {
    word + plural: name
    for name, words in _SPELLINGS.items()
    for word in words.split()
    for plural in ("", "s")
}


def unit_named(word: str) -> str:
    """The unit's short name, or nothing where the word names no unit."""
    return _NAMES.get(word.strip().lower(), "")


def tilt_to_angles(tilt_x: Floats, tilt_y: Floats) -> tuple[Floats, Floats]:
    """Azimuth, clockwise from the right, and altitude, in degrees (W3C Pointer Events)."""
    right, near = np.tan(np.radians(tilt_x)), np.tan(np.radians(tilt_y))
    azimuth = np.degrees(np.arctan2(near, right)) % 360
    altitude = np.degrees(np.arctan2(1, np.hypot(right, near)))
    flat = (np.abs(tilt_x) == 90) | (np.abs(tilt_y) == 90)
    return np.where(flat & (tilt_x != 0) & (tilt_y != 0), 0, azimuth), np.where(flat, 0, altitude)


def _high(angles: Floats | None) -> float:
    """Nearly the largest, so that one garbled row cannot change the unit of all."""
    sizes = np.zeros(0) if angles is None else np.sort(np.abs(angles[np.isfinite(angles)]))
    return float(sizes[-1 - len(sizes) // 50]) if len(sizes) else 0.0


def likely_angle_unit(azimuth: Floats | None, altitude: Floats | None) -> str:
    """The unit in which the angles stay within a turn, and the pen above the surface."""
    turn, rise = _high(azimuth), _high(altitude)
    if turn > 3600 or rise > 900:
        return "0.01 deg"
    if rise > 90 or (turn > 360 and rise == 0):
        return "0.1 deg"
    return "rad" if turn < 6.3 and rise < 1.6 else "deg"
