"""What the channels of ISO/IEC 19794-7 mean, in either encoding."""

from collections.abc import Mapping

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording
from core.formats.units import MILLIMETRES
from core.ink.parameters import CREDIBLE_SIZES
from core.ink.sample import Flags, Floats

_COUNTER = 2**16
_USED = {"X", "Y", "T", "DT", "F", "S", "A", "E", "TX", "TY"}


def to_recording(
    format_name: str, values: Mapping[str, Floats], scales: Mapping[str, float], notes: list[str]
) -> Recording:
    """`values` are as stored, less any offset. A constant DT has a scale and no values."""
    if "X" not in values or "Y" not in values or not len(values["X"]):
        raise InputError("InkTrace finds no positions in its ISO 19794-7 record.")
    scaled = {name: column / scales.get(name, 1.0) for name, column in values.items()}
    recording = Recording(
        format=format_name,
        x=scaled["X"],
        y=scaled["Y"],
        y_axis="up",
        y_assumed=True,  # the standard says up, but some producers write down
        contact=values["S"] > 0 if "S" in values and values["S"].any() else None,
        pressure=values.get("F"),
        azimuth=scaled.get("A"),
        altitude=scaled.get("E"),
        tilt_x=scaled.get("TX"),
        tilt_y=scaled.get("TY"),
        angle_unit="deg" if scales.keys() & {"A", "E"} else "",
        notes=notes,
        unused=[name for name in values if name not in _USED],
    )
    _set_time(recording, values, scales)
    if "X" in scales and "Y" in scales:
        # The editions differ between metres and millimetres, and producers follow neither.
        size = max(np.ptp(recording.x), np.ptp(recording.y))
        low, high = CREDIBLE_SIZES
        fitting = [unit for unit in ("mm", "m") if low <= size * MILLIMETRES[unit] <= high]
        recording.unit, recording.unit_assumed = (*fitting, "device")[0], True
    return recording


def _set_time(
    recording: Recording, values: Mapping[str, Floats], scales: Mapping[str, float]
) -> None:
    if "T" in values:
        overflows = np.diff(values["T"], prepend=0) < -_COUNTER / 2
        if overflows.any():
            recording.notes.append("The 16-bit clock ran over and began again; it was continued.")
        counts, scale = values["T"] + _COUNTER * np.cumsum(overflows), scales.get("T")
    elif "DT" in values:
        counts, scale = np.nancumsum(values["DT"]), scales.get("DT")
    elif scale := scales.get("DT"):
        counts = np.arange(len(recording.x), dtype=float)
        recording.notes.append(f"Time comes from the declared rate of {scale:g} points a second.")
        if _lifts_are_bare_marks(recording):
            recording.pauses_measured = False
            recording.notes.append("Pauses were not recorded, so the duration is a lower bound.")
    else:
        return
    recording.time, recording.tick = counts / (scale or 1), 1.0 if scale else None


def _lifts_are_bare_marks(recording: Recording) -> bool:
    if (contact := recording.pressed() if recording.contact is None else recording.contact) is None:
        return False
    inked = np.flatnonzero(contact)
    lifts: Flags = np.diff(inked) > 1
    return bool(lifts.any() and np.diff(inked).max() <= 2)
