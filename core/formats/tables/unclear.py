"""When a table does not explain itself, so that the examiner has to map its columns."""

from collections.abc import Mapping

import numpy as np

from core.errors import InputError
from core.formats.recording import Recording
from core.ink.sample import Floats


class UnclearTableError(InputError):
    """A table of numbers that can be read once the examiner has said what its columns are."""


def unclear(reason: str) -> UnclearTableError:
    return UnclearTableError(
        f"{reason} Say what the columns hold: upload it in the dashboard, or use --profile."
    )


def weigh_unknown(recording: Recording, unknown: Mapping[str, Floats]) -> None:
    """Stop where a column of unknown name looks like the missing time or pen lifts.

    Without those the writing would be misread. Where less is at stake, mapping is only offered.
    """
    pressed = recording.pressed()
    unmarked = (
        recording.trace is None and recording.contact is None and (pressed is None or pressed.all())
    )
    doubts = []
    for name, column in unknown.items():
        values = column[np.isfinite(column)]
        if len(values) < 4 or not np.ptp(values) or counts_rows(values):
            continue
        if recording.time is None and is_clock(values):
            raise unclear(f"no column is named as time, but “{name}” may hold it.")
        if unmarked and (_is_stepwise(column) or (pressed is None and _is_released(values))):
            raise unclear(f"no column is named as marking pen lifts, but “{name}” may do so.")
        if recording.time is None or unmarked or (pressed is None and values.min() >= 0):
            doubts.append(name)
    if doubts:
        recording.worth_mapping = True
        lacking = {
            "time": recording.time is None,
            "pressure": pressed is None,
            "pen state": unmarked,
        }
        names = " or ".join(name for name, missing in lacking.items() if missing)
        recording.notes.append(
            f"No column is named as {names}. If “{doubts[0]}” or another unused column holds "
            "that, map the columns in the dashboard or with --profile."
        )


def counts_rows(values: Floats) -> bool:
    return len(values) > 2 and bool((np.abs(np.diff(values)) == 1).mean() > 0.99)


def is_clock(values: Floats) -> bool:
    """Whether the values advance often, and nearly always in one direction."""
    steps = np.diff(values)
    rises, falls = int((steps > 0).sum()), int((steps < 0).sum())
    return max(rises, falls) > max(len(steps) / 4, 9 * min(rises, falls))


def _is_stepwise(column: Floats) -> bool:
    """Like a stroke number or a pen flag: whole numbers that seldom change."""
    values = column[np.isfinite(column)]
    steps = np.diff(values)
    ordered = (steps >= 0).all() or (steps <= 0).all()
    seldom = np.count_nonzero(steps) <= len(column) / 4
    return bool(seldom and not (values % 1).any() and (ordered or len(np.unique(values)) <= 6))


def _is_released(values: Floats) -> bool:
    """Like pressure with the pen in the air: never negative, and zero for runs of rows."""
    zero = values == 0
    return bool(values.min() == 0 and (zero[1:] & zero[:-1]).mean() > 0.02)
