"""Points as a file holds them, before any conversion or repair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points
from core.formats.options import YAxis
from core.ink.details import Details
from core.ink.sample import Flags, Floats, Integers

AzimuthZero = Literal["top", "right", "right, anticlockwise"]
"""Towards which edge of the page an azimuth of 0 points. It grows clockwise unless stated."""


@dataclass(kw_only=True)
class Recording:
    """What every reader returns. NaN marks a value that a point lacks."""

    format: str
    x: Floats
    y: Floats
    y_axis: YAxis
    y_assumed: bool = False
    unit: str = "device"
    unit_assumed: bool = False
    contact: Flags | None = None
    """The file's own pen flag. None where it has none."""
    trace: Floats | None = None
    """A number whose change begins a new stroke, even with no point in the air between."""
    block: Floats | None = None
    """A number that changes after each row that holds no point, such as a blank one."""
    time: Floats | None = None
    tick: float | None = None
    """Seconds to one unit of `time`. None where the file does not say."""
    pauses_measured: bool = True
    pressure: Floats | None = None
    contact_above: float = 0.0
    """The pressure above which the pen touches, where nothing else says so."""
    azimuth: Floats | None = None
    azimuth_zero: AzimuthZero | None = None
    """None where the format does not say."""
    altitude: Floats | None = None
    tilt_x: Floats | None = None
    tilt_y: Floats | None = None
    angle_unit: str = "deg"
    """Empty where the file does not say."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The names of the file's columns, keys or channels that were not read."""
    worth_mapping: bool = False
    """Whether one of those could be a channel that was not found."""
    writer: str = ""
    details: Details = field(default_factory=Details)

    def points(self) -> dict[str, Any]:
        return {name: a for name, a in vars(self).items() if isinstance(a, np.ndarray)}

    def taken(self, rows: Integers) -> "Recording":
        return replace(self, **{name: values[rows] for name, values in self.points().items()})

    def pressed(self) -> Flags | None:
        """Where pressure says that the pen touches. None if it never does."""
        if self.pressure is None or not (self.pressure > self.contact_above).any():
            return None
        return ~(self.pressure <= self.contact_above)


def join_traces(traces: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The point fields of a `Recording`, from traces that each hold some of them."""
    traces = [trace for trace in traces if len(trace["x"])]
    if not traces:
        raise InputError("InkTrace finds no pen strokes in it.")
    sizes = [len(trace["x"]) for trace in traces]
    check_points(sum(sizes))
    joined = {
        name: np.concatenate(
            [
                trace[name] if name in trace else np.full(size, np.nan)
                for trace, size in zip(traces, sizes, strict=True)
            ],
            dtype=float,
        )
        for name in {name for trace in traces for name in trace}
    }
    if "contact" in joined:
        joined["contact"] = joined["contact"] != 0
    return joined | {"trace": np.repeat(np.arange(len(sizes), dtype=float), sizes)}


def join_recordings(parts: Sequence[Recording]) -> Recording:
    """Parts in one format and unit, one after another."""
    points = join_traces([part.points() for part in parts])
    within = [np.zeros(len(part.x)) if part.trace is None else part.trace for part in parts]
    changes = (np.diff(points["trace"]) != 0) | (np.diff(np.concatenate(within)) != 0)
    points["trace"] = np.append(0.0, np.cumsum(changes))
    notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    unused = [name for part in parts for name in part.unused]
    return replace(parts[0], **points, notes=notes, unused=unused)


def marks_stroke_starts(flag: Floats, pressed: Flags | None) -> bool:
    """Whether a pen flag's zeros are inked first points, as in SVC2004, and not in the air."""
    zeros = flag == 0
    if flag[0] == 1 or zeros.mean() > 0.5:
        return False
    if pressed is None:  # points in the air come in runs; first points stand alone
        pressed = np.append(~zeros[1:], False)
    return bool(2 * np.count_nonzero(zeros & pressed) > np.count_nonzero(zeros))
