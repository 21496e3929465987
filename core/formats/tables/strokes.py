"""Where a table's strokes begin and end, from the best evidence that it has."""

from collections.abc import Mapping

import numpy as np

from core.errors import InputError
from core.formats.options import TableProfile
from core.formats.recording import marks_stroke_starts
from core.formats.tables.headers import meaning
from core.ink.sample import Flags, Floats
from core.ink.timing import middle, typical_step

LIFT_GAP = 4
"""Where nothing marks strokes, a gap of this many usual steps, with a leap, is a lift."""

Strokes = tuple[Flags | None, Floats | None]
"""Contact, and a number that changes with the stroke, as in a `Recording`."""


class UnclearTableError(InputError):
    """A table of numbers that can be read once the examiner has said what its columns are."""


def unclear(reason: str) -> UnclearTableError:
    return UnclearTableError(
        f"{reason} Say what the columns hold: upload it in the dashboard, or use --profile."
    )


def marked_strokes(
    columns: Mapping[str, Floats], profile: TableProfile, notes: list[str]
) -> Strokes:
    trace, flag = (
        _filled_down(columns.get(role), getattr(profile, role), notes)
        for role in ("stroke", "contact")
    )
    pressure = columns.get("pressure")
    pressed = None if pressure is None else ~(pressure <= profile.contact_above)
    if flag is not None and meaning(profile.contact)[0] == "lifted":
        return flag == 0, trace
    if flag is not None and flag.any():
        return _by_flag(flag, pressed, trace, profile.contact, notes)
    if pressed is not None and pressed.any() and not pressed.all():
        if trace is None:
            notes.append(
                f"The pen is lifted wherever pressure is {profile.contact_above:g} or less."
            )
            return pressed, None
        if _hovers_between(pressed, trace, columns["x"], columns["y"]):
            notes.append("Rows without pressure between strokes were read as the pen in the air.")
            return pressed, trace
    if flag is not None and (pressed is None or not pressed.any()):
        return flag != 0, trace
    return None, trace


def _filled_down(values: Floats | None, name: str, notes: list[str]) -> Floats | None:
    if values is None or (known := np.isfinite(values)).all():
        return values
    if not known.any():
        return None
    notes.append(f"Rows that state nothing new under “{name}” continue the row beside them.")
    return values[np.maximum.accumulate(np.where(known, np.arange(len(known)), known.argmax()))]


def _by_flag(
    flag: Floats, pressed: Flags | None, trace: Floats | None, name: str, notes: list[str]
) -> Strokes:
    if pressed is not None and not pressed.any():
        pressed = None
    if np.isin(flag, (0, flag.max())).all():
        contact = flag > 0
    elif "button" in name.lower() and flag.min() >= 0:
        contact = flag % 2 == 1  # the tip is the lowest bit
    else:
        raise unclear(f"the column “{name}” holds other codes than pen down and pen up.")
    if trace is None and marks_stroke_starts(flag, pressed):
        notes.append(f"Each zero under “{name}” was read as the first point of a stroke.")
        return (flag == 0) | contact, np.cumsum(flag == 0) * 1.0
    if (
        contact[0]
        and contact.mean() < 0.25
        and (contact[1:] & contact[:-1]).sum() < contact.sum() / 4
    ):
        notes.append(f"Each one under “{name}” was read as the first point of a stroke.")
        return None, np.cumsum(contact) * 1.0
    if pressed is not None and not pressed.all() and (contact == pressed).mean() < 0.5:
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


def unmarked_lifts(
    x: Floats, y: Floats, time: Floats | None, blank_before: list[int], notes: list[str]
) -> Floats | None:
    """A lift is a leap of the pen at a blank row or at a gap in time."""
    if len(x) < 2:
        return None
    breaks = np.isin(np.arange(1, len(x)), blank_before)
    if breaks.mean() > 0.5:  # doubled line ends
        breaks[:] = False
    signs = ["a blank row"] if breaks.any() else []
    if time is not None and (usual := typical_step(time, np.ones(len(x) - 1, bool))):
        breaks |= np.abs(np.diff(time)) > LIFT_GAP * usual
        signs.append("a gap in time")
    if not signs:
        notes.append("Nothing marks pen lifts, so the writing was read as one stroke.")
        return None
    notes.append(
        f"No column marks pen lifts, so each leap at {' or '.join(signs)} was read as one."
    )
    lengths = np.hypot(np.diff(x), np.diff(y))
    return np.append(0.0, np.cumsum(breaks & (lengths > middle(lengths))))
