"""From a table to a recording, by a profile: the examiner's, or one read off the header."""

import numpy as np

from core.errors import InputError
from core.formats.options import ROLES, TableProfile
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.tables.headers import meaning
from core.formats.tables.table import Table
from core.formats.units import DEGREES, LENGTH_UNITS, MILLIMETRES, SECONDS
from core.ink.sample import Flags, Floats
from core.ink.timing import middle, typical_step

LIFT_GAP = 4
"""Where nothing marks strokes, a gap of this many usual steps, with a leap, is a lift."""

_PAUSES = "pauses_measured"


class UnclearTableError(InputError):
    """A table of numbers that can be read once the examiner has said what its columns are."""


def unclear(reason: str) -> UnclearTableError:
    return UnclearTableError(
        f"{reason} Say what the columns hold: upload it in the dashboard, or use --profile."
    )


def fits(profile: TableProfile, table: Table) -> bool:
    named = {getattr(profile, role) for role in ROLES} - {""}
    return named <= set(table.names) and (table.headed or profile.width in (0, len(table.names)))


def suggest_profile(table: Table) -> TableProfile:
    """What the header says. x and y are empty where it does not name them."""
    found: dict[str, tuple[str, str]] = {}
    for name in table.names:
        role, unit = meaning(name)
        found.setdefault(role, (name, unit))
    steps = "time" not in found and "step" in found
    for role, stand_in in (("time", "step"), ("contact", "lifted")):
        if stand_in in found:
            found.setdefault(role, found[stand_in])
    if "height" in found and _is_pressure(table.columns[table.names.index(found["height"][0])]):
        found.setdefault("pressure", found["height"])
    names = {role: found.get(role, ("", ""))[0] for role in ROLES}
    units = {role: unit for role, (_, unit) in found.items()}
    angle_unit = units.get("azimuth") or units.get("altitude") or units.get("tilt_x", "")
    return TableProfile(
        **names,
        width=len(table.names),
        unit=units["x"] if units.get("x") in LENGTH_UNITS else "",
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
    contact, trace = _strokes(table, columns, profile, notes)
    if contact is None and trace is None:
        trace = _lifts_from_gaps(x, y, time, notes)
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


def _strokes(
    table: Table, columns: dict[str, Floats], profile: TableProfile, notes: list[str]
) -> tuple[Flags | None, Floats | None]:
    """Contact and stroke numbers, from the best evidence that the table has."""
    trace, flag, pressure = (columns.get(role) for role in ("stroke", "contact", "pressure"))
    if trace is not None:  # people number only the first row of each stroke
        numbered = np.where(np.isnan(trace), 0, np.arange(len(trace)))
        trace = np.nan_to_num(trace[np.maximum.accumulate(numbered)])
    pressed = None if pressure is None else ~(pressure <= profile.contact_above)
    if flag is not None and (flag.any() or meaning(profile.contact)[0] == "lifted"):
        return _flagged_contact(flag, pressed, trace, profile.contact, notes)
    if pressed is not None and pressed.any() and not pressed.all():
        if trace is None:
            notes.append("Strokes were told apart by pressure: where it is zero the pen is lifted.")
            return pressed, None
        if _hovers_between(pressed, trace, columns["x"], columns["y"]):
            notes.append("Rows without pressure between strokes were read as the pen in the air.")
            return pressed, trace
    rows = len(columns["x"])
    breaks = sorted({row for row in table.blank_before if 0 < row < rows})
    if trace is None and 0 < len(breaks) < rows / 2:
        notes.append("Blank rows were read as pen lifts.")
        return None, np.searchsorted(breaks, np.arange(rows), "right") * 1.0
    return None, trace


def _flagged_contact(
    flag: Floats, pressed: Flags | None, trace: Floats | None, name: str, notes: list[str]
) -> tuple[Flags | None, Floats | None]:
    if np.isnan(flag).any():
        raise InputError(f"point {np.isnan(flag).argmax() + 1} has nothing under “{name}”.")
    contact = (flag == 0) if meaning(name)[0] == "lifted" else (flag % 2 == 1)
    if trace is None and pressed is not None and marks_stroke_starts(flag, pressed):
        notes.append(f"A zero under {name} has pressure, so it was read as the start of a stroke.")
        return (flag == 0) | contact, np.cumsum(flag == 0) * 1.0
    if (
        pressed is not None
        and not pressed.all()
        and (contact == pressed).mean() < 0.5 < pressed.mean()
    ):
        raise unclear(f"the column “{name}” contradicts the pressure.")
    return contact, trace


def _hovers_between(pressed: Flags, trace: Floats, x: Floats, y: Floats) -> bool:
    """Whether rows without pressure carry the pen from stroke to stroke.

    Otherwise they are the light ends of numbered strokes, and belong to the ink.
    """
    lifts = trace[1:] != trace[:-1]
    lengths = np.hypot(np.diff(x), np.diff(y))
    lifted = ~pressed
    run = np.cumsum(np.append(True, lifted[1:] != lifted[:-1]))
    travel = np.bincount(run[1:], lengths * (lifted[1:] & lifted[:-1] & ~lifts), run[-1] + 1)[run]
    return bool(np.maximum(travel[1:], travel[:-1])[lifts].sum() > lengths[lifts].sum())


def _lifts_from_gaps(x: Floats, y: Floats, time: Floats | None, notes: list[str]) -> Floats | None:
    usual = None if time is None else typical_step(time, np.ones(len(x) - 1, bool))
    if time is None or usual is None:
        notes.append("Nothing marks pen lifts, so the writing was read as one stroke.")
        return None
    lengths, steps = np.hypot(np.diff(x), np.diff(y)), np.diff(time)
    lifts = ((steps > LIFT_GAP * usual) | (steps < -LIFT_GAP * usual)) & (lengths > middle(lengths))
    notes.append("Nothing marks pen lifts, so each leap with a gap in time was read as one.")
    return np.append(0.0, np.cumsum(lifts))
