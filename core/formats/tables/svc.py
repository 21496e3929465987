"""Two layouts that open with a count of points: SVC2004's, and the .svc of BDALab and PaHaW."""

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.tables.table import Table


def declared_count(table: Table) -> int | None:
    """The count on the first line, if the table is in one of these layouts."""
    if table.headed or len(table.names) not in (4, 7) or not table.preamble:
        return None
    count = table.preamble[-1]
    if len(count) != 1 or not count[0].strip().isdecimal():
        return None
    states = set(np.unique(table.columns[3]).tolist())
    return int(count[0][:20]) if states & {1, 3, 5} and states <= set(range(6)) else None


def read_svc(table: Table, count: int, ends_in_mid_line: bool) -> Recording:
    x, y, time, state, *rest = (table.column(i) for i in range(len(table.names)))
    azimuth, altitude, pressure = rest or (None, None, None)
    notes = list(table.notes)
    if count > len(x) + 1 and ends_in_mid_line:
        raise InputError(f"it is cut off in point {len(x)} of the {count} that it announces.")
    if count != len(x):
        notes.append(f"The first line announces {count} points, but {len(x)} follow and were used.")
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
        notes=notes,
    )
    zeros = state == 0
    if state.max() > 1 or marks_stroke_starts(state, None if pressure is None else pressure > 0):
        recording.format, recording.y_assumed = "SVC2004", False
        recording.contact, recording.trace = zeros | (state % 2 == 1), np.cumsum(zeros) * 1.0
        recording.tick, recording.angle_unit = 1e-3, "0.1 deg"
    elif (x % 1).any():
        recording.unit, recording.unit_assumed = "mm", True
    return recording
