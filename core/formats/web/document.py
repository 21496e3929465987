"""Tell the JSON formats apart by their shape."""

import json
import re
from collections.abc import Callable
from typing import Any

from core.errors import InputError
from core.formats.limits import MAX_SAMPLES, MAX_STROKES, check_points, check_samples, check_values
from core.formats.tables.headers import names_position
from core.formats.tables.table import Table
from core.formats.unreadable import unknown_layout
from core.formats.web.columns import Columns, as_table, from_lists, from_records, is_records
from core.formats.web.pointer_events import events_table, is_event_log
from core.formats.web.strokes import (
    has_lists_of_positions,
    is_stroke_list,
    quick_draw_table,
    strokes_table,
    unnamed_table,
)

JSON_START = re.compile(r"""\s*(?:(?:```|//|/\*).*\n\s*)?(\{\s*["}]|\[\s*[\[{\]]|"\[[\[{])""")

_SPACE = re.compile(r"\s*")
_DEEPEST_WRAPPING = 3
_FEWEST_UNNAMED_POINTS = 10


def json_tables(text: str) -> list[Table]:
    """One table for each piece of writing in the text."""
    check_points(text.count("{") + text.count("[") - 2 * MAX_STROKES)
    check_values(text.count(",") + text.count("\n") // 2)
    documents = _documents(text)
    if len(documents) > 1 and not _find(documents[0], _named):
        documents = [documents]  # one point or event a line
    check_samples(len(documents))
    for recognise in (_named, _unnamed):
        if tables := [table for document in documents for table in _find(document, recognise)]:
            check_samples(len(tables))
            return tables
    raise unknown_layout("It is JSON, in which InkTrace finds no list of points.")


def _documents(text: str) -> list[Any]:
    decoder = json.JSONDecoder()
    documents: list[Any] = []
    text, at = text.strip(), 0
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            check_points(len(documents))
            documents.append(json.loads(document) if isinstance(document, str) else document)
            at = space.end() if (space := _SPACE.match(text, at)) else at
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
            raise InputError(f"its JSON is cut off: it ends unfinished at {where}.") from error
        raise unknown_layout(f"It begins as JSON, but breaks its rules at {where}.") from error
    return documents


def _find(
    value: Any, recognise: Callable[[Any, str], Table | None], key: str = "", depth: int = 0
) -> list[Table]:
    """The writing in a value, which an application may have wrapped in objects of its own."""
    if table := recognise(value, key):
        return [table]
    if depth > _DEEPEST_WRAPPING:
        return []
    if is_records(value) and len(value) <= MAX_SAMPLES and recognise is _named:
        return [table for inner in value for table in _find(inner, recognise, key, depth + 1)]
    if not isinstance(value, dict):
        return []
    found = {name: _find(inner, recognise, name, depth + 1) for name, inner in value.items()}
    tables = [table for within in found.values() for table in within]
    check_samples(len(tables))
    others = [name for name, within in found.items() if not within]
    for table in tables:
        table.unused += others[:1000]
    return tables


def _named(value: Any, key: str) -> Table | None:
    """Points whose keys name x and y."""
    if is_stroke_list(value):
        return strokes_table(value, key)
    if is_records(value) and any(names_position(record) for record in value[:20]):
        return _points_table(from_records(value), "JSON table")
    if isinstance(value, dict) and isinstance(value.get("drawing"), list) and "word" in value:
        table = quick_draw_table(value["drawing"])
        table.unused += [name for name in value if name != "drawing"]
        return table
    if has_lists_of_positions(value) and key != "time_series_ranges":
        name = "BDALab JSON" if "pen_status" in value else "JSON table"
        return _points_table(from_lists(value), name)
    return None


def _unnamed(value: Any, key: str) -> Table | None:
    """Numbers that may be points, for the examiner to map."""
    if is_records(value) and "points" not in value[0]:
        table: Table | None = as_table(from_records(value), "JSON table")
    elif isinstance(value, dict):
        sizes = {len(inner) for inner in value.values() if isinstance(inner, list)}
        parallel = len(sizes) == 1 and sizes.pop() >= _FEWEST_UNNAMED_POINTS
        lists = {name: inner for name, inner in value.items() if isinstance(inner, list)}
        table = as_table(from_lists(lists), "JSON table") if parallel else None
    else:
        table = unnamed_table(value)
    if table is None or len(table.names) - len(table.faults) < 2:
        return None
    return table if len(table) >= _FEWEST_UNNAMED_POINTS else None


def _points_table(columns: Columns, format_name: str) -> Table:
    return events_table(columns) if is_event_log(columns) else as_table(columns, format_name)
