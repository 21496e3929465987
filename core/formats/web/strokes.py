"""JSON that lists strokes: signature_pad, ML Kit and Quick, Draw!"""

from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_strokes
from core.formats.recording import Recording, join_traces
from core.formats.web.columns import from_lists, from_records, is_records, numbers, position


def is_stroke_list(value: Any) -> bool:
    return isinstance(value, list) and any(is_records(_points(stroke)) for stroke in value)


def _points(stroke: Any) -> Any:
    return stroke.get("points") if isinstance(stroke, dict) else stroke


def read_strokes(strokes: list[Any], format_name: str) -> Recording:
    inked = [
        _points(stroke)
        for stroke in strokes
        if not (isinstance(stroke, dict) and stroke.get("compositeOperation") == "destination-out")
    ]
    if not all(points == [] or is_records(points) for points in inked) or not any(inked):
        raise InputError("one of its strokes is not a list of points.")
    notes = ["Eraser strokes were left out."] if len(inked) < len(strokes) else []
    if format_name == "signature_pad":
        notes.append(
            "signature_pad thins its points by default, which hides tremor and slow parts."
        )
    columns = from_records([point for points in inked for point in points])
    x, y = position(columns)
    return Recording(
        format=format_name,
        x=x,
        y=y,
        y_axis="down",
        unit="px",
        trace=np.repeat(np.arange(len(inked)) * 1.0, [len(points) for points in inked]),
        time=numbers(columns, "time", "t", "timestamp"),
        tick=1e-3,
        pressure=numbers(columns, "pressure"),
        notes=notes,
    )


def read_quick_draw(drawing: Any) -> Recording:
    if not isinstance(drawing, list) or not all(isinstance(s, list) and s[1:] for s in drawing):
        raise InputError("its drawing is not a list of strokes.")
    check_strokes(len(drawing))
    strokes = [from_lists(dict(zip(("x", "y", "time"), s, strict=False))) for s in drawing]
    for stroke in strokes:
        position(stroke)
    points = join_traces([{name: numbers(s, name) for name in s} for s in strokes])
    return Recording(format="Quick, Draw!", **points, y_axis="down", unit="px", tick=1e-3)
