"""Where the pen touched and where it was lifted, decided once from all that a file offers.

A pen flag and stroke numbers come first, then pressure, then gaps in time and rows between strokes.
"""

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording, marks_stroke_starts
from core.formats.strays import distance_outside
from core.ink.parameters import (
    HOVER_END,
    HOVER_MARGIN,
    HOVER_SHARE,
    HOVER_TRAVEL,
    LIFT_GAP,
    LIFT_LEAP,
    LIGHT_END,
    STEP_SLACK,
)
from core.ink.sample import Flags, Floats
from core.ink.timing import middle, typical_step


def contact_and_strokes(recording: Recording, notes: list[str]) -> tuple[Flags, Flags]:
    """Whether each point is in contact, and whether each step between two points was drawn."""
    pressed = recording.pressed()
    contact, trace = _by_flag(recording, pressed, notes)
    if not contact.any():
        raise InputError("it marks none of its points as touching the surface.")
    marked = recording.contact is not None or trace is not None
    joined = np.ones(len(contact) - 1, bool) if trace is None else trace[1:] == trace[:-1]
    lengths = np.hypot(np.diff(recording.x), np.diff(recording.y))

    if pressed is not None and (light := contact & ~pressed).any() and (contact & pressed).any():
        if not marked:
            notes.append(
                f"The pen is lifted wherever pressure is {recording.contact_above:g} or less."
            )
            contact = pressed
        elif _is_hover(recording, light, contact, joined, lengths, notes):
            notes.append("Points without pressure were read as the pen in the air.")
            contact = contact & pressed

    drawn = contact[1:] & contact[:-1] & joined
    if trace is None and drawn.any():
        unparted = drawn.sum() == contact.sum() - 1
        drawn &= ~_lifts_at_rows(recording.block, lengths, drawn, notes)
        if unparted:
            drawn &= ~_lifts_at_gaps(recording.time, lengths, drawn, notes)
        if not marked and drawn.all():
            notes.append("Nothing marks pen lifts, so the writing was read as one stroke.")
    return contact, drawn


def _by_flag(
    recording: Recording, pressed: Flags | None, notes: list[str]
) -> tuple[Flags, Floats | None]:
    """Contact and stroke numbers. Some flags mark only the first or last point of each stroke."""
    flag, trace = recording.contact, recording.trace
    if flag is None:
        return np.ones(len(recording.x), bool), trace
    if trace is not None or flag.all() or not flag.any():
        return flag, trace
    if marks_stroke_starts(flag * 1.0, pressed):
        notes.append("Each zero of the pen flag was read as the first point of a stroke.")
        opens = ~flag
        if pressed is not None:
            opens &= pressed | (np.append(True, flag[:-1]) & np.append(flag[1:], False))
        return flag | opens, np.cumsum(opens) * 1.0
    alone = ~flag[1:] & flag[:-1]
    if pressed is not None and not flag[-1] and (alone & pressed[1:]).sum() == (~flag).sum() > 1:
        notes.append("Each point flagged as lifted has pressure, and was read as a stroke's last.")
        return np.ones(len(flag), bool), np.append(0.0, np.cumsum(~flag[:-1]))
    if flag[0] and flag.mean() < 0.25 and (flag[1:] & flag[:-1]).sum() < flag.sum() / 4:
        notes.append("Each one of the pen flag was read as the first point of a stroke.")
        return np.ones(len(flag), bool), np.cumsum(flag) * 1.0
    return flag, None


def _is_hover(
    recording: Recording,
    light: Flags,
    contact: Flags,
    joined: Flags,
    lengths: Floats,
    notes: list[str],
) -> bool:
    """Whether the points that the file puts in strokes, but without pressure, are in the air.

    They may also be light writing, which some pads record for long stretches.
    """
    inked = contact & ~light
    run = np.cumsum(np.append(True, light[1:] != light[:-1]))
    moves = lengths * (light[1:] & light[:-1] & joined)
    travel = np.bincount(run[1:], moves, run[-1] + 1)[run]
    if np.maximum(travel[1:], travel[:-1])[~joined].sum() > lengths[~joined].sum():
        return True  # they carry the pen from one stroke to the next

    stroke = np.cumsum(np.append(True, ~joined | (contact[1:] != contact[:-1])))
    part = np.cumsum(np.append(True, ~joined | (light[1:] != light[:-1])))
    long = light & (np.bincount(part)[part] > LIGHT_END)
    # A whole stroke without pressure may come from a finger, or from a pen that was just waking.
    partial = long & (np.bincount(stroke, inked)[stroke] > 0)
    size = np.hypot(np.ptp(recording.x[inked]), np.ptp(recording.y[inked]))
    farthest = np.bincount(part[1:], moves * partial[1:]).max()
    first, last = np.flatnonzero(inked)[[0, -1]]
    for end in (np.flatnonzero(partial[:first]), last + np.flatnonzero(partial[last:])):
        if (
            len(end) >= HOVER_END
            and distance_outside(recording.x, recording.y, end, inked) > HOVER_MARGIN * size
        ):
            return True  # the pen approaches the writing, or leaves it
    # Where the file has only one stroke, its marks may part nothing, so all travel within counts.
    if np.ptp(stroke[inked]) == 0:
        farthest = max(farthest, (moves * partial[1:])[first:last].sum())
    if farthest > HOVER_TRAVEL * size or partial.mean() > HOVER_SHARE:
        return True
    if long.any():
        notes.append(
            f"{light.sum():,} points have no pressure. The file puts them in strokes, so they "
            "were kept as light writing."
        )
    return False


def _lifts_at_rows(block: Floats | None, lengths: Floats, drawn: Flags, notes: list[str]) -> Flags:
    """Rows without a point part the strokes, unless the pen mostly just writes on across them."""
    none = np.zeros(len(drawn), bool)
    if block is None or not (breaks := drawn & (np.diff(block) != 0)).any() or breaks.mean() > 0.5:
        return none  # doubled line ends put a blank row after every point
    within = np.pad(lengths * ~breaks, 1)
    leaps = lengths > LIFT_LEAP * np.maximum(within[:-2], within[2:])
    if leaps[breaks].mean() < 0.5:
        return none
    notes.append("The pen leaps at rows that hold no point, so each was read as a lift.")
    return breaks


def _lifts_at_gaps(time: Floats | None, lengths: Floats, drawn: Flags, notes: list[str]) -> Flags:
    if time is None or not (usual := typical_step(time, np.ones(len(drawn), bool))):
        return np.zeros(len(drawn), bool)
    steps = np.diff(time)
    # A coarse clock stands for several points and then makes one long step, which is no gap.
    gap = max(LIFT_GAP * usual, STEP_SLACK * middle(steps[steps > 0]))
    lifts = drawn & (np.abs(steps) > gap) & (lengths > middle(lengths))
    if lifts.any():
        notes.append("Nothing marks pen lifts, so each leap at a gap in time was read as one.")
    return lifts
