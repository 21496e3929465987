"""JSON holds points as a list of objects or as an object of lists. Both become columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_columns, check_points, check_values
from core.ink.sample import Floats

Columns = Mapping[str, Sequence[Any]]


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


def numbers(columns: Columns, *names: str) -> Floats | None:
    """The first of these columns that is present, with NaN where a point lacks it."""
    for name in names:
        if name in columns:
            try:
                return np.array(columns[name], dtype=float).reshape(len(columns[name]))
            except (TypeError, ValueError):
                raise InputError(f"one of its “{name}” values is not a number.") from None
    return None


def position(columns: Columns, *prefixes: str) -> tuple[Floats, Floats]:
    x, y = (numbers(columns, a, *(p + a.upper() for p in prefixes)) for a in "xy")
    if x is None or y is None:
        raise InputError("its points have no x and y.")
    return x, y
