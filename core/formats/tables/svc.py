"""Two layouts that open with a count of points: SVC2004's, and the .svc of BDALab and PaHaW."""

from typing import Any

import numpy as np

from core.formats.options import TableProfile
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.tables.table import Table


def declared_count(table: Table) -> int | None:
    """The count on the line before the points, if there is one."""
    count = table.preamble[-1] if table.preamble and not table.headed else []
    return int(count[0][:20]) if len(count) == 1 and count[0].strip().isdecimal() else None


def is_svc(table: Table) -> bool:
    if len(table.names) not in (4, 7):
        return False
    states = set(table.columns[3].tolist())
    return states <= set(range(6)) and (len(table) == 1 or bool(states & {1, 3, 5}))


def svc_profile(table: Table) -> TableProfile:
    roles = ("x", "y", "time", "contact", "azimuth", "altitude", "pressure")
    named: dict[str, Any] = dict(zip(roles, table.names, strict=False))
    return TableProfile(**named, width=len(table.names))


def count_notes(table: Table, count: int) -> list[str]:
    """The table's notes, and one more if the announced count is wrong."""
    wrong = f"The file announces {count} points, but {len(table)} follow and were used."
    return [*table.notes, *[wrong] * (count != len(table))]


def read_svc(table: Table, count: int) -> Recording:
    x, y, time, state, *rest = (table.column(i) for i in range(len(table.names)))
    azimuth, altitude, pressure = rest or (None, None, None)
    recording = Recording(
        format="SVC",
        x=x,
        y=y,
        y_axis="up",
        y_assumed=True,
        contact=state == 1,
        time=time,
        pressure=pressure,
        azimuth=azimuth,
        altitude=altitude,
        angle_unit="",
        notes=count_notes(table, count),
    )
    zeros = state == 0
    pressed = None if pressure is None else pressure > 0
    lone_dot = len(table) == 1 and zeros[0]
    if lone_dot or state.max() > 1 or marks_stroke_starts(state, pressed):
        recording.format, recording.y_assumed = "SVC2004", False
        recording.contact, recording.trace = zeros | (state % 2 == 1), np.cumsum(zeros) * 1.0
        recording.tick, recording.angle_unit, recording.azimuth_zero = 1e-3, "0.1 deg", "top"
    elif (x % 1).any():
        recording.unit, recording.unit_assumed = "mm", True
    return recording
