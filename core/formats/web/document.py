"""Tell the JSON formats apart by their shape."""

import json
import re
from itertools import chain
from typing import Any

from core.errors import InputError
from core.formats.limits import MAX_STROKES, check_points, check_samples, check_values
from core.formats.options import TableProfile
from core.formats.recording import Recording
from core.formats.tables.headers import names_position
from core.formats.tables.reader import read_table
from core.formats.tables.table import Table, find_table
from core.formats.web.columns import Columns, from_lists, from_records, is_records
from core.formats.web.pointer_events import is_event_log, read_pointer_events
from core.formats.web.strokes import is_stroke_list, read_quick_draw, read_strokes

JSON_START = re.compile(r"""\s*(?:(?:```|//|/\*).*\n\s*)?(\{\s*["}]|\[\s*[\[{\]]|"\[[\[{])""")

_SPACE = re.compile(r"\s*")
_DEEPEST_WRAPPING = 3


def read_json(text: str, profile: TableProfile | None) -> list[Recording]:
    check_points(text.count("{") + text.count("[") - 2 * MAX_STROKES)
    check_values(text.count(",") + text.count("\n") // 2)
    documents = _documents(text)
    if len(documents) > 1 and not any(_find(documents[0], profile)):
        documents = [documents]  # one point or event a line
    check_samples(len(documents))
    recordings = [recording for document in documents for recording in _find(document, profile)]
    if not recordings:
        raise InputError("it is JSON, but holds no pen strokes in a layout that InkTrace knows.")
    check_samples(len(recordings))
    return recordings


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
        raise InputError(
            f"its JSON is cut off or damaged at line {error.lineno}, column {error.colno}."
        ) from error
    return documents


def _find(
    value: Any, profile: TableProfile | None, key: str = "", depth: int = 0
) -> list[Recording]:
    """The writing in a value, which an application may have wrapped in objects of its own."""
    if is_stroke_list(value):
        return [read_strokes(value, "JSON strokes" if key == "strokes" else "signature_pad")]
    if is_records(value) and any(names_position(record) for record in value[:20]):
        return [_from_columns(from_records(value), profile, "JSON table")]
    if isinstance(value, dict) and isinstance(value.get("drawing"), list) and "word" in value:
        return [read_quick_draw(value["drawing"])]
    if not isinstance(value, dict) or depth > _DEEPEST_WRAPPING:
        return []
    if names_position(k for k, v in value.items() if isinstance(v, list) and v):
        if key == "time_series_ranges":
            return []
        name = "BDALab JSON" if "pen_status" in value else "JSON table"
        return [_from_columns(from_lists(value), profile, name)]
    return [found for k, v in value.items() for found in _find(v, profile, k, depth + 1)]


def _from_columns(columns: Columns, profile: TableProfile | None, format_name: str) -> Recording:
    if is_event_log(columns):
        return read_pointer_events(columns)
    return read_table(_as_table(columns), profile, format_name)


def _as_table(columns: Columns) -> Table:
    cells = (
        ["" if v is None else str(v) for v in row] for row in zip(*columns.values(), strict=True)
    )
    table = find_table(chain([list(columns)], cells))
    if table is None:
        raise InputError("its points hold no numbers.")
    return table
