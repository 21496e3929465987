"""Points as a file holds them, before any conversion or repair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points
from core.formats.options import YAxis
from core.ink.details import Details
from core.ink.sample import Flags, Floats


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
    """None where every point is in contact."""
    trace: Floats | None = None
    """A number whose change begins a new stroke, even with no point in the air between."""
    time: Floats | None = None
    tick: float | None = None
    """Seconds to one unit of `time`. None where the file does not say."""
    pauses_measured: bool = True
    pressure: Floats | None = None
    azimuth: Floats | None = None
    altitude: Floats | None = None
    tilt_x: Floats | None = None
    tilt_y: Floats | None = None
    angle_unit: str = "deg"
    """Empty where the file does not say."""
    notes: list[str] = field(default_factory=list)
    writer: str = ""
    details: Details = field(default_factory=Details)


def join_traces(traces: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The point fields of a `Recording`, from traces that each hold some of them."""
    traces = [trace for trace in traces if len(trace["x"])]
    if not traces:
        raise InputError("it holds no pen strokes.")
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
    points = join_traces(
        [{name: a for name, a in vars(part).items() if isinstance(a, np.ndarray)} for part in parts]
    )
    within = [np.zeros(len(part.x)) if part.trace is None else part.trace for part in parts]
    changes = (np.diff(points["trace"]) != 0) | (np.diff(np.concatenate(within)) != 0)
    points["trace"] = np.append(0.0, np.cumsum(changes))
    notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    return replace(parts[0], **points, notes=notes)


def marks_stroke_starts(flag: Floats, pressed: Flags | None) -> bool:
    """Whether a pen flag's zeros are inked first points, as in SVC2004, and not in the air."""
    zeros = flag == 0
    if flag[0] == 1 or zeros.mean() > 0.5:
        return False
    if pressed is None:  # points in the air come in runs; first points stand alone
        pressed = np.append(~zeros[1:], False)
    return bool(2 * np.count_nonzero(zeros & pressed) > np.count_nonzero(zeros))
