"""JSON holds points as a list of objects or as an object of lists. Both become a table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_columns, check_points, check_values
from core.formats.tables.cells import grouping_mark, parse_column
from core.formats.tables.table import Table
from core.ink.sample import Floats

Columns = Mapping[str, Sequence[Any]]

ON_A_SCREEN = {"y_axis": "down", "unit": "px", "tick": 1e-3}
"""How browsers and phones report a pen."""


def is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def from_records(records: Sequence[Mapping[str, Any]]) -> Columns:
    check_points(len(records))
    names = dict.fromkeys(name for record in records for name in record)
    check_columns(len(names))
    check_values(len(names) * len(records))
    return {name: [record.get(name) for record in records] for name in names}


def from_lists(lists: Mapping[str, Any]) -> Columns:
    """A single value beside the lists holds for every point."""
    sizes = {len(value) for value in lists.values() if isinstance(value, list) and value}
    check_columns(len(lists))
    if len(sizes) != 1:
        raise InputError("its lists of values differ in length.")
    check_points(size := sizes.pop())
    check_values(len(lists) * size)
    return {k: v if isinstance(v, list) else [v] * size for k, v in lists.items() if v != []}


def as_table(columns: Columns, format_name: str, **layout: Any) -> Table:
    first_rows = zip(*(map(_text, values[:8]) for values in columns.values()), strict=True)
    table = Table(list(columns), True, [], list(map(list, first_rows)))
    table.format, table.layout = format_name, layout
    for position, (name, values) in enumerate(columns.items()):
        column, bad = _numbers(values)
        table.columns.append(column)
        if bad is not None:
            table.faults[position] = (
                f"point {bad + 1} has “{_text(values[bad])[:40]}” under “{name}”, where a number "
                "is expected."
            )
    return table


def _numbers(values: Sequence[Any]) -> tuple[Floats, int | None]:
    if not any(isinstance(value, str) for value in values[:8]):
        try:
            return np.array(values, dtype=float).reshape(len(values)), None
        except (TypeError, ValueError):
            pass
    cells = list(map(_text, values))
    return parse_column(cells, grouping_mark([cells]))


def _text(value: Any) -> str:
    return "" if value is None else "…" if isinstance(value, list | dict) else str(value)
