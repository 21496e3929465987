"""From a table to a recording, by a profile: the examiner's, or one read off the header."""

from collections.abc import Collection
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.options import ROLES, TableProfile
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.tables.headers import meaning, preference
from core.formats.tables.table import Table
from core.formats.tables.unclear import counts_rows, is_clock, unclear
from core.formats.units import DEGREES, LENGTH_UNITS, MILLIMETRES, SECONDS
from core.ink.details import Details
from core.ink.sample import Flags, Floats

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
        worded = table.names.index(name) in table.faults and np.isnan(_values(table, name)).all()
        if role in ("x", "y") or not worded:
            found.setdefault(role, (name, unit))
    if clock := _finest_clock(table, found.get("time", ("", ""))[0]):
        found["time"] = clock, meaning(clock)[1]
    steps = "time" not in found and "step" in found
    for role, stand_in in (("time", "step"), ("contact", "lifted"), ("stroke", "stroke_end")):
        if stand_in in found:
            found.setdefault(role, found[stand_in])
    if "height" in found and _is_pressure(_values(table, found["height"][0])):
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


def _values(table: Table, name: str) -> Floats:
    return table.columns[table.names.index(name)]


def _finest_clock(table: Table, plainest: str) -> str:
    """Of several clocks, the plainest named, unless another tells far more points apart."""

    def stamps(name: str) -> int:
        values = _values(table, name)
        return 0 if counts_rows(values) else len(np.unique(values[np.isfinite(values)]))

    others = [
        name
        for name in sorted(table.names, key=preference)
        if name != plainest and meaning(name)[0] in ("time", "clock")
        if is_clock(_values(table, name))
    ]
    finest = max(others, key=stamps, default="")
    better = finest and stamps(finest) > (1.5 * stamps(plainest) if plainest else 0)
    return finest if better else plainest


def unknown_columns(table: Table, unused: Collection[str]) -> dict[str, Floats]:
    """The unused columns of numbers whose names do not say what they hold."""
    return {
        name: table.columns[position]
        for position, name in enumerate(table.names)
        if name in unused and position not in table.faults and meaning(name)[0] in ("", "clock")
    }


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


def apply_profile(table: Table, profile: TableProfile) -> Recording:
    """What the profile leaves open is taken from the file's layout, or else assumed."""
    named = {role: name for role in ROLES if (name := getattr(profile, role))}
    if "azimuth" in named:
        named = {role: name for role, name in named.items() if not role.startswith("tilt")}
    columns = {role: table.column(table.names.index(name)) for role, name in named.items()}
    notes, layout, blanks = list(table.notes), table.layout, table.blank_before
    pauses = table.column(table.names.index(_PAUSES)) if _PAUSES in table.names else None
    if meaning(profile.pressure)[0] == "height":
        notes.append(f"The column {profile.pressure} was read as pressure.")
    x, y = columns["x"] / profile.counts_per_unit, columns["y"] / profile.counts_per_unit
    y_unit = meaning(profile.y)[1]
    if y_unit in MILLIMETRES and meaning(profile.x)[1] == profile.unit in MILLIMETRES:
        y *= MILLIMETRES[y_unit] / MILLIMETRES[profile.unit]
    time, tick = _time(columns.get("time"), profile, len(x), notes)
    y_axis = profile.y_axis or layout.get("y_axis")
    recording = Recording(
        format=table.format,
        x=x,
        y=y,
        y_axis=y_axis or "up",
        y_assumed=y_axis is None,
        unit=profile.unit or layout.get("unit", "device"),
        contact=layout.get("contact"),
        trace=layout.get("trace"),
        block=np.searchsorted(blanks, np.arange(len(x)), "right") * 1.0 if blanks else None,
        time=time,
        tick=tick or layout.get("tick"),
        pauses_measured=pauses is None or bool(pauses.all()),
        pressure=columns.get("pressure"),
        contact_above=profile.contact_above,
        azimuth=columns.get("azimuth"),
        azimuth_zero="right" if profile.azimuth == "azimuthAngle" else None,
        altitude=columns.get("altitude"),
        tilt_x=columns.get("tilt_x"),
        tilt_y=columns.get("tilt_y"),
        angle_unit=profile.angle_unit or layout.get("angle_unit", ""),
        details=layout.get("details", Details()),
        notes=notes,
        unused=[n for n in table.names if n not in (*named.values(), _PAUSES)] + table.unused,
    )
    if (stroke := _filled_down(columns.get("stroke"), profile.stroke, notes)) is not None:
        if meaning(profile.stroke)[0] == "stroke_end":
            stroke = np.append(0.0, np.cumsum(stroke[:-1] != 0))
        recording.trace = stroke
    if (flag := _filled_down(columns.get("contact"), profile.contact, notes)) is not None:
        recording.contact = _contact(flag, recording.pressed(), profile.contact)
    return recording


def _filled_down(values: Floats | None, name: str, notes: list[str]) -> Floats | None:
    if values is None or (known := np.isfinite(values)).all():
        return values
    if not known.any():
        return None
    notes.append(f"Rows that state nothing new under “{name}” continue the row beside them.")
    return values[np.maximum.accumulate(np.where(known, np.arange(len(known)), known.argmax()))]


def _contact(flag: Floats, pressed: Flags | None, name: str) -> Flags | None:
    """A column's codes as a pen flag. None for one that stays off while there is pressure."""
    if meaning(name)[0] == "lifted":
        return flag == 0
    if not flag.any():
        return flag != 0 if pressed is None else None
    if np.isin(flag, (0, flag.max())).all():
        contact = flag > 0
    elif "button" in name.lower() and flag.min() >= 0:
        contact = flag % 2 == 1  # the tip is the lowest bit
    else:
        raise unclear(f"the column “{name}” holds other codes than pen down and pen up.")
    marks_only = marks_stroke_starts(flag, pressed) or marks_stroke_starts(1.0 * ~contact, None)
    contradicts = pressed is not None and not pressed.all() and (contact == pressed).mean() < 0.5
    if contradicts and not marks_only:
        raise unclear(f"the column “{name}” contradicts the pressure.")
    return contact


def _time(
    time: Floats | None, profile: TableProfile, rows: int, notes: list[str]
) -> tuple[Floats | None, float | None]:
    if time is not None and profile.time_is_step:
        time = np.nancumsum(time)
    if profile.rate and (time is None or counts_rows(time)):
        notes.append(f"Time comes from the stated rate of {profile.rate:g} points a second.")
        return np.arange(rows) / profile.rate, 1.0
    return time, SECONDS.get(profile.time_unit)
