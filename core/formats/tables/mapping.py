"""From a table to a recording, by a profile: the examiner's, or one read off the header."""

from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.options import ROLES, TableProfile
from core.formats.recording import Recording
from core.formats.tables.headers import meaning, preference
from core.formats.tables.strokes import marked_strokes, unclear, unmarked_lifts
from core.formats.tables.table import Table
from core.formats.units import DEGREES, LENGTH_UNITS, MILLIMETRES, SECONDS
from core.ink.sample import Floats

_PAUSES = "pauses_measured"
_BROWSER_AXES = ("clienty", "offsety", "pagey")


def fits(profile: TableProfile, table: Table) -> bool:
    named = {getattr(profile, role) for role in ROLES} - {""}
    return named <= set(table.names) and (table.headed or profile.width in (0, len(table.names)))


def described(profile: TableProfile) -> str:
    """The mapping as a sentence, for the sample's notes."""
    parts = [
        f"{role.replace('_', ' ')} from {name}"
        for role in ROLES
        if (name := getattr(profile, role))
    ]
    stated = {
        f"y grows {profile.y_axis}wards": profile.y_axis,
        f"{profile.counts_per_unit:g} to one {profile.unit or 'unit'}": profile.unit
        or profile.counts_per_unit != 1,
        f"time in {profile.time_unit}": profile.time and profile.time_unit,
        "time since the row before": profile.time and profile.time_is_step,
        f"angles in {profile.angle_unit}": profile.angle_unit,
    }
    facts = [", ".join(parts), *(fact for fact, given in stated.items() if given)]
    return f"As mapped by the examiner: {'; '.join(facts)}."


def suggest_profile(table: Table) -> TableProfile:
    """What the header says. x and y are empty where it does not name them."""
    found: dict[str, tuple[str, str]] = {}
    for name in sorted(table.names, key=preference):
        role, unit = meaning(name)
        found.setdefault(role, (name, unit))
    steps = "time" not in found and "step" in found
    for role, stand_in in (("time", "step"), ("contact", "lifted")):
        if stand_in in found:
            found.setdefault(role, found[stand_in])
    if "height" in found and _is_pressure(table.columns[table.names.index(found["height"][0])]):
        found.setdefault("pressure", found["height"])
    names: dict[str, Any] = {role: found.get(role, ("", ""))[0] for role in ROLES}
    units = {role: unit for role, (_, unit) in found.items()}
    angle_unit = units.get("azimuth") or units.get("altitude") or units.get("tilt_x", "")
    browser = names["y"].lower() in _BROWSER_AXES
    return TableProfile(
        **names,
        width=len(table.names),
        unit=units["x"] if units.get("x") in LENGTH_UNITS else "px" if browser else "",
        y_axis="down" if browser else None,
        time_unit=units["time"] if units.get("time") in SECONDS else "",
        time_is_step=steps,
        angle_unit=angle_unit if angle_unit in DEGREES else "",
    )


def _is_pressure(z: Floats) -> bool:
    """Vendors write pressure under Z, but a height would be zero wherever the pen writes."""
    return bool((z >= 0).all() and np.count_nonzero(z) > len(z) / 2)


def header_profile(table: Table) -> TableProfile:
    profile = suggest_profile(table)
    if not (profile.x and profile.y):
        raise unclear(
            "no column is named x and y." if table.headed else "its columns have no names."
        )
    for role in ROLES:
        if table.names.count(name := getattr(profile, role)) > 1:
            raise InputError(f"two of its columns are named “{name}”.")
    return profile


def apply_profile(table: Table, profile: TableProfile, format_name: str) -> Recording:
    named = {role: name for role in ROLES if (name := getattr(profile, role))}
    columns = {role: table.column(table.names.index(name)) for role, name in named.items()}
    notes = list(table.notes)
    pauses = table.column(table.names.index(_PAUSES)) if _PAUSES in table.names else None
    if unused := [name for name in table.names if name not in (*named.values(), _PAUSES)]:
        notes.append(f"Columns not used: {', '.join(unused)}.")
    if meaning(profile.pressure)[0] == "height":
        notes.append(f"The column {profile.pressure} was read as pressure.")
    x, y = columns["x"] / profile.counts_per_unit, columns["y"] / profile.counts_per_unit
    y_unit = meaning(profile.y)[1]
    if y_unit in MILLIMETRES and meaning(profile.x)[1] == profile.unit in MILLIMETRES:
        y *= MILLIMETRES[y_unit] / MILLIMETRES[profile.unit]
    time, tick = _time(columns.get("time"), profile, len(x), notes)
    contact, trace = marked_strokes(columns, profile, notes)
    if contact is None and trace is None:
        trace = unmarked_lifts(x, y, time, table.blank_before, notes)
    return Recording(
        format=format_name,
        x=x,
        y=y,
        y_axis=profile.y_axis or "up",
        y_assumed=profile.y_axis is None,
        unit=profile.unit or "device",
        contact=contact,
        trace=trace,
        time=time,
        tick=tick,
        pauses_measured=pauses is None or bool(pauses.all()),
        pressure=columns.get("pressure"),
        azimuth=columns.get("azimuth"),
        altitude=columns.get("altitude"),
        tilt_x=columns.get("tilt_x"),
        tilt_y=columns.get("tilt_y"),
        angle_unit=profile.angle_unit,
        notes=notes,
    )


def _time(
    time: Floats | None, profile: TableProfile, rows: int, notes: list[str]
) -> tuple[Floats | None, float | None]:
    tick = SECONDS.get(profile.time_unit)
    if time is not None and profile.time_is_step:
        time = np.nancumsum(time)
    if time is not None and tick is None and rows > 2 and (np.diff(time) == 1).all():
        notes.append(f"The column {profile.time} only counts rows, so it is not used as time.")
        time = None
    if time is None and profile.rate:
        notes.append(f"Time comes from the stated rate of {profile.rate:g} points a second.")
        return np.arange(rows) / profile.rate, 1.0
    return time, tick
