"""JSON that lists strokes: signature_pad, jSignature, ML Kit, Quick, Draw! and the like."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_columns, check_points, check_strokes, check_values
from core.formats.tables.headers import names_position
from core.formats.tables.table import Table
from core.formats.web.columns import (
    ON_A_SCREEN,
    Columns,
    as_table,
    from_lists,
    from_records,
    is_records,
)

_NOT_WRITING = re.compile(r"eraser?|highlight(er)?|destination-out", re.I)
_REMOVED = ("erased", "deleted", "isErased", "isDeleted", "isEraser", "isHighlighter")
_SIGNATURE_PAD_KEYS = {"x", "y", "time", "pressure", "color"}


def is_stroke_list(value: Any) -> bool:
    return isinstance(value, list) and any(map(_is_stroke, value))


def _is_stroke(stroke: Any) -> bool:
    return is_records(_points(stroke)) or has_lists_of_positions(stroke)


def has_lists_of_positions(value: Any) -> bool:
    return isinstance(value, dict) and names_position(_lists(value))


def _lists(value: Mapping[str, Any]) -> dict[str, Any]:
    return {key: item for key, item in value.items() if isinstance(item, list) and item}


def _points(stroke: Any) -> Any:
    return stroke.get(_points_key(stroke)) if isinstance(stroke, dict) else stroke


def _points_key(stroke: Mapping[str, Any]) -> str:
    if "points" in stroke:
        return "points"
    listed = ((key, items[0]) for key, items in _lists(stroke).items())
    return next((k for k, first in listed if isinstance(first, dict) and names_position(first)), "")


def _is_writing(stroke: Any) -> bool:
    if not isinstance(stroke, dict):
        return True
    tools = (value for value in stroke.values() if isinstance(value, str))
    return not (any(map(_NOT_WRITING.fullmatch, tools)) or any(map(stroke.get, _REMOVED)))


def _columns(stroke: Any) -> Columns:
    if is_records(points := _points(stroke)):
        return from_records(points)
    if has_lists_of_positions(stroke):
        return from_lists(_lists(stroke))
    if points == [] or (isinstance(stroke, dict) and stroke.get("x") == []):
        return {}
    raise InputError("one of its strokes is not a list of points.")


def strokes_table(strokes: list[Any], key: str) -> Table:
    """`key` is the name under which the file keeps the list."""
    check_strokes(len(strokes))
    written = list(filter(_is_writing, strokes))
    table = _joined(list(map(_columns, written)), "JSON strokes")
    if len(written) < len(strokes):
        table.notes.append(
            f"Strokes that were erased, or made with an eraser or a highlighter "
            f"({len(strokes) - len(written)}), were left out."
        )
    for stroke in written:
        if isinstance(stroke, dict):
            used = (_points_key(stroke), *table.names)
            table.unused += [name for name in stroke if name not in used]
    if all(isinstance(stroke, dict) and stroke.keys() == {"x", "y"} for stroke in strokes):
        table.format = "jSignature"
    elif key != "strokes" and "time" in table.names and set(table.names) <= _SIGNATURE_PAD_KEYS:
        table.format = "signature_pad"
        table.notes.append(
            "signature_pad thins its points by default, which hides tremor and slow parts."
        )
    return table


def quick_draw_table(drawing: list[Any]) -> Table:
    if not all(isinstance(stroke, list) and stroke[1:] for stroke in drawing):
        raise InputError("its drawing is not a list of strokes.")
    check_strokes(len(drawing))
    strokes = [from_lists(dict(zip(("x", "y", "time"), s, strict=False))) for s in drawing]
    return _joined(strokes, "Quick, Draw!")


def unnamed_table(value: Any) -> Table | None:
    """Points that are bare lists of numbers, alone or in strokes. Only a mapping can read them."""
    if not isinstance(value, list) or not value:
        return None
    strokes = [value] if _is_bare_point(value[0]) else list(map(_points, value))
    if not all(isinstance(s, list) and all(map(_is_bare_point, s)) for s in strokes):
        return None
    if len({len(point) for stroke in strokes for point in stroke}) != 1:
        return None
    columns = [
        {f"Column {i + 1}": values for i, values in enumerate(zip(*stroke, strict=True))}
        for stroke in strokes
    ]
    table = _joined(list(columns), "JSON strokes")
    table.headed = False
    if len(strokes) == 1:
        del table.layout["trace"]
    return table


def _is_bare_point(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], int | float)


def _joined(strokes: list[Columns], format_name: str) -> Table:
    sizes = [max(map(len, stroke.values()), default=0) for stroke in strokes]
    if not sum(sizes):
        raise InputError("InkTrace finds no pen strokes in it.")
    names = dict.fromkeys(name for stroke in strokes for name in stroke)
    check_columns(len(names))
    check_points(sum(sizes))
    check_values(len(names) * sum(sizes))
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for stroke, size in zip(strokes, sizes, strict=True):
        for name, values in columns.items():
            values += stroke.get(name) or [None] * size
    trace = np.repeat(np.arange(len(strokes), dtype=float), sizes)
    return as_table(columns, format_name, trace=trace, **ON_A_SCREEN)
