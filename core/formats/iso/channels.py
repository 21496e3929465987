"""What the channels of ISO/IEC 19794-7 mean, in either encoding."""

from collections.abc import Mapping

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.units import MILLIMETRES
from core.ink.sample import Flags, Floats

_CREDIBLE_MM = (0.5, 500.0)
_COUNTER = 2**16


def to_recording(
    format_name: str, values: Mapping[str, Floats], scales: Mapping[str, float], notes: list[str]
) -> Recording:
    """`values` are as stored, less any offset. A constant DT has a scale and no values."""
    if "X" not in values or "Y" not in values or not len(values["X"]):
        raise InputError("its ISO 19794-7 record holds no positions.")
    scaled = {name: column / scales.get(name, 1.0) for name, column in values.items()}
    recording = Recording(
        format=format_name,
        x=scaled["X"],
        y=scaled["Y"],
        y_axis="up",
        y_assumed=True,  # the standard says up, but some producers write down
        pressure=values.get("F"),
        azimuth=scaled.get("A"),
        altitude=scaled.get("E"),
        tilt_x=scaled.get("TX"),
        tilt_y=scaled.get("TY"),
        angle_unit="deg" if scales.keys() & {"A", "E"} else "",
        notes=notes,
    )
    _set_contact(recording, values.get("S"), values.get("F"))
    _set_time(recording, values, scales)
    if "X" in scales and "Y" in scales:
        # The editions differ between metres and millimetres, and producers follow neither.
        size = max(np.ptp(recording.x), np.ptp(recording.y))
        low, high = _CREDIBLE_MM
        fitting = [unit for unit in ("mm", "m") if low <= size * MILLIMETRES[unit] <= high]
        recording.unit, recording.unit_assumed = (*fitting, "device")[0], True
    return recording


def _set_contact(recording: Recording, switch: Floats | None, force: Floats | None) -> None:
    pressed = force > 0 if force is not None and force.any() else None
    if switch is None or not switch.any():
        recording.contact = pressed
    elif pressed is not None and marks_stroke_starts(np.sign(switch), pressed):
        recording.contact, recording.trace = (switch > 0) | pressed, np.cumsum(switch == 0) * 1.0
        recording.notes.append("A point with force but no tip switch was read as a stroke's first.")
    else:
        recording.contact = switch > 0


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
    if recording.contact is None:
        return False
    inked = np.flatnonzero(recording.contact)
    lifts: Flags = np.diff(inked) > 1
    return bool(lifts.any() and np.diff(inked).max() <= 2)
